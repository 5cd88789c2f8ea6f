"""What the Penn Treebank's labels and the chunk tags mean, in plain words."""

import re
import tomllib
from functools import lru_cache
from importlib.resources import files

_GLOSSARY = tomllib.loads(files(__package__).joinpath("glossary.toml").read_text("utf-8"))
TAGS: dict[str, str] = _GLOSSARY["tags"]
PHRASES: dict[str, str] = _GLOSSARY["phrases"]
SCHOOL: dict[str, str] = _GLOSSARY["school"]
FUNCTIONS: dict[str, str] = _GLOSSARY["functions"]
NULLS: dict[str, str] = _GLOSSARY["nulls"]
CHUNKS: dict[str, str] = _GLOSSARY["chunks"]
PENN_TAGS = [tag for tag in TAGS if tag not in ("(", ")", "HYPH", "-NONE-")]
_CATEGORIES = TAGS | PHRASES | SCHOOL

_DECORATED = re.compile(
    r"""(?P<category>[A-Za-z]+\$?|-[A-Z]+-|[,.:$\#]) (?P<marks>[-=|][^^(~+]*)?
        (?:\^(?P<parent>[^(~]+))? (?:~(?P<split>[^(]+))? (?P<gap>\+gap)?
        (?:\((?P<word>.+),(?P<tag>.+)\))?""",
    re.VERBOSE,
)
_PLACES = {
    "B": "the first word of",
    "I": "a word inside",
    "E": "the last word of",
    "S": "the only word of",
}


@lru_cache(maxsize=4096)
def explain(label: str) -> str:
    """What a label means: `NN`, `NP-SBJ-1`, `*T*-1`, `B-NP` or `VP(saw,VBD)`. Empty if unknown."""
    if label in _CATEGORIES:
        return _CATEGORIES[label]
    if "…" in label[1:] or label.startswith(("@", "… ")):
        return "part of a phrase, which still waits for more children"
    if label == "∅":
        return "no phrase"
    if "+" in label and all(part in PHRASES for part in label.split("+")):
        return ", which is made of just one ".join(label.split("+")) + ", over the same words"
    return _chunk_tag(label) or _null_element(label) or _decorated(label)


def _chunk_tag(label: str) -> str:
    place, _, kind = label.partition("-")
    if place in _PLACES and kind in CHUNKS:
        return f"{_PLACES[place]} {CHUNKS[kind]}"
    return "a word outside every chunk" if label == "O" else ""


def _null_element(label: str) -> str:
    kind, _, index = label.partition("-")
    if kind not in NULLS:
        return ""
    return NULLS[kind] + (f"; it stands for the phrase numbered {index}" if index else "")


def _decorated(label: str) -> str:
    """A category, then perhaps function tags, indices, a parent, splits, a gap and a head."""
    match = _DECORATED.fullmatch(label)
    if not match or match["category"] not in _CATEGORIES:
        return ""
    category, marks, parent, split, gap, word, tag = match.groups()
    notes = [_mark(sign, mark) for sign, mark in re.findall(r"([-=|])(\w+)", marks or "")]
    notes.append(parent and f"its parent is {parent}")
    notes.append(split and f"split off as {split}")
    notes.append(gap and "it holds a gap, from which a noun phrase has moved")
    notes.append(word and f"its head word is “{word}”, tagged {tag}")
    return "; ".join(filter(None, [_CATEGORIES[category], *notes]))


def _mark(sign: str, mark: str) -> str:
    if sign == "|":
        return f"or else {mark}" if mark in _CATEGORIES else ""
    if mark.isdigit():
        return f"{mark}: " + ("a number that its traces share" if sign == "-" else "has a parallel")
    return f"{mark}: {FUNCTIONS[mark]}" if mark in FUNCTIONS else ""

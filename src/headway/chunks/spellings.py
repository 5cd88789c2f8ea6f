"""Other spellings of chunk tags, such as `NP-B`, `B_NP`, `b-np` and BMES's `M-NP`.

One label cannot say whether it is such a tag: `V-I` may be a word class. Its company decides.
"""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache

from headway.drawing.glossary import CHUNKS

_PLACES = {"B": "B", "I": "I", "M": "I", "E": "E", "L": "E", "S": "S", "U": "S", "W": "S"}
_SPELLINGS = [
    re.compile(r"(?P<place>[BIMELSUW])(?:[-_.:/–](?P<type>.+))?", re.IGNORECASE),
    re.compile(r"(?P<type>.+)[-_.:/–](?P<place>[BIMELSUW])", re.IGNORECASE),
]
_OUTSIDE = frozenset({"O", "o", "0", "_", "-"})


def respelt(tags: Iterable[str]) -> list[str]:
    """The tags, with any other spelling turned into `B-NP`, `I-NP`, `E-NP`, `S-NP` and `O`."""
    tags = list(tags)
    usual = respelling(frozenset(tags))
    return [usual.get(tag, tag) for tag in tags] if usual else tags


@lru_cache(maxsize=1 << 14)
def respelling(labels: frozenset[str]) -> dict[str, str]:
    """The usual spelling of each of these labels that has another."""
    inside = [label for label in labels - _OUTSIDE if isinstance(label, str)]
    for spelling in _SPELLINGS:
        parts = {x: _parts(match) for x in inside if (match := spelling.fullmatch(x))}
        all_fit = len(parts) == len(inside)
        if _mark_chunks(set(parts.values()), all_fit, has_outside=not labels.isdisjoint("Oo")):
            usual = {x: f"{place}-{kind}" if kind else place for x, (place, kind) in parts.items()}
            if not all_fit:  # among plain labels, a lone M is one more of them
                usual = {x: tag for x, tag in usual.items() if len(x) > 1}
            elif len(outside := labels & _OUTSIDE) == 1:
                usual |= dict.fromkeys(outside, "O")
            return {label: tag for label, tag in usual.items() if label != tag}
        if all_fit:
            break
    return {}


def are_chunk_tags(labels: Collection[str]) -> bool:
    """Are these chunk tags in some spelling, but for a slip or two?"""
    tags = set(respelt(labels))
    typed = {tag for tag in tags if tag[:2] in ("B-", "I-", "E-", "S-", "L-", "U-")}
    others = tags - typed - {"B", "I", "E", "S", "O"}
    if not others:
        return bool(typed or tags & {"B", "I"})
    return len(typed) >= len(others) and any(tag[0] in "BI" for tag in typed)


def _parts(match: re.Match[str]) -> tuple[str, str]:
    kind = match["type"] or ""
    return _PLACES[match["place"].upper()], kind.upper() if match[0].islower() else kind


def _mark_chunks(parts: set[tuple[str, str]], all_fit: bool, has_outside: bool) -> bool:
    """Do labels with these places and types mark chunks, or only happen to look so?"""
    kinds = {kind for _, kind in parts}
    if not all_fit:
        return any(kind and {("B", kind), ("I", kind)} <= parts for kind in kinds)
    if any(place == "B" for place, _ in parts):
        return True
    return bool(kinds) and "" not in kinds and (has_outside or kinds <= CHUNKS.keys())

"""A theory as a whole Prolog program: `tagger.pl`, the facts that it asks for, and the clauses."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from importlib.resources import files

from headway.chunking.learners.aleph.clauses import Clause
from headway.chunking.learners.atoms import atom
from headway.chunking.windows import EDGE
from headway.chunks.schemes import OUTSIDE, encode, split
from headway.trees import Span
from headway.words import BRACKETS, canonical

# What `canonical` respells: as a whole word, and anywhere in a word.
_WHOLE = ['"', *BRACKETS]
_PARTS = [*"“”‘’—…", "\\/", "\\*", "(", ")"]


def program(theory: Sequence[Clause], classes: Mapping[str, str], step: int) -> str:
    labels = sorted({clause.label for clause in theory})
    sections = [
        files(__package__).joinpath("tagger.pl").read_text("utf-8").splitlines(),
        [f"step({step}).", *_facts("edge", [[EDGE]])],
        _facts("whole", ([text, canonical(text)] for text in _WHOLE)),
        _facts("part", ([text, canonical(text)] for text in _PARTS)),
        _label_facts(labels),
        ["% A tag's class is its commonest label."],
        _facts("tag_class", [*classes.items(), (EDGE, EDGE)]),
        ["% The theory. Each clause was right for so many of the training words that it covers."],
        map(str, theory),
    ]
    return "\n\n".join("\n".join(lines) for lines in sections) + "\n"


def _label_facts(labels: list[str]) -> Iterator[str]:
    """How each label reads in IOB2."""
    parts = {label: split(label) for label in labels if label != OUTSIDE}
    typed = [(label, prefix, kind) for label, (prefix, kind) in parts.items() if prefix]
    iob2 = {kind: encode([Span(kind, 0, 2)], 2) for _, _, kind in typed}
    yield from _facts("starts", ([y, iob2[kind][0]] for y, _, kind in typed))
    yield from _facts("opens", ([y, kind] for y, prefix, kind in typed if prefix in "BI"))
    inside = ([y, kind, iob2[kind][1]] for y, prefix, kind in typed if prefix in "IE")
    yield from _facts("continues", inside)
    yield from _facts("bare", ([y] for y, _, kind in typed if not kind))
    yield from _facts("plain", ([y] for y, (prefix, _) in parts.items() if not prefix))


def _facts(name: str, rows: Iterable[Sequence[str]]) -> list[str]:
    return [f"{name}({', '.join(map(atom, row))})." for row in rows]

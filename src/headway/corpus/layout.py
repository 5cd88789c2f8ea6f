"""Which column of a file holds what.

The word comes first, its part of speech second and the chunk tag last, unless the user or a header
names the columns. A file whose contents speak against that order is refused.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from headway.chunks.schemes import split
from headway.chunks.spellings import are_chunk_tags, respelt
from headway.corpus.rows import Table
from headway.drawing.glossary import CHUNKS, TAGS
from headway.errors import HeadwayError, require

Columns = str | Sequence[str] | None
"""The columns' names, in order: `word`, `pos`, `chunk`, `guess`, or `_` for one to pass over."""

_SKIP = ("_", "-")
_HEADINGS = {
    "word": ("word", "words", "token", "tokens", "form"),
    "pos": ("pos", "pos_tag", "postag", "xpos", "upos"),
    "chunk": ("chunk", "chunks", "chunk_tag", "gold"),
    "guess": ("guess", "predicted", "prediction"),
}
_UNIVERSAL = ("ADJ", "ADP", "ADV", "AUX", "DET", "NOUN", "NUM", "PRON", "PROPN", "PUNCT", "VERB")


class Layout(NamedTuple):
    """The place of each column, counted from 0, or None if the file lacks it."""

    word: int = 0
    pos: int | None = None
    chunk: int | None = None
    guess: int | None = None


def layout_of(table: Table, columns: Columns, needed: Sequence[str]) -> Layout:
    """Where the columns stand, among which must be those `needed`. Blanks a header's row."""
    header = _take_header(table)
    rows = list(filter(None, table.rows))
    if not rows:
        return Layout(0, 1, -1, -1)
    if columns is not None:
        return _named(columns, len(rows[0]), needed, table.text.name)
    if {"word", *needed} <= header.keys():
        return Layout(**header)
    try:
        return _usual(list(zip(*rows, strict=True)), needed)
    except HeadwayError as error:
        example = "word,pos,chunk,guess" if "guess" in needed else "word,pos,chunk,_"
        place = table.text.place(table.rows.index(rows[0]) + 1)
        raise HeadwayError(
            f"{place}: {error}. Name the columns in order, as in --columns {example} "
            "(in Python, columns=), with _ for one to pass over"
        ) from None


def _named(columns: str | Sequence[str], width: int, needed: Sequence[str], file: str) -> Layout:
    names = columns.replace(",", " ").split() if isinstance(columns, str) else list(columns)
    names = [str(name).lower() for name in names]
    for name in (name for name in names if name not in _SKIP):
        known = f"{', '.join(Layout._fields)}, and _ for one to pass over"
        require(name in Layout._fields, f"--columns has {name!r}, but the names are {known}")
        require(names.count(name) == 1, f"--columns has {name} twice")
    for name in ("word", *needed):
        require(name in names, f"--columns must say which column is {name}")
    require(len(names) <= width, f"--columns names {len(names)} columns, but {file} has {width}")
    return Layout(**{name: i for i, name in enumerate(names) if name not in _SKIP})


def _take_header(table: Table) -> dict[str, int]:
    """The columns that a first row such as `word pos chunk` names."""
    place, row = next(((i, row) for i, row in enumerate(table.rows) if row), (0, ()))
    cells = [cell.lower() for cell in row]
    named = {name: i for name, ways in _HEADINGS.items() for i, x in enumerate(cells) if x in ways}
    if "word" not in named or (len(named) == 1 and {"tag", "label"}.isdisjoint(cells)):
        return {}
    table.rows[place] = ()
    return named


def _usual(columns: list[tuple[str, ...]], needed: Sequence[str]) -> Layout:
    last = len(columns) - 1
    kinds = {i: _kinds(c) for i, c in enumerate(columns) if i and are_chunk_tags(set(c))}
    _check_words_and_tags(columns, kinds, reads_pos="pos" in needed)
    pos = 1 if last > 1 and 1 not in kinds else None
    if "chunk" not in needed:
        return Layout(0, 1)
    others = [i for i in kinds if i != last]
    if last not in kinds and others and set(columns[last]) != {"O"}:
        raise HeadwayError(f"the chunk tags seem to be in column {others[0] + 1}, not the last")
    rivals = [last - 1] if "guess" in needed else others
    if last in kinds and rivals and all(_differ(kinds.get(i), kinds[last]) for i in rivals):
        raise HeadwayError(
            f"columns {rivals[0] + 1} and {last + 1} mark different kinds of chunk "
            f"({min(kinds[rivals[0]])} and {min(kinds[last])})"
        )
    if "guess" in needed:
        shares_labels = last > 1 and not set(columns[last]).isdisjoint(columns[last - 1])
        is_pair = last - 1 in kinds or (shares_labels and last not in kinds)
        is_pair |= last > 1 and set(columns[last - 1]) == {"O"}
        require(is_pair, "with no GUESS, the last two columns must be the gold tag and the guess")
        return Layout(0, pos if last > 2 else None, last - 1, last)
    require(
        last > 1 or last in kinds or set(columns[last]) == {"O"},
        "expected at least 3 columns (word, part of speech, chunk tag), but no chunk tags are here",
    )
    return Layout(0, pos, last)


def _check_words_and_tags(
    columns: list[tuple[str, ...]], kinds: dict[int, set[str]], reads_pos: bool
) -> None:
    words, second = columns[:2]
    numbers = [int(word) if word.isdecimal() and len(word) < 10 else -1 for word in words]
    counts_up = all(b in (0, 1, a + 1) for a, b in pairwise(numbers))
    is_numbered = len(columns) > 2 and numbers[0] >= 0 and len(set(numbers)) > 1 and counts_up
    is_reversed = not kinds and len(set(words)) > 1 and are_chunk_tags(set(words))
    require(not (is_reversed and any("-" in word for word in words)), "column 1 holds chunk tags")
    require(not is_numbered, "column 1 numbers the words")
    require(not (reads_pos and 1 in kinds), "column 2 holds chunk tags, not parts of speech")
    if 1 not in kinds and not _are_tags(second):
        for i, column in enumerate(columns[: max(len(columns) - 1, 1)]):
            require(not _are_tags(column), f"the parts of speech seem to be in column {i + 1}")
        is_varied = len(set(second)) > max(2 * len(set(words)), 100)
        require(not is_varied, "the words seem to be in column 2")


def _are_tags(column: tuple[str, ...]) -> bool:
    """Is most of this column Penn or universal parts of speech?"""
    named = [value for value in column if value[0].isalpha()]
    return 2 * sum(value in TAGS or value in _UNIVERSAL for value in named) > len(named)


def _kinds(column: tuple[str, ...]) -> set[str]:
    return {kind for place, kind in map(split, respelt(set(column))) if place} - {""}


def _differ(some: set[str] | None, others: set[str]) -> bool:
    """Are these the types of two tasks, such as chunks and names?"""
    both_phrases = some and some & CHUNKS.keys() and others & CHUNKS.keys()
    return bool(some and others and some.isdisjoint(others) and not both_phrases)

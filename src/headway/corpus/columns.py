"""The readers of CoNLL-style column files."""

import re

from headway.chunks import Chunked
from headway.chunks.schemes import convert, is_plain
from headway.chunks.spellings import respelling
from headway.corpus.layout import Columns, Layout, layout_of
from headway.corpus.rows import Row, Table, table_in
from headway.corpus.text import Source, Text, texts
from headway.errors import HeadwayError, require, require_number
from headway.progress import notice

NO_POS = "_"
"""The part of speech of each word in a file that has none."""

_NO_TAGS = {
    r'"(?:[BIES]-.+|.+-[BI])"': "is in quotes: save the file without them",
    r"(?:\([^()*]+)+\*\)*": "marks a chunk with brackets: write B-, I- and O tags",
}


def read_columns(source: Source, *, encoding: str = "utf-8", least: int = 2) -> list[list[Row]]:
    """Each sentence as a list of rows, untouched. A file's rows have one width, `least` or more."""
    require_number("least", least, 1)
    return [rows for text in texts(source, encoding) for rows in table_in(text, least).sentences()]


def read_chunks(
    source: Source, *, encoding: str = "utf-8", columns: Columns = None
) -> list[Chunked]:
    """Sentences with the word first, its part of speech second, and its chunk tag last.

    `columns` gives another order, as in `"_,word,pos,chunk"`. Tags in any scheme become IOB2.
    Labels with no prefix stay as they are.
    """
    return [sentence for text in texts(source, encoding) for sentence in chunks_in(text, columns)]


def chunks_in(text: Text, columns: Columns = None) -> list[Chunked]:
    """The chunked sentences in one file."""
    table, layout = _laid_out(text, columns, ["chunk"])
    return _chunked(table, table.sentences(), layout, layout.chunk)


def read_tagged_rows(
    source: Source, encoding: str, columns: Columns
) -> tuple[list[list[Row]], list[list[tuple[str, str]]]]:
    """Each sentence's rows, and its (word, part of speech) pairs."""
    sentences, tagged = [], []
    for text in texts(source, encoding):
        table = table_in(text, 2)
        layout = layout_of(table, columns, ["pos"])
        for rows in table.sentences():
            sentences.append(rows)
            tagged.append([(row[layout.word], _pos(row, layout)) for row in rows])
    return sentences, tagged


def read_gold_and_guess(
    gold: Source, guess: Source | None, encoding: str, columns: Columns
) -> tuple[list[Chunked], list[Chunked]]:
    """The chunks of two files or, as conlleval takes them, of two columns of one.

    `columns` describes gold. A guess with more columns is gold's with a chunker's tag added.
    """
    right, guessed, width = [], [], 0
    for text in texts(gold, encoding):
        table, layout = _laid_out(text, columns, ["chunk", "guess"][: 2 if guess is None else 1])
        sentences = table.sentences()
        right += _chunked(table, sentences, layout, layout.chunk)
        guessed += _chunked(table, sentences, layout, layout.guess) if guess is None else []
        width = len(sentences[0][0])
    for text in texts(guess, encoding) if guess is not None else ():
        found = max(map(len, table_in(text, 2).rows), default=0)
        names = columns if found == width else None
        if found > width and columns:
            places = {layout.word: "word", found - 1: "chunk"}
            names = [places.get(i, "_") for i in range(found)]
        guessed += chunks_in(text, names)
    return right, guessed


def _laid_out(text: Text, columns: Columns, needed: list[str]) -> tuple[Table, Layout]:
    table = table_in(text, 2)
    layout = layout_of(table, columns, needed)
    require(any(table.rows), f"{text.name} is empty: it holds no sentences")
    return table, layout


def _chunked(
    table: Table, sentences: list[list[Row]], layout: Layout, column: int | None
) -> list[Chunked]:
    assert column is not None
    labels = {row[column] for rows in sentences for row in rows}
    usual = respelling(frozenset(labels))
    plain = {label for label in labels if is_plain(usual.get(label, label))}
    for pattern, fault in _NO_TAGS.items():
        if odd := {label for label in plain if re.fullmatch(pattern, label)}:
            raise HeadwayError("{}: the chunk tag {} {}".format(*table.find(column, odd), fault))
    marks_chunks = not plain or any(usual.get(x, x)[:2] in ("B-", "I-") for x in labels)
    if plain and marks_chunks:  # then it is more often a slip than meant
        notice(
            "{}: {!r} is not a chunk tag such as B-NP or O, "
            "so it is read as a label for that one word.".format(*table.find(column, plain))
        )
    shared: dict[tuple[str, str, str], tuple[str, str, str]] = {}  # one copy of each triple
    chunked = []
    for rows in sentences:
        tags = [usual.get(row[column], row[column]) for row in rows]
        pairs = zip(rows, convert(tags, "iob2") if marks_chunks else tags, strict=True)
        triples = [(row[layout.word], _pos(row, layout), tag) for row, tag in pairs]
        chunked.append(Chunked(map(shared.setdefault, triples, triples)))
    return chunked


def _pos(row: Row, layout: Layout) -> str:
    return NO_POS if layout.pos is None else row[layout.pos]

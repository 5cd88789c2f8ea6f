"""`headway chunk`: columns in, and the same out with a chunk tag at the end of each row."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

import typer

import headway
from headway.cli import console
from headway.cli.arguments import (
    STANDARD_INPUT,
    Columns,
    Encoding,
    InputFile,
    ModelFile,
    place,
    source,
)
from headway.cli.systems import load_as
from headway.errors import HeadwayError, LimitError, require

_ADVICE = "For plain sentences, use --input text."

Form = Annotated[
    Literal["columns", "text"],
    typer.Option("--input", help="Columns that start with word and tag, or a sentence a line."),
]


def chunk(
    model: ModelFile,
    file: InputFile = STANDARD_INPUT,
    form: Form = "columns",
    columns: Columns = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Add a column of IOB2 chunk tags to CoNLL columns."""
    chunker = load_as("chunker", model)
    if form == "columns":
        _print_chunked(chunker, *_read_columns(file, encoding, columns))
        return
    require(columns is None, "--columns describes columns, not --input text")
    sentences, refusals = _read_text(file, encoding)
    for refusal in refusals:
        console.complain(refusal)
    if sentences:
        tagged = (chunker.own_tagger() or headway.english("tagger")).tag_sents(sentences)
        _print_chunked(chunker, tagged, tagged)
    if refusals:
        raise typer.Exit(console.MISTAKE)


def _print_chunked(
    chunker: Any, sentences: Sequence[Sequence[tuple[str, ...]]], tagged: Any
) -> None:
    from headway.corpus.rows import write_rows

    for rows, chunked in zip(sentences, chunker.predict(tagged), strict=True):
        pairs = zip(rows, chunked.chunk_tags, strict=True)
        console.show(write_rows([(*row, tag) for row, tag in pairs]))


def _read_columns(file: str, encoding: str, columns: str | None) -> tuple[list[Any], list[Any]]:
    from headway.corpus.columns import read_tagged_rows
    from headway.progress import notice

    try:
        sentences, tagged = read_tagged_rows(source(file), encoding, columns)
    except HeadwayError as error:
        is_ragged = " columns split " in str(error)
        raise HeadwayError(f"{error}. {_ADVICE}" if is_ragged else str(error)) from error
    if sum(map(len, sentences)) == 1:
        word, tag = tagged[0][0]
        notice(f"Read one word, {word!r}, tagged {tag!r}. {_ADVICE}")
    return sentences, tagged


def _read_text(file: str, encoding: str) -> tuple[list[list[str]], list[str]]:
    """The words of each line that has some, and what is wrong with each line that is too long."""
    from headway import corpus
    from headway.words import words_and_tags

    sentences, refusals = [], []
    for line, words in enumerate(corpus.read_sentences(source(file), encoding=encoding), start=1):
        try:
            sentences += [words_and_tags(words)[0]] if words else []
        except LimitError as error:
            refusals.append(f"{place(file, line)}: {error}")
    return sentences, refusals

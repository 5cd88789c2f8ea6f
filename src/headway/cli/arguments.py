"""The arguments and options that commands share."""

import sys
from typing import IO, Annotated, Any

import typer

from headway.errors import require

STANDARD_INPUT = "-"

Encoding = Annotated[str, typer.Option(metavar="NAME", help="The encoding of the input.")]
Columns = Annotated[
    str | None,
    typer.Option(metavar="NAMES", help="What each column is, as in _,word,pos,chunk. _ skips one."),
]
Jobs = Annotated[int, typer.Option(metavar="N", min=1, help="How many cores to use.")]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="A Dask cluster to use, in place of --jobs.")
]
ModelFile = Annotated[
    str, typer.Argument(metavar="MODEL", help="A file from headway train, or a ready model's name.")
]
InputFile = Annotated[
    str, typer.Argument(metavar="FILE", show_default=False, help="By default, standard input.")
]


def source(file: str) -> str | IO[Any]:
    """What a reader should be given for a file's name, where `-` is standard input."""
    require(file != STANDARD_INPUT or sys.stdin, "standard input is closed: name a file")
    return sys.stdin if file == STANDARD_INPUT else file


def name_of(file: str) -> str:
    """How a message names a file."""
    return "standard input" if file == STANDARD_INPUT else file


def place(file: str, line: int) -> str:
    """How a message names a line."""
    return f"{name_of(file)}, line {line}"

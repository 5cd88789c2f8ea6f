"""`headway score`: a parser's or a chunker's output against the right answers."""

import json
from typing import Annotated, Any, Literal

import typer

from headway.cli import console
from headway.cli.arguments import STANDARD_INPUT, Columns, Encoding, name_of, source
from headway.errors import HeadwayError, require

Kind = Annotated[Literal["trees", "chunks"], typer.Argument(metavar="KIND")]
Gold = Annotated[str, typer.Argument(metavar="GOLD", help="The right answers.")]
Guess = Annotated[
    str | None,
    typer.Argument(
        metavar="GUESS",
        help="The system's answers, or - for standard input. For chunks, by default GOLD's last "
        "column, with the right answers in the one before.",
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON instead of a table.")]
Task = Annotated[
    Literal["nested"] | None, typer.Option(help="For trees: score the noun phrases alone.")
]


def score(
    kind: Kind,
    gold: Gold,
    guess: Guess = None,
    as_json: Json = False,
    task: Task = None,
    columns: Columns = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Score trees as EVALB does, or chunks as conlleval does."""
    from headway import scoring

    require(not gold == guess == STANDARD_INPUT, "only one of GOLD and GUESS can be standard input")
    require(not task or kind == "trees", "--task nested scores trees, not chunks")
    require(columns is None or kind == "chunks", "--columns is for chunks, not trees")
    result: Any
    if kind == "trees":
        result = scoring.trees(*_trees(gold, guess, encoding, nested=bool(task)))
    else:
        result = scoring.chunks(*_chunks(gold, guess, encoding, columns))
    console.show(json.dumps(result.as_dict(), indent=2) if as_json else result.table())


def _trees(gold: str, guess: str | None, encoding: str, nested: bool) -> list[Any]:
    from headway import corpus

    require(guess is not None, "trees are scored from two files: GUESS is missing")
    right, guessed = (corpus.read_trees(source(str(f)), encoding=encoding) for f in (gold, guess))
    if not nested:
        return [right, guessed]
    from headway.chunking import noun_phrases
    from headway.trees.untagged import with_tags

    sides = with_tags(right, guessed.with_failures(right))
    return [list(map(noun_phrases, trees)) for trees in sides]


def _chunks(gold: str, guess: str | None, encoding: str, columns: str | None) -> list[Any]:
    from headway.corpus.columns import read_gold_and_guess

    other = None if guess is None else source(guess)
    right, guessed = read_gold_and_guess(source(gold), other, encoding, columns)
    if len(right) != len(guessed) and sum(map(len, right)) == sum(map(len, guessed)):
        pairs = enumerate(zip(right, guessed, strict=False), start=1)
        number = next(number for number, (a, b) in pairs if len(a) != len(b))
        fewer = name_of(gold if len(right) < len(guessed) else str(guess))
        raise HeadwayError(
            f"the files end sentence {number} at different words: {fewer} lacks a blank line "
            "that the other has"
        )
    return [right, guessed]

"""`headway combine`: several programs' chunk tags in, and the team's out."""

from typing import Annotated, Any, Literal

import typer

from headway.cli import console
from headway.cli.arguments import STANDARD_INPUT, Encoding, InputFile, name_of, source
from headway.errors import HeadwayError, require, require_choice

Rows = list[tuple[str, ...]]

Method = Annotated[
    str,
    typer.Argument(
        metavar="METHOD",
        help="One of majority, totprecision, tagprecision, precision-recall, tagpair, "
        "stacked-ib1ig, stacked-ib1ig-pos, stacked-igtree, stacked-igtree-pos, best-n.",
    ),
]
Tune = Annotated[
    str | None,
    typer.Option(metavar="FILE", help="The same systems on other sentences, with gold last."),
]
On = Annotated[
    Literal["tags", "brackets"],
    typer.Option(help="Vote on each word's tag, or on open and close brackets separately."),
]


def combine(
    method: Method,
    file: InputFile = STANDARD_INPUT,
    tune: Tune = None,
    on: On = "tags",
    encoding: Encoding = "utf-8",
) -> None:
    """Combine chunkers' outputs.

    The columns are word, part of speech, and one for each system, the best first.
    """
    from headway.combining import ten_combiners
    from headway.corpus.rows import write_rows

    methods = ten_combiners(on=on)
    require_choice("METHOD", method, methods)
    combiner = methods[method]
    require(
        tune is not None or not combiner.needs_tuning,
        f"{method} needs --tune FILE: the systems' outputs for other sentences, with gold last",
    )
    require(not file == tune == STANDARD_INPUT, "only one of FILE and --tune can be standard input")
    said = _columns(file, encoding, least=3)
    if tune is not None:
        past = _columns(tune, encoding, least=4)
        require(past, f"{name_of(tune)} is empty: it holds no sentences to tune on")
        *systems, gold = past
        require(
            len(said) in (0, len(systems)),
            f"{name_of(file)} has {_systems(said)}, but {name_of(tune)} has {_systems(systems)}: "
            "the tuning file has the same columns, and then gold",
        )
        combiner.fit(_outputs(systems, tune), gold)
    for sentence in combiner.combine(_outputs(said, file)) if said else []:
        console.show(write_rows(list(sentence)))


def _columns(file: str, encoding: str, least: int) -> list[list[Rows]]:
    """For each column after the second, the sentences as (word, part of speech, chunk tag)."""
    from headway.chunks.spellings import respelling
    from headway.corpus.rows import table_in
    from headway.corpus.text import texts

    found = list(texts(source(file), encoding))
    require(len(found) == 1, f"{file} is a folder of files: name one of them")
    table = table_in(found[0], least)
    sentences, systems = table.sentences(), []
    for c in range(2, len(sentences[0][0])) if sentences else []:
        usual = respelling(frozenset(row[c] for rows in sentences for row in rows))
        systems.append([[(*r[:2], usual.get(r[c], r[c])) for r in rows] for rows in sentences])
    _check_tags(table, [{row[2] for rows in said for row in rows} for said in systems])
    return systems


def _check_tags(table: Any, columns: list[set[str]]) -> None:
    """Among chunk tags, a label with no prefix is a header, a slip or another kind of data."""
    from headway.chunks.schemes import is_plain

    if any(tag.strip('"')[:2] in ("B-", "I-") for tags in columns for tag in tags):  # quoted too
        for column, tags in enumerate(columns, start=2):
            if odd := set(filter(is_plain, tags)):
                place, tag = table.find(column, odd)
                raise HeadwayError(
                    f"{place}: column {column + 1} has {tag!r:.40}, "
                    "which is not a chunk tag such as B-NP or O"
                )


def _outputs(columns: list[list[Rows]], file: str) -> Any:
    from headway.combining import Outputs

    try:
        return Outputs({f"column {n}": said for n, said in enumerate(columns, start=3)})
    except HeadwayError as error:
        raise HeadwayError(f"{name_of(file)}: {error}") from None


def _systems(columns: list[Any]) -> str:
    return f"{len(columns)} system{'s' * (len(columns) != 1)}"

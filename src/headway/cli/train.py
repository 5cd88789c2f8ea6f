"""`headway train`: from a treebank or a column file to a model file."""

import inspect
import os
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import Annotated, Any, Literal

import typer

from headway.cli.arguments import STANDARD_INPUT, Columns, Encoding, Jobs, Scheduler, source
from headway.cli.cluster import cores
from headway.cli.settings import read_settings
from headway.cli.systems import PARSERS, SYSTEMS, constructor_of
from headway.cli.team import summary
from headway.errors import HeadwayError, require

Name = Annotated[str, typer.Argument(metavar="SYSTEM", help=f"One of {', '.join(SYSTEMS)}.")]
Files = Annotated[
    list[str] | None,
    typer.Argument(metavar="FILE", help="Files or folders, or - for standard input."),
]
Output = Annotated[Path, typer.Option("-o", "--output", metavar="MODEL", help="The file to write.")]
Settings = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="NAME=VALUE", help="A setting of the system. May be repeated."),
]
Task = Annotated[
    Literal["chunks", "np", "nested"] | None,
    typer.Option(help="For a chunker: all chunks (the default), NP chunks, or NPs in trees."),
]
HeadRulesFile = Annotated[
    str | None, typer.Option(metavar="FILE", help="For a parser with heads: the head rules.")
]
Examples = Annotated[
    bool, typer.Option("--examples", help="Keep the training sentences in the model's file.")
]


def train(
    name: Name,
    output: Output,
    files: Files = None,
    settings: Settings = None,
    task: Task = None,
    head_rules: HeadRulesFile = None,
    columns: Columns = None,
    examples: Examples = False,
    jobs: Jobs = 1,
    encoding: Encoding = "utf-8",
    scheduler: Scheduler = None,
) -> None:
    """Train a parser on trees, or a chunker on columns.

    With no FILE, it learns from the course's training data. With --task nested, a chunker learns
    from trees and becomes a parser of noun phrases.
    """
    from headway.progress import notice

    constructor, files = constructor_of(name), files or []
    require(not (task and name in PARSERS), f"--task is for chunkers, and {name} is a parser")
    reads_trees = name in PARSERS or task == "nested"
    require(columns is None or (files and not reads_trees), "--columns describes a column FILE")
    _check_output(output, [*files, *filter(None, [head_rules])], ".mrg" if reads_trees else None)
    model = as_set = constructor(**read_settings(constructor, settings or []))
    if head_rules is not None:
        model = _with_head_rules(model, head_rules, encoding)
    if task == "nested":
        from headway.chunking import NestedNP

        model = NestedNP(model)
    data = _trees(files, encoding) if reads_trees else _chunks(files, encoding, task, columns)
    shares_work = "jobs" in inspect.signature(model.fit).parameters
    require(shares_work or not scheduler, f"--scheduler is no help to {name}: it uses one core")
    with cores(jobs, scheduler) as count:
        model.fit(data, **({"jobs": count} if shares_work else {}))
    model.save(output, examples=examples)
    size = f"{len(data):,} sentence{'s' * (len(data) != 1)}"
    trained = summary(model) if hasattr(model, "combiner") else repr(model)
    if head_rules is not None:  # which would fill the screen
        trained = f"{as_set!r} with your head rules"
    notice(f"Trained {trained} on {size}, and saved it as {output}.")


def _with_head_rules(model: Any, file: str, encoding: str) -> Any:
    from headway.corpus.text import texts

    require(
        "head_rules" in model.settings(),
        "--head-rules is for model1 to model3, best-parser and span-parser",
    )
    require(not Path(file).is_dir(), f"--head-rules takes a file, and {file} is a folder")
    [rules] = texts(source(file), encoding)
    require(rules.content.strip(), f"{rules.name} is empty: it holds no head rules")
    try:
        return model.clone(head_rules=rules.content)
    except HeadwayError as error:
        raise HeadwayError(f"{rules.name}: {error}") from error


def _trees(files: list[str], encoding: str) -> list[Any]:
    from headway import corpus

    if not files:
        return corpus.treebank().train
    return corpus.read_trees(map(source, files), encoding=encoding)


def _chunks(files: list[str], encoding: str, task: str | None, columns: str | None) -> list[Any]:
    from headway import chunking, corpus
    from headway.corpus.columns import NO_POS

    if files:
        sentences = corpus.read_chunks(map(source, files), encoding=encoding, columns=columns)
        require(
            columns or any(tag != NO_POS for sentence in sentences for tag in sentence.tags),
            "the training data has no parts of speech, which most chunkers need: "
            "add them as column 2, or go without by --columns word,chunk",
        )
    else:
        sentences = corpus.conll2000().train
    if task == "np":
        sentences = chunking.keep_types(sentences, "NP")
        require(any(s.spans() for s in sentences), "--task np needs NP chunks, and there are none")
    return sentences


def _check_output(output: Path, files: list[str], suffix: str | None) -> None:
    """Find out now, and not after training, if the model cannot be saved."""
    try:
        if output.exists():
            require(not output.is_dir(), f"cannot write {output}: it is a folder")
            require(output.is_file(), f"cannot write {output}: it is not an ordinary file")
            is_input = any(_is_read(output, file, suffix) for file in files)
            require(not is_input, f"cannot write {output}: it is the training data")
        TemporaryFile(dir=output.parent).close()
    except OSError as error:
        raise HeadwayError(f"cannot write {output}: {error.strerror}") from error


def _is_read(output: Path, file: str, suffix: str | None) -> bool:
    """Is the output this file, in this folder, or what the shell made standard input?"""
    from headway.corpus.text import files_in

    if file != STANDARD_INPUT:
        return any(path.exists() and output.samefile(path) for path in files_in(file, suffix))
    with suppress(AttributeError, OSError, ValueError):  # a stream with no file behind it
        return os.path.samestat(output.stat(), os.fstat(sys.stdin.fileno()))
    return False

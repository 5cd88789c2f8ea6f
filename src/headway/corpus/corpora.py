"""The course's two corpora, and the pocket treebank that stands in when they cannot be had."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TypeVar

from headway.chunks import from_tree
from headway.corpus.bracketed import read_trees, trees_in
from headway.corpus.columns import chunks_in
from headway.corpus.fetch import fetch, find
from headway.corpus.splits import ChunkCorpus, Corpus, Frozen, Treebank, freeze
from headway.errors import HeadwayError
from headway.progress import notice
from headway.trees import Tree
from headway.trees.labels import NULL

C = TypeVar("C", bound=Corpus)

_POCKET = Path(__file__).parent / "pocket"
_WSJ_FILES = {"train": range(1, 140), "dev": range(140, 160), "test": range(160, 200)}
_WSJ_MEMBERS = [f"combined/wsj_{n:04}.mrg" for numbers in _WSJ_FILES.values() for n in numbers]
_CONLL_MEMBERS = ["train.txt", "test.txt"]
_LONGEST_SCORED = 40


def treebank() -> Treebank:
    """NLTK's sample of the Penn Treebank or, under a notice, the pocket treebank."""
    return replace(_treebank())


def conll2000() -> ChunkCorpus:
    """The CoNLL-2000 chunking corpus or, under a notice, the pocket treebank's chunks."""
    return replace(_conll2000())


def pocket() -> Treebank:
    """The model-labelled treebank that comes with Headway."""
    return replace(_pocket())


def pocket_chunks() -> ChunkCorpus:
    """The pocket treebank as chunks. Its dev and test trees together make the test part."""
    return replace(_pocket_chunks())


def treebank_files() -> list[str]:
    """The contents of the real treebank's files, if they are here already."""
    return _contents("treebank", _WSJ_MEMBERS)


def conll2000_files() -> list[str]:
    """The same for CoNLL-2000."""
    return _contents("conll2000", _CONLL_MEMBERS)


def _contents(package: str, members: list[str]) -> list[str]:
    try:
        return [file.content for file in find(package, members)[1]]
    except HeadwayError:
        return []


@cache
def _treebank() -> Treebank:
    try:
        source, files = fetch("treebank", _WSJ_MEMBERS)
        parts = {
            part: _part(part, (tree for n in numbers for tree in trees_in(files[n - 1])))
            for part, numbers in _WSJ_FILES.items()
        }
    except HeadwayError as error:
        return _stand_in(_pocket(), "treebank", error)
    return Treebank("Penn Treebank sample", source, parts)


@cache
def _conll2000() -> ChunkCorpus:
    try:
        source, files = fetch("conll2000", _CONLL_MEMBERS)
        train, test = (list(map(tuple, chunks_in(file))) for file in files)
    except HeadwayError as error:
        return _stand_in(_pocket_chunks(), "conll2000", error)
    return ChunkCorpus("CoNLL-2000", source, {"train": train, "test": test})


@cache
def _pocket() -> Treebank:
    parts = {part: _part(part, read_trees(_POCKET / f"{part}.mrg")) for part in _WSJ_FILES}
    parts["everyday"] = freeze(read_trees(_POCKET / "everyday"))
    return Treebank("pocket treebank", str(_POCKET), parts, is_pocket=True)


@cache
def _pocket_chunks() -> ChunkCorpus:
    bank = pocket()
    trees = {"train": bank.train, "test": bank.dev + bank.test, "everyday": bank.everyday}
    parts = {part: [tuple(from_tree(tree)) for tree in trees[part]] for part in trees}
    return ChunkCorpus("pocket treebank's chunks", bank.source, parts, is_pocket=True)


def _part(name: str, trees: Iterable[Tree]) -> list[Frozen]:
    return freeze(tree for tree in trees if name == "train" or _length(tree) <= _LONGEST_SCORED)


def _length(tree: Tree) -> int:
    return sum(tag != NULL for _, tag in tree.pos())


def _stand_in(small: C, package: str, error: HeadwayError) -> C:
    notice(
        f"NLTK's {package} corpus could not be had: {error}.\n"
        "The small pocket treebank stands in, so figures will differ from those in the lessons.\n"
        "To get the real corpus, run `headway prepare` while online (or put NLTK's "
        f"{package}.zip in ~/nltk_data/corpora), and then restart the kernel."
    )
    return replace(small, problem=str(error))

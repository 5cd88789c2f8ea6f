"""The data of the models that Headway shares, and a quick way to such a model in the cache."""

from collections.abc import Callable
from typing import Any, TypeVar

from headway import corpus
from headway.chunks import Chunked
from headway.corpus.corpora import conll2000_files, treebank_files
from headway.storage import Model
from headway.storage.cache import fit_from
from headway.trees import Tree, plain

M = TypeVar("M", bound=Model)


def course_trees() -> list[Tree]:
    """What the lessons' parsers learn from."""
    return corpus.treebank().train


def course_tags() -> list[list[tuple[str, str]]]:
    return [plain(tree).pos() for tree in course_trees()]


def course_chunks() -> list[Chunked]:
    return corpus.conll2000().train


def english_trees() -> list[Tree]:
    """What the ready parsers learn from. No dev or test tree is among them."""
    pocket, bank = corpus.pocket(), corpus.treebank()
    return pocket.everyday + (bank.train if bank.is_pocket else pocket.train + bank.train)


def english_tags() -> list[list[tuple[str, str]]]:
    return [plain(tree).pos() for tree in english_trees()]


def english_chunks() -> list[Chunked]:
    """What the ready chunkers learn from."""
    pocket, conll = corpus.pocket_chunks(), corpus.conll2000()
    return pocket.everyday + (conll.train if conll.is_pocket else pocket.train + conll.train)


def on_treebank(model: M, read: Callable[[], list[Any]], train: bool = True) -> M:
    """The model, trained on what `read`, one of the functions above, makes of the treebank."""
    return fit_from(model, treebank_files, read, lambda: not corpus.treebank().is_pocket, train)


def on_conll2000(model: M, read: Callable[[], list[Any]], train: bool = True) -> M:
    """The same for CoNLL-2000."""
    return fit_from(model, conll2000_files, read, lambda: not corpus.conll2000().is_pocket, train)

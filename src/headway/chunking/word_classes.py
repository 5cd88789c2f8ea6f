"""The tagger that a chunker needs for typed text, if its word classes are not the Penn Treebank's.

A tagger of English would give such a chunker tags that it has never seen.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from headway.chunking.sentences import Tagged
from headway.drawing.glossary import TAGS
from headway.storage import fit_cached
from headway.tagging import Tagger

MAX_CLASSES = 200  # a tagger's training time grows with the square of their number
STRAYS = 0.01  # the share of words whose tags may be slips
ENOUGH = 200  # so many words with no inflected tag show that NN and VB mean any noun and verb

_IS_WANTED = ContextVar("is a tagger wanted", default=True)


def are_penn(sentences: list[Tagged]) -> bool:
    """Are these the Penn Treebank's tags, used as it uses them?"""
    seen = Counter(tag for sentence in sentences for tag in sentence.tags)
    strays = sum(count for tag, count in seen.items() if tag not in TAGS)
    is_coarse = seen.total() >= ENOUGH and not seen.keys() & {"NNS", "VBD", "VBZ"}
    return strays <= STRAYS * seen.total() and not is_coarse


def tagger_of(sentences: list[Tagged]) -> Tagger | None:
    """A tagger learned from the sentences. Chunkers of one corpus share it, through the cache."""
    if not _IS_WANTED.get() or len({tag for s in sentences for tag in s.tags}) > MAX_CLASSES:
        return None
    tagged = [pairs for s in sentences if (pairs := [pair for pair in s.pairs() if all(pair)])]
    return fit_cached(Tagger(), tagged) if tagged else None


@contextmanager
def without_taggers() -> Iterator[None]:
    """For training the parts of a larger model, which gives them their tags."""
    before = _IS_WANTED.set(False)
    try:
        yield
    finally:
        _IS_WANTED.reset(before)

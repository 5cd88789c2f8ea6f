"""What both taggers accept as a sentence."""

from collections.abc import Iterable, Sequence

from headway.errors import require, require_few
from headway.words import tokenise

Tagged = Sequence[tuple[str, str]]
"""A sentence as (word, tag) pairs."""


def read_words(sentence: str | Iterable[str]) -> list[str]:
    """The words of plain text, or of a list of words."""
    require(isinstance(sentence, Iterable), f"a sentence is text or words, not {sentence!r:.40}")
    words = tokenise(sentence) if isinstance(sentence, str) else list(sentence)
    for word in words:
        if not _is_text(word):
            require(False, f"expected a word, not {word!r:.40}")
    return words


def read_pairs(sentence: Tagged) -> list[tuple[str, str]]:
    """The (word, tag) pairs of a tagged sentence."""
    pairs = list(sentence) if isinstance(sentence, Iterable) else [sentence]
    for pair in pairs:
        if not (isinstance(pair, tuple | list) and len(pair) == 2 and all(map(_is_text, pair))):
            require(False, f"a tagged sentence is a list of (word, tag) pairs, not of {pair!r:.40}")
    return [(word, tag) for word, tag in pairs]


def read_tagged(sentences: Iterable[Tagged]) -> list[Tagged]:
    """The training sentences, without any empty ones."""
    tagged: list[Tagged] = [pairs for pairs in map(read_pairs, sentences) if pairs]
    require(tagged, "there are no tagged sentences to train on")
    require_few("tags", (tag for sentence in tagged for _, tag in sentence))
    return tagged


def _is_text(value: object) -> bool:
    return isinstance(value, str) and value != ""

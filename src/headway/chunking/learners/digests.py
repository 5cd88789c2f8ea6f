"""How a memory-based learner is saved without its words.

Its windows overlap, so together they spell out the training sentences. But it only ever asks
whether two words are the same, and a digest of each word can answer that.
"""

import hashlib
from collections.abc import Iterable
from copy import copy
from typing import Any, Self

import numpy as np

from headway.chunking.sentences import Tagged
from headway.chunking.windowed import Stages, WindowedChunker
from headway.chunking.windows import EDGE, Rows, Vocabulary
from headway.storage import LeftOut, State

NOT_SAVED = "(not saved)"


def digest(word: str) -> str:
    return hashlib.blake2b(word.encode(errors="surrogatepass"), digest_size=8).hexdigest()


class Digests(Vocabulary):
    """Its symbols are digests. It knows a word on sight, but can spell only those `shown`."""

    shown: dict[str, str] = {}  # noqa: RUF012

    def encode(self, rows: Rows) -> np.ndarray:
        return super().encode([list(map(digest, row)) for row in rows])

    def showing(self, words: Iterable[str]) -> Self:
        other = copy(self)
        other.shown = {digest(word): word for word in words}
        return other

    def __getitem__(self, number: int) -> str:
        return EDGE if number == self.edge else self.shown.get(self.symbols[number], NOT_SAVED)


class MemoryChunker(WindowedChunker):
    """A learner that keeps every window of its training text."""

    _saves_words = False

    def left_out(self) -> LeftOut | None:
        words = self._vocabularies["word"] if self.fitted else None
        return LeftOut("training words", len(words)) if isinstance(words, Digests) else None

    def _describe(self, limit: int) -> str:
        text, left_out = super()._describe(limit), self.left_out()
        return text if left_out is None else f"{left_out.note()}\n{text}"

    def _justify(self, sentence: Tagged, position: int, facts: dict[str, Any]) -> Stages:
        model, words = self, self._vocabularies["word"]
        if isinstance(words, Digests):
            model = copy(self)._reading(words.showing(sentence.words))
        return WindowedChunker._justify(model, sentence, position, facts)

    def _reading(self, words: Vocabulary) -> Self:
        """Take another vocabulary, which gives each word the same id."""
        old, self._classifiers = self._vocabularies["word"], list(map(copy, self._classifiers))
        self._vocabularies = {**self._vocabularies, "word": words}
        for classifier in self._classifiers:
            values = [words if one is old else one for one in classifier.legend.values]
            classifier.legend = classifier.legend._replace(values=values)
        return self

    def _without_examples(self) -> Self:
        if not self.fitted or self.left_out() is not None:
            return self
        return copy(self)._reading(Digests(map(digest, self._vocabularies["word"].symbols)))

    def _state(self) -> State:
        return super()._state() | {"words": self.left_out()}

    def _restore(self, state: State) -> None:
        super()._restore(state)
        if state.get("words") is not None:
            self._reading(Digests(state["vocabularies"]["word"]))

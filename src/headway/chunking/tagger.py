"""Chunking as tagging: the learner gives each word a label, and the labels spell out chunks.

The scheme and the direction are dealt with here, once. A learner gets its labels in the chosen
scheme and its sentences in reading order, so it always works from first to last. Whatever labels it
gives back are read leniently, as `conlleval` would, and come out as valid IOB2.
"""

from dataclasses import dataclass
from typing import Any

from headway.chunking.chunker import Chunker, Decision
from headway.chunking.sentences import Tagged
from headway.chunks.schemes import SCHEMES, convert
from headway.errors import require_choice

DIRECTIONS = ("forward", "backward")


@dataclass(frozen=True)
class Labelling(Decision):
    """A tagging learner's decision."""

    label: str
    """What the learner chose, in its own scheme and before any repair."""

    def __str__(self) -> str:
        note = f"\nAmong its neighbours' labels, {self.label} reads as {self.chunk} in IOB2."
        return super().__str__() + (note if self.label != self.chunk else "")


class TaggingChunker(Chunker):
    """A learner fills in `_learn`, `_label`, `_justify` and `_describe`."""

    def __init__(self, *, scheme: str = "iob2", direction: str = "forward") -> None:
        require_choice("scheme", scheme, SCHEMES)
        require_choice("direction", direction, DIRECTIONS)
        self.scheme = scheme
        self.direction = direction

    def _learn(self, sentences: list[Tagged], labels: list[list[str]]) -> None:
        """Learn to give these labels, and add to `history`."""
        raise NotImplementedError

    def _label(self, sentences: list[Tagged]) -> list[list[str]]:
        """A label for each word. The sequences need not be valid."""
        raise NotImplementedError

    def _label_one(self, sentence: Tagged) -> list[str]:
        """The labels of a sentence that is being explained. It must agree with `_label`.

        A learner overrides this to share the work with `_justify`.
        """
        return self._label([sentence])[0]

    def _justify(self, sentence: Tagged, position: int, facts: dict[str, Any]) -> Labelling:
        """A `Labelling` made of these facts and the reasons for the label at this position."""
        raise NotImplementedError

    @property
    def _step(self) -> int:
        """How far along the real sentence the next word in reading order lies."""
        return 1 if self.direction == "forward" else -1

    def _fit(self, sentences: list[Tagged], chunk_tags: list[list[str]]) -> None:
        labels = [convert(tags, self.scheme)[:: self._step] for tags in chunk_tags]
        self._learn(list(map(self._as_read, sentences)), labels)

    def _chunk(self, sentences: list[Tagged]) -> list[list[str]]:
        found = self._label(list(map(self._as_read, sentences)))
        return [convert(labels[:: self._step], "iob2") for labels in found]

    def _explain(self, sentence: Tagged, position: int, facts: dict[str, Any]) -> Labelling:
        labels = self._label_one(self._as_read(sentence))[:: self._step]
        facts = facts | {"label": labels[position], "chunk": convert(labels, "iob2")[position]}
        as_read = range(len(labels))[:: self._step].index(position)
        return self._justify(self._as_read(sentence), as_read, facts)

    def _as_read(self, sentence: Tagged) -> Tagged:
        return sentence if self.direction == "forward" else sentence.reversed()

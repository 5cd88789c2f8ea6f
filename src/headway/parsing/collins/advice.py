"""How other models join in the search: each multiplies a tree's probability by factors of its own.

A factor belongs to one small part of a tree (a word's tag, a word's head, a phrase's span), so the
search can apply it at the step that builds that part. Collins' own models take no advice.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from headway.trees.labels import TRACE
from headway.trees.lexicalised import Node


class Advice(NamedTuple):
    """The logarithms of all the factors that a sentence's trees could get."""

    tags: Sequence[Mapping[str, float]]
    """By word and tag."""
    heads: np.ndarray
    """By word and the word that it modifies, which for the sentence's head is itself."""
    phrases: np.ndarray
    """By first and last word."""

    @classmethod
    def none(cls, length: int) -> "Advice":
        return cls([{}] * length, np.zeros((length, length)), np.zeros((length, length)))

    def part(self, start: int, end: int) -> "Advice":
        """The advice on `words[start:end]`."""
        words = slice(start, end)
        return Advice(self.tags[words], *(a[words, words].copy() for a in self[1:]))

    def on_tag(self, position: int, tag: str) -> float:
        return 0.0 if tag == TRACE else self.tags[position].get(tag, 0.0)

    def on_child(self, phrase: Node, child: Node) -> float:
        """What a phrase gains by taking in one of its children."""
        tag = 0.0 if child.children else self.on_tag(child.position, child.tag)
        is_modifier = child in modifiers_of(phrase)
        return tag + (self.heads[child.position, phrase.position] if is_modifier else 0.0)

    def on_phrase(self, phrase: Node) -> float:
        """Of several phrases over the same words, only the lowest gets the span's factor."""
        return float(self.phrases[phrase.start, phrase.end - 1]) if is_lowest(phrase) else 0.0


def is_lowest(phrase: Node) -> bool:
    """Is there no other phrase over just these words, below this one?"""
    head = phrase.head_child
    return not head.children or (head.start, head.end) != (phrase.start, phrase.end)


def modifiers_of(phrase: Node) -> list[Node]:
    """The children that bring a word of their own to modify the head."""
    return [c for i, c in enumerate(phrase.children) if i != phrase.head and c.label != TRACE]


@dataclass(frozen=True)
class Factor:
    """One adviser's opinion of one part of a tree."""

    kind: str
    """`tag`, `head` or `phrase`."""
    place: tuple[int, int]
    """A word twice, a word and its head, or a phrase's first and last word."""
    claim: str
    """What the tree says of that place, in English."""
    probability: float
    """How likely the adviser thinks that is."""
    weight: float
    """The power to which that probability is raised, or for a phrase its odds."""
    log: float
    """The logarithm of the factor."""
    node: Node = field(repr=False, compare=False)
    features: Callable[[], dict[str, float]] = field(repr=False, compare=False)
    """Call it for what the adviser noticed there, with the weights, the heaviest first."""

    def __repr__(self) -> str:
        return f"{self.claim}: P = {self.probability:.3g}, factor {math.exp(self.log):.3g}"

"""A sentence with its advisers' opinions: as arrays for the search, and as factors for a reader."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from headway.best.parsing.advisers import Adviser, HeadAdviser, PhraseAdviser
from headway.best.parsing.pairs import Pairs
from headway.parsing.collins.advice import Advice, Factor, is_lowest, modifiers_of
from headway.parsing.collins.tokens import Lattice, Tokens
from headway.tagging import Tagger
from headway.trees.labels import PUNCTUATION
from headway.trees.lexicalised import Node, words_of
from headway.words import canonical

UNLIKELY = 0.01  # the search tries each tag that has this share of the best one's probability
MOST_TAGS = 5  # and no more than these
NEVER = 1e-12


class Panel(NamedTuple):
    """The three advisers, and the weight of each."""

    tagger: Tagger
    heads: HeadAdviser
    phrases: PhraseAdviser
    weights: dict[str, float]
    known: list[str]
    """The tags that the search can use."""


@dataclass
class AdvisedTokens(Tokens):
    """`options` become the tags that the tagger finds plausible."""

    panel: Panel

    def __post_init__(self) -> None:
        fixed = [
            tags[0] if given and tags[0] in (given, canonical(given)) else None
            for tags, given in zip(self.options, self.given, strict=True)
        ]
        beliefs = self.panel.tagger.probabilities(self.words, fixed) if self.kept else []
        self._beliefs = [beliefs[place] for place in self.kept]
        plausible = [self._plausible(place, beliefs[place]) for place in self.kept]
        self._tagged = [
            (canonical(self.words[place]), tags[0])
            for place, tags in zip(self.kept, plausible, strict=True)
        ]
        if self.panel.weights["tag"]:
            for place, tags in zip(self.kept, plausible, strict=True):
                self.options[place] = tags

    def _plausible(self, place: int, beliefs: dict[str, float]) -> list[str]:
        """The likeliest first. Which words are punctuation is settled already."""
        tags = [tag for tag in beliefs if tag in self.panel.known and tag not in PUNCTUATION]
        if not tags or self.options[place][0] in PUNCTUATION:
            return self.options[place]
        return [tag for tag in tags[:MOST_TAGS] if beliefs[tag] >= UNLIKELY * beliefs[tags[0]]]

    @cached_property
    def _pairs(self) -> Pairs:
        return Pairs(self._tagged)

    @cached_property
    def _scores(self) -> dict[str, np.ndarray]:
        advisers, weights = (self.panel.heads, self.panel.phrases), self.panel.weights
        silence = np.zeros((len(self.kept), len(self.kept)))
        return {a.name: a.scores(self._pairs) if weights[a.name] else silence for a in advisers}

    @cached_property
    def _advice(self) -> Advice:
        advisers, weights = (self.panel.heads, self.panel.phrases), self.panel.weights
        tags = [
            {tag: weights["tag"] * math.log(max(p, NEVER)) for tag, p in beliefs.items()}
            for beliefs in self._beliefs
        ]
        logs = (weights[a.name] * a.logs(self._scores[a.name]) for a in advisers)
        return Advice(tags, *logs)

    def lattice(self) -> Lattice:
        return super().lattice()._replace(advice=self._advice)

    def factors(self, root: Node | None) -> list[Factor]:
        if root is None:
            return []
        factors = [*self._on_tags(root), *self._on_heads(root), *self._on_phrases(root)]
        return [factor for factor in factors if factor.weight]

    def _on_tags(self, root: Node) -> Iterator[Factor]:
        for word in words_of(root):
            i, tag, weight = word.position, word.tag, self.panel.weights["tag"]
            if tag in self._beliefs[i]:
                figures = self._beliefs[i][tag], weight, self._advice.tags[i][tag]
                features = partial(self.panel.tagger.weights, self.words, self.kept[i], tag)
                yield Factor("tag", (i, i), f"“{word.word}” is {tag}", *figures, word, features)

    def _on_heads(self, root: Node) -> Iterator[Factor]:
        claims = {(root.position, root.position): (f"“{root.word}” heads the sentence", root)}
        for phrase in root.phrases():
            for child in modifiers_of(phrase):
                claim = f"“{child.word}” modifies “{phrase.word}”"
                claims[child.position, phrase.position] = claim, child
        return self._judged(self.panel.heads, self._advice.heads, claims)

    def _on_phrases(self, root: Node) -> Iterator[Factor]:
        claims = {}
        for phrase in filter(is_lowest, root.phrases()):
            words = [word for word, _ in self._tagged[phrase.start : phrase.end]]
            text = " ".join([*words[:3], "…", *words[-3:]] if len(words) > 7 else words)
            claims[phrase.start, phrase.end - 1] = f"“{text}” is a phrase", phrase
        return self._judged(self.panel.phrases, self._advice.phrases, claims)

    def _judged(
        self,
        adviser: Adviser,
        logs: np.ndarray,
        claims: dict[tuple[int, int], tuple[str, Node]],
    ) -> Iterator[Factor]:
        kind, probabilities = adviser.name, adviser.probabilities(self._scores[adviser.name])
        for pair, (claim, node) in sorted(claims.items()):
            figures = float(probabilities[pair]), self.panel.weights[kind], float(logs[pair])
            features = partial(adviser.weights, self._pairs, *pair)
            yield Factor(kind, pair, claim, *figures, node, features)

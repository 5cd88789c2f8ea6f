"""A sentence with its advisers' opinions: as arrays for the search, and as factors for a reader."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
from scipy.special import logit

from headway.best.parsing.advisers import Adviser, HeadAdviser, PhraseAdviser
from headway.best.parsing.pairs import Pairs
from headway.best.parsing.span_chart import NO_PHRASE
from headway.best.parsing.span_parser import SpanParser
from headway.parsing.collins.advice import Factor, is_lowest, modifiers_of
from headway.parsing.collins.search.tokens import Lattice
from headway.parsing.collins.search.weighing import WeighedTokens
from headway.trees.labels import PUNCTUATION
from headway.trees.lexicalised import Node
from headway.words import canonical

DOUBT = 1e-5, 1 - 1e-3  # the network is never taken to be surer than this that a span is a phrase


@dataclass
class AdvisedTokens(WeighedTokens):
    """The tagger is the first adviser. The other two read its likeliest tags."""

    heads: HeadAdviser
    phrases: PhraseAdviser
    weights: dict[str, float]
    """How far each of those two is trusted, by its name."""

    @cached_property
    def _tagged(self) -> list[tuple[str, str]]:
        pairs = zip(self.kept, self._plausible, strict=True)
        return [(canonical(self.words[place]), tags[0]) for place, tags in pairs]

    @cached_property
    def _pairs(self) -> Pairs:
        return Pairs(self._tagged)

    @cached_property
    def _scores(self) -> dict[Adviser, np.ndarray]:
        silence = np.zeros((len(self.kept), len(self.kept)))
        advisers = self.heads, self.phrases
        return {a: a.scores(self._pairs) if self.weights[a.name] else silence for a in advisers}

    def _logs_of(self, adviser: Adviser) -> np.ndarray:
        return self.weights[adviser.name] * adviser.logs(self._scores[adviser])

    def lattice(self) -> Lattice:
        own, heads, phrases = super().lattice(), *map(self._logs_of, (self.heads, self.phrases))
        return own._replace(advice=own.advice._replace(heads=heads, phrases=phrases))

    def factors(self, root: Node | None) -> list[Factor]:
        more = [*self._on_heads(root), *self._on_phrases(root)] if root else []
        return super().factors(root) + [factor for factor in more if factor.weight]

    def _on_heads(self, root: Node) -> Iterator[Factor]:
        claims = {(root.position, root.position): (f"“{root.word}” heads the sentence", root)}
        for phrase in root.phrases():
            for child in modifiers_of(phrase):
                claim = f"“{child.word}” modifies “{phrase.word}”"
                claims[child.position, phrase.position] = claim, child
        return self._judged(self.heads, claims)

    def _on_phrases(self, root: Node) -> Iterator[Factor]:
        claims = {}
        for phrase in filter(is_lowest, root.phrases()):
            words = [word for word, _ in self._tagged[phrase.start : phrase.end]]
            text = " ".join([*words[:3], "…", *words[-3:]] if len(words) > 7 else words)
            claims[phrase.start, phrase.end - 1] = f"“{text}” is a phrase", phrase
        return self._judged(self.phrases, claims)

    def _judged(
        self, adviser: Adviser, claims: dict[tuple[int, int], tuple[str, Node]]
    ) -> Iterator[Factor]:
        kind, logs = adviser.name, self._logs_of(adviser)
        probabilities = adviser.probabilities(self._scores[adviser])
        for pair, (claim, node) in sorted(claims.items()):
            figures = float(probabilities[pair]), self.weights[kind], float(logs[pair])
            yield Factor(kind, pair, claim, *figures, node, partial(self._features, adviser, *pair))

    def _features(self, adviser: Adviser, i: int, j: int) -> dict[str, float]:
        return adviser.weights(self._pairs, i, j)


@dataclass
class EncodedTokens(AdvisedTokens):
    """The two advisers' scores come from the span parser's network, and not from features."""

    network: SpanParser

    @cached_property
    def _scores(self) -> dict[Adviser, np.ndarray]:
        said = self.network.opinions(self.words)
        heads = said.heads[np.ix_(self.kept, self.kept)].astype(float)
        beliefs = self._over_kept(-np.expm1(said.labels[..., NO_PHRASE]))
        return {self.heads: heads, self.phrases: logit(beliefs.clip(*DOUBT))}

    def _over_kept(self, beliefs: np.ndarray) -> np.ndarray:
        """Model 2 moves punctuation about, so spans that differ only in that count as one."""
        before = np.cumsum([0, *(tags[0] not in PUNCTUATION for tags in self.options)])
        pooled, kept = np.zeros(beliefs.shape), np.array(self.kept, int)
        np.add.at(pooled, np.ix_(before, before), beliefs)
        return pooled[np.ix_(before[kept], before[kept + 1])]

    def _features(self, adviser: Adviser, i: int, j: int) -> dict[str, float]:
        return {"the encoder’s vectors": float(self._scores[adviser][i, j])}

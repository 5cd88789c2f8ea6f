"""Model 2 with three advisers. Its search looks for the tree with the highest

    P(tree) × ∏ P(tag | sentence)^a × ∏ P(head | word, sentence)^b × ∏ odds(phrase | sentence)^c

The first product is over the words, as is the second, and the third is over the spans of the
tree's phrases. The weights a, b and c say how far each adviser is trusted. With all three at 0,
this is Model 2.

With `encoder=True` the tagger reads a pretrained encoder, and the span parser's network answers
for the other two.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar, Self

import nltk

from headway.best.parsing.advisers import HeadAdviser, PhraseAdviser
from headway.best.parsing.opinions import AdvisedTokens, EncodedTokens
from headway.best.parsing.span_parser import SpanParser
from headway.errors import require
from headway.parsing import Model2
from headway.storage import State, fit_cached
from headway.words import Sentence

NETWORK_TRUST = 3  # with the encoder, the head and phrase weights count this many times over


@dataclass(kw_only=True, repr=False, eq=False)
class BestParser(Model2):
    """Model 2, with its settings, and a weight for each adviser. `using` can change the weights."""

    tag_weight: float = 1.0
    head_weight: float = 0.35
    phrase_weight: float = 0.3

    _OF_SEARCH: ClassVar = Model2._OF_SEARCH | {"head_weight", "phrase_weight"}

    def __post_init__(self) -> None:
        needs = "BestParser needs its tagger, so tagger must be True and rare at least 1"
        require(self.tagger and self.rare != 0, needs)
        require(not (self.encoder and self.head), "with encoder=True give head_rules, and not head")
        super().__post_init__()

    def fit(self, trees: Iterable[nltk.Tree]) -> Self:
        """Count Model 2's events, and train the advisers on the same trees."""
        super().fit(trees := list(trees))
        self.fitted = False  # in case what follows is interrupted
        self._heads, self._phrases = HeadAdviser(), PhraseAdviser()
        if self.encoder:
            self._network = fit_cached(SpanParser(head_rules=self.head_rules), trees)
        else:
            self._heads.fit(self._treebank)
            self._phrases.fit(self._treebank)
        self.fitted = True
        return self

    def read(self, sentence: Sentence) -> AdvisedTokens:
        trust = NETWORK_TRUST if self.encoder else 1
        weights = {"head": trust * self.head_weight, "phrase": trust * self.phrase_weight}
        own = self._with_tagger(sentence)
        own |= {"heads": self._heads, "phrases": self._phrases, "weights": weights}
        return EncodedTokens(**own, network=self._network) if self.encoder else AdvisedTokens(**own)

    def _state(self) -> State:
        if self.encoder:
            return super()._state() | {"network": self._network}
        return super()._state() | {"advisers": [self._heads.state(), self._phrases.state()]}

    def _restore(self, state: State) -> None:
        super()._restore(state)
        self._heads, self._phrases = HeadAdviser(), PhraseAdviser()
        if self.encoder:
            self._network = state["network"]
        else:
            heads, phrases = state["advisers"]
            self._heads.restore(heads)
            self._phrases.restore(phrases)

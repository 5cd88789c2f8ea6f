"""Model 2 with three advisers. Its search looks for the tree with the highest

    P(tree) × ∏ P(tag | sentence)^a × ∏ P(head | word, sentence)^b × ∏ odds(phrase | sentence)^c

The first product is over the words, as is the second, and the third is over the spans of the
tree's phrases. The weights a, b and c say how far each adviser is trusted. With all three at 0,
this is Model 2.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar, Self

import nltk

from headway.best.parsing.advisers import HeadAdviser, PhraseAdviser
from headway.best.parsing.opinions import AdvisedTokens, Panel
from headway.errors import require, require_number
from headway.parsing import Model2
from headway.storage import State
from headway.words import Sentence

MAX_WEIGHT = 3  # by then the advice so outweighs the model that the beam loses whole trees


@dataclass(kw_only=True, repr=False, eq=False)
class BestParser(Model2):
    """Model 2, with its settings, and a weight for each adviser. `using` can change the weights."""

    tag_weight: float = 1.0
    head_weight: float = 0.35
    phrase_weight: float = 0.3

    _OF_SEARCH: ClassVar = Model2._OF_SEARCH | {"tag_weight", "head_weight", "phrase_weight"}

    def __post_init__(self) -> None:
        super().__post_init__()
        for kind, weight in self._weights().items():
            require_number(f"{kind}_weight", weight, 0, whole=False)
            require(weight <= MAX_WEIGHT, f"{kind}_weight is at most {MAX_WEIGHT}, not {weight}")
        needs = "BestParser needs its tagger, so tagger must be True and rare at least 1"
        require(self.tagger and self.rare, needs)

    def fit(self, trees: Iterable[nltk.Tree]) -> Self:
        """Count Model 2's events, and train the advisers on the same prepared trees."""
        super().fit(trees)
        self.fitted = False  # in case what follows is interrupted
        self._heads = HeadAdviser().fit(self._treebank)
        self._phrases = PhraseAdviser().fit(self._treebank)
        self.fitted = True
        return self

    def _weights(self) -> dict[str, float]:
        return {"tag": self.tag_weight, "head": self.head_weight, "phrase": self.phrase_weight}

    def _read(self, sentence: Sentence) -> AdvisedTokens:
        tokens = super()._read(sentence)
        assert self._lexicon.tagger
        advisers = self._lexicon.tagger, self._heads, self._phrases
        panel = Panel(*advisers, self._weights(), self._backoff.outcomes.tags)
        return AdvisedTokens(**vars(tokens), panel=panel)

    def _state(self) -> State:
        return super()._state() | {"advisers": [self._heads.state(), self._phrases.state()]}

    def _restore(self, state: State) -> None:
        super()._restore(state)
        heads, phrases = state["advisers"]
        self._heads, self._phrases = HeadAdviser().restore(heads), PhraseAdviser().restore(phrases)

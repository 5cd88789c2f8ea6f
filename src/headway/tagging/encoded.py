"""A tagger that knows words which its treebank never had, because an encoder has read them.

    score(word, tag) = TRUST × the CRF's score + weights[tag] · vector(word in its sentence)

The weights are a logistic regression's, learned from the treebank's tags. The encoder is not
changed. The CRF is still heard, since it knows the treebank's habits, and which tag follows which.
"""

import random
from collections.abc import Iterable
from dataclasses import replace
from typing import Self

import numpy as np

from headway.storage import State, fit_cached, sources
from headway.tagging import regression, vectors
from headway.tagging.sentences import Tagged, read_tagged
from headway.tagging.tagger import Tagger

TRUST = 0.5
BATCH = 12  # sentences in one step of training


class EncoderTagger(Tagger):
    """A `Tagger` that also reads a pretrained encoder, and so suits English alone."""

    def fit(self, sentences: Iterable[Tagged]) -> Self:
        """Train the CRF, and then the weights on the encoder's vectors."""
        given = list(sentences)
        tagged, encoder, self.trained_on = read_tagged(given), vectors.encoder(), sources(given)
        self.fitted, crf = False, fit_cached(Tagger(**self.settings()), tagged)
        self._lexicon, own = crf._lexicon, crf._weights
        self._weights = replace(own, states=TRUST * own.states, transitions=TRUST * own.transitions)
        mixed = random.Random(0).sample(tagged, len(tagged))
        batches = [mixed[start : start + BATCH] for start in range(0, len(mixed), BATCH)]
        words = [[[word for word, _ in one] for one in batch] for batch in batches]
        answers = [[own.tags.index(tag) for one in batch for _, tag in one] for batch in batches]
        with vectors.training_rows(encoder, words) as rows:
            self._regression = regression.train(rows, answers, len(own.tags))
        self._fingerprint, self.fitted = encoder.fingerprint, True
        return self

    def _word_scores(self, words: list[str]) -> np.ndarray:
        return super()._word_scores(words) + self._vectors(words) @ self._regression

    def _named_weights(self, words: list[str], position: int, tag: int) -> dict[str, float]:
        heard = float(self._vectors(words)[position] @ self._regression[:, tag])
        return super()._named_weights(words, position, tag) | {"the encoder’s vector": heard}

    def _vectors(self, words: list[str]) -> np.ndarray:
        return vectors.recent(vectors.encoder(self._fingerprint), tuple(words))

    def _state(self) -> State:
        return super()._state() | {"regression": self._regression, "encoder": self._fingerprint}

    def _restore(self, state: State) -> None:
        super()._restore(state)
        self._regression, self._fingerprint = state["regression"], state["encoder"]
        vectors.encoder(self._fingerprint)

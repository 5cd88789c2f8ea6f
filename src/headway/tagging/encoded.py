"""A tagger that knows words which its treebank never had, because an encoder has read them.

    score(word, tag) = TRUST × the CRF's score + weights[tag] · vector(word in its sentence)

The weights are a logistic regression's, learned from the treebank's tags. The encoder is not
changed. The CRF is still heard, since it knows the treebank's habits, and which tag follows which.
"""

import random
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from tempfile import TemporaryFile, gettempdir
from typing import TYPE_CHECKING, Self

import numpy as np
from threadpoolctl import threadpool_limits

from headway.errors import HeadwayError, require
from headway.progress import progress
from headway.storage import State, fit_cached, sources
from headway.tagging import regression
from headway.tagging.sentences import Tagged, read_tagged
from headway.tagging.tagger import Tagger
from headway.words import canonical

if TYPE_CHECKING:
    from headway.tagging.bert import Encoder

TRUST = 0.5
BATCH = 12  # sentences in one step of training
STEP = 1 / 32  # training keeps each number as a whole multiple of this, in one byte


class EncoderTagger(Tagger):
    """A `Tagger` that also reads a pretrained encoder, and so suits English alone."""

    def fit(self, sentences: Iterable[Tagged]) -> Self:
        """Train the CRF, and then the weights on the encoder's vectors."""
        given = list(sentences)
        tagged, encoder, self.trained_on = read_tagged(given), _encoder(), sources(given)
        self.fitted, crf = False, fit_cached(Tagger(**self.settings()), tagged)
        self._lexicon, own = crf._lexicon, crf._weights
        self._weights = replace(own, states=TRUST * own.states, transitions=TRUST * own.transitions)
        try:
            with threadpool_limits(1):  # or the sums would depend on the number of cores
                self._regression = _regression(encoder, tagged, own.tags)
        except OSError as error:
            raise HeadwayError(f"cannot train in {gettempdir()}: {error.strerror}") from error
        self._fingerprint, self.fitted = encoder.fingerprint, True
        return self

    def _word_scores(self, words: list[str]) -> np.ndarray:
        return super()._word_scores(words) + self._vectors(words) @ self._regression

    def _named_weights(self, words: list[str], position: int, tag: int) -> dict[str, float]:
        heard = float(self._vectors(words)[position] @ self._regression[:, tag])
        return super()._named_weights(words, position, tag) | {"the encoder’s vector": heard}

    def _vectors(self, words: list[str]) -> np.ndarray:
        return _recent(self._own_encoder(), tuple(words))

    def _own_encoder(self) -> "Encoder":
        found = _encoder()
        other = "this model was trained with another encoder: name its folder in HEADWAY_ENCODER"
        require(found.fingerprint == self._fingerprint, other)
        return found

    def _state(self) -> State:
        return super()._state() | {"regression": self._regression, "encoder": self._fingerprint}

    def _restore(self, state: State) -> None:
        super()._restore(state)
        self._regression, self._fingerprint = state["regression"], state["encoder"]
        self._own_encoder()


def _encoder() -> "Encoder":
    from headway.tagging import pretrained  # its libraries load only if they are needed

    try:
        return pretrained.encoder()
    except HeadwayError as error:
        raise HeadwayError(f"the encoder could not be had: {error}") from error


def _rows(encoder: "Encoder", sentences: Sequence[Sequence[str]]) -> np.ndarray:
    """Each word's vector, then what the encoder cannot see, which is capitals, and a constant."""
    spelt = [list(map(canonical, words)) for words in sentences]
    flags = [
        [word[0].isupper() and i == 0, word[0].isupper() and i > 0, word.isupper(), True]
        for words in spelt
        for i, word in enumerate(words)
    ]
    return np.hstack([encoder.vectors(spelt), 3 * np.array(flags, np.float32)])


@lru_cache(maxsize=8)
def _recent(encoder: "Encoder", words: tuple[str, ...]) -> np.ndarray:
    """A parser asks about one sentence several times."""
    return _rows(encoder, [words])


def _regression(encoder: "Encoder", sentences: list[Tagged], tags: list[str]) -> np.ndarray:
    """The vectors are too slow to work out at each pass, and too many to keep in memory."""
    mixed, places, answers = random.Random(0).sample(sentences, len(sentences)), [], []
    with TemporaryFile() as file:
        for start in progress(range(0, len(mixed), BATCH), "Reading with the encoder"):
            batch = mixed[start : start + BATCH]
            rows = _rows(encoder, [[word for word, _ in sentence] for sentence in batch])
            places.append(file.tell())
            answers.append([tags.index(tag) for sentence in batch for _, tag in sentence])
            np.save(file, np.rint(rows / STEP).clip(-127, 127).astype(np.int8))

        def inputs(number: int) -> np.ndarray:
            file.seek(places[number])
            return np.load(file) * np.float32(STEP)

        return regression.train(inputs, answers, len(tags))

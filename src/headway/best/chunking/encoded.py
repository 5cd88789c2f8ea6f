"""A chunker that reads a pretrained encoder's vectors, and no parts of speech.

    own       =  the word's vector · W₁
    window    =  [own of the word before, own, own of the word after]
    hidden    =  own + max(0, window · W₂)
    P(label)  =  softmax(hidden · W₃)

Training makes the gold IOBES labels probable, and leaves the encoder as it is. Chunking finds the
legal sequence of labels with the largest product of probabilities.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import log_softmax

from headway.best.chunking import reading
from headway.chunking.learners.explaining import and_more
from headway.chunking.sentences import Tagged
from headway.chunking.tagger import Labelling, TaggingChunker
from headway.chunking.windows import Vocabulary
from headway.chunks.schemes import OUTSIDE, is_plain, split
from headway.errors import require_choice, require_number
from headway.progress import progress
from headway.storage import State
from headway.tagging import vectors
from headway.tagging.adam import Adam
from headway.tagging.lattice import best_path

WIDTH = 128  # numbers in `own`
PASSES, RATE = 4, 0.002
MIN_STEPS = 40  # a few sentences get more passes
DROPOUT = 0.1  # the share of a layer's numbers that training hides, so that none is relied on
ILLEGAL = -1e4  # finite, since a tiny training set may leave no legal sequence

Arrays = list[np.ndarray]


@dataclass(frozen=True)
class Probabilities(Labelling):
    """All that the network can say. It has no counts, rules or training sentences to show."""

    probabilities: dict[str, float]
    """Of each label at this word, largest first."""

    def _reasons(self) -> list[str]:
        top = list(self.probabilities)[:3]
        shares = (f"P({y}) = {self.probabilities[y]:.3g}" for y in top)
        lines = [f"From the encoder's vectors, the network gives {', '.join(shares)}."]
        if self.label != top[0]:
            lines.append(f"The search chose {self.label}, which is in the best legal sequence.")
        return lines


class EncoderChunker(TaggingChunker):
    """A small network on the encoder, for English. `seed` decides all that training draws.

    With `encoder=False` it reads only each word's spelling.
    """

    def __init__(self, *, encoder: bool = True, seed: int = 0) -> None:
        super().__init__(scheme="iobes")
        require_number("seed", seed, 0)
        require_choice("encoder", encoder, [False, True])
        self.encoder, self.seed = encoder, seed

    @property
    def reads_encoder(self) -> bool:
        return self.encoder

    def _learn(self, sentences: list[Tagged], labels: list[list[str]]) -> None:
        encoder = vectors.encoder() if self.encoder else vectors.SPELLING
        self._fingerprint, self._labels = encoder.fingerprint, Vocabulary.of(labels)
        order = np.random.default_rng(0).permutation(len(sentences))  # the same for any seed
        batches = reading.batches([sentences[i].words for i in order])
        gold = list(map(self._labels.encode, reading.batches([labels[i] for i in order])))
        with reading.for_training(encoder, batches) as rows:
            self._descend(rows, list(map(places_in, batches)), gold)

    def _descend(self, rows: Callable[[int], np.ndarray], places: Arrays, gold: Arrays) -> None:
        """Each pass over the batches adds a row to `history`."""
        random, passes = np.random.default_rng(self.seed), max(PASSES, MIN_STEPS // len(gold))
        shapes = (rows(0).shape[1], WIDTH), (3 * WIDTH, WIDTH), (WIDTH, len(self._labels))
        self._weights = [random.standard_normal(s, np.float32) / sum(s) ** 0.5 for s in shapes]
        adams = [Adam(weights, RATE, passes * len(gold)) for weights in self._weights]

        def dropout(x: np.ndarray) -> np.ndarray:
            return (random.random(x.shape, np.float32) > DROPOUT) / np.float32(1 - DROPOUT)

        for number in progress(range(1, passes + 1), "Training the network"):
            total = 0.0
            for n in random.permutation(len(gold)).tolist():
                loss, slopes = gradients(self._weights, rows(n), places[n], gold[n], dropout)
                total += loss
                for adam, slope in zip(adams, slopes, strict=True):
                    adam.step(slope)
            self.history.append({"iteration": number, "loss": total})

    def _logprobs(self, sentences: list[Tagged]) -> Arrays:
        """For each sentence, log P by word and label."""
        encoder, found = vectors.encoder(self._fingerprint), []
        for batch in reading.batches([sentence.words for sentence in sentences]):
            places = places_in(batch)
            logprobs, *_ = forward(self._weights, reading.recent(encoder, batch), places)
            found += np.split(logprobs, np.flatnonzero(places == 0)[1:])
        return found

    def _label(self, sentences: list[Tagged]) -> list[list[str]]:
        steps, found = transitions([*self._labels.symbols, OUTSIDE]), []
        for scores in self._logprobs(sentences):
            scores[0] += steps[-1, :-1]  # before and after the sentence lies an O
            scores[-1] += steps[:-1, -1]
            found.append(self._labels.decode(best_path(scores, steps[:-1, :-1])))
        return found

    def _justify(self, sentence: Tagged, position: int, facts: dict[str, Any]) -> Probabilities:
        shares = np.exp(self._logprobs([sentence])[0][position])
        ranked = {self._labels[y]: float(shares[y]) for y in np.argsort(-shares, kind="stable")}
        return Probabilities(**facts, probabilities=ranked)

    def _describe(self, limit: int) -> str:
        size, labels = sum(weights.size for weights in self._weights), self._labels.symbols
        opening = f"{size:,} weights, none of which can be read as a rule. They choose among:"
        return "\n".join([opening, *labels[:limit], *and_more(len(labels), limit)])

    def _state(self) -> State:
        learned = {"labels": self._labels.symbols, "weights": self._weights}
        return super()._state() | learned | {"encoder": self._fingerprint}

    def _restore(self, state: State) -> None:
        super()._restore(state)
        self._labels, self._weights = Vocabulary(state["labels"]), state["weights"]
        self._fingerprint = vectors.encoder(state["encoder"]).fingerprint


def forward(
    weights: Arrays, x: np.ndarray, places: np.ndarray, dropout: Callable = np.ones_like
) -> tuple[np.ndarray, ...]:
    """log P by word and label, and then what the way back needs."""
    x = x * dropout(x)
    own = x @ weights[0]
    window = np.hstack([shifted(own, places, 1), own, shifted(own, places, -1)])
    heard = window @ weights[1]
    gate = (heard > 0) * dropout(heard)
    hidden = own + gate * heard
    return log_softmax(hidden @ weights[2], axis=1), x, window, gate, hidden


def gradients(
    weights: Arrays, x: np.ndarray, places: np.ndarray, gold: np.ndarray, dropout: Callable
) -> tuple[float, Arrays]:
    """-Σ log P(gold label), and its gradient for each array of weights, by back-propagation."""
    logprobs, x, window, gate, hidden = forward(weights, x, places, dropout)
    right = np.arange(len(x)), gold
    of_scores = np.exp(logprobs)
    of_scores[right] -= 1
    of_hidden = of_scores @ weights[2].T
    of_heard = of_hidden * gate
    before, here, after = np.hsplit(of_heard @ weights[1].T, 3)
    of_own = of_hidden + shifted(before, places, -1) + here + shifted(after, places, 1)
    return -float(logprobs[right].sum()), [x.T @ of_own, window.T @ of_heard, hidden.T @ of_scores]


def places_in(batch: reading.Batch) -> np.ndarray:
    """Each word's place in its sentence."""
    return np.concatenate([np.arange(len(words)) for words in batch])


def shifted(h: np.ndarray, places: np.ndarray, by: int) -> np.ndarray:
    """For each word, the row of the word `by` places before it in its sentence, or else zeros."""
    return np.roll(h, by, axis=0) * (np.roll(places, by) == places - by)[:, None]


def transitions(labels: list[str]) -> np.ndarray:
    """`[label, next label]` is 0 if that is legal. Among plain labels, such as NOUN, all is."""
    prefixes, types = np.array(list(map(split, labels))).T
    goes_on, continues = np.isin(prefixes, ["B", "I"]), np.isin(prefixes, ["I", "E"])
    is_legal = np.where(goes_on[:, None], continues & (types[:, None] == types), ~continues)
    return np.where(is_legal | any(map(is_plain, labels)), 0.0, ILLEGAL)

"""A linear-chain conditional random field. CRFsuite learns the weights, and we keep them as arrays.

A tag's score at a word is the sum of the weights that the word's features give to that tag.
"""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import accumulate, chain, repeat
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pycrfsuite

from headway.errors import HeadwayError
from headway.progress import bar

Example = tuple[list[list[str]], list[str]]
"""The features of each word in a sentence, and the tag of each."""


@dataclass
class Weights:
    tags: list[str]
    features: dict[str, int]
    """Each feature's row in `states`."""
    states: np.ndarray
    """By feature and tag."""
    transitions: np.ndarray
    """By tag and next tag."""

    def scores(self, sentence: list[list[str]]) -> np.ndarray:
        """By word and tag. Each word needs a feature, but an unseen one counts for nothing."""
        rows = np.fromiter(map(self.features.get, chain(*sentence), repeat(-1)), int)
        weights = self.states.take(rows, axis=0).astype(float)
        weights[rows < 0] = 0
        return np.add.reduceat(weights, [0, *accumulate(map(len, sentence[:-1]))])


def train(examples: Iterable[Example], l2: float, iterations: int) -> Weights:
    """Maximise the likelihood of the tags by L-BFGS, the one method that does not shuffle."""
    trainer = _Trainer("lbfgs", {"c2": l2, "max_iterations": iterations})
    features: dict[str, int] = {}
    tags: dict[str, int] = {}
    for words, answers in examples:
        trainer.append([_numbered(word, features) for word in words], _numbered(answers, tags))
    try:
        with TemporaryDirectory() as folder, bar("Training the tagger", iterations) as done:
            trainer.step = done.update
            learned = _learned(trainer, Path(folder, "tagger"))
    except (OSError, RuntimeError) as error:
        raise HeadwayError(
            f"cannot train the tagger, which needs room in the temporary folder ({error}): "
            "make room there, or set TMPDIR to another"
        ) from error
    states = _table(learned.state_features, len(features), len(tags))
    return Weights(list(tags), features, states, _table(learned.transitions, len(tags), len(tags)))


class _Trainer(pycrfsuite.Trainer):
    """Reports to a progress bar instead of printing."""

    step: Callable[[], object]

    def message(self, message: str) -> None:
        if message.startswith("***** Iteration"):
            self.step()


def _learned(trainer: _Trainer, path: Path) -> Any:
    """CRFsuite hands its weights over only through files."""
    trainer.train(os.fsencode(path))
    with path.open("r+b") as file:
        model = file.read()
        file.write(bytes(2**16))  # CRFsuite ignores a failed write, then crashes on the cut file
    path.unlink()
    with pycrfsuite.Tagger().open_inmemory(model) as trained:
        return trained.info()


def _numbered(names: list[str], numbers: dict[str, int]) -> list[str]:
    """CRFsuite sees only numbers, since it reads its weights back from a dump of plain text."""
    return [str(numbers.setdefault(name, len(numbers))) for name in names]


def _table(weights: dict[tuple[str, str], float], height: int, width: int) -> np.ndarray:
    table = np.zeros((height, width), np.float32)
    for (row, column), weight in weights.items():
        table[int(row), int(column)] = weight
    return table

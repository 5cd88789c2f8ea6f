"""The encoder's vectors as models read them: a sentence at a time, or in batches for training."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from hashlib import blake2s
from tempfile import TemporaryFile, gettempdir
from typing import Protocol

import numpy as np
from threadpoolctl import threadpool_limits

from headway.errors import HeadwayError, require
from headway.progress import progress
from headway.tagging.features import shape
from headway.words import canonical

LAYERS = (1, 3, 5)  # the ones that we read: the low know the spelling, and the high the context
STEP = 1 / 32  # training keeps each number as a whole multiple of this, in one byte

Layers = tuple[int, ...]
Sentences = Sequence[Sequence[str]]


class Encoder(Hashable, Protocol):
    @property
    def fingerprint(self) -> str:
        """What tells this encoder from another."""

    def vectors(self, sentences: Sentences, layers: Layers) -> np.ndarray:
        """A row for each word of each sentence."""


class Spelling:
    """An encoder that has read nothing. Each clue in a word's spelling sets a place in its vector.

    Saved models depend on these very clues and places.
    """

    fingerprint, WIDTH = "spelling", 1024

    def vectors(self, sentences: Sentences, layers: Layers) -> np.ndarray:
        words = [word for sentence in sentences for word in sentence]
        found = np.zeros((len(words), self.WIDTH), np.float32)
        for row, word in zip(found, words, strict=True):
            lower = word.lower()
            clues = [*[lower] * 4, *[shape(word)] * 2, *(lower[-n:] for n in (1, 2, 2, 3, 3, 4))]
            for number, clue in enumerate(clues):
                key = int.from_bytes(blake2s(f"{number} {clue}".encode(errors="replace")).digest())
                row[key // 2 % self.WIDTH] = 3 if key % 2 else -3
        return found


SPELLING = Spelling()


def encoder(fingerprint: str | None = None) -> Encoder:
    """The pretrained encoder. A trained model gives the fingerprint of the one that it read."""
    if fingerprint == SPELLING.fingerprint:
        return SPELLING
    from headway.tagging import pretrained  # its libraries load only if they are needed

    try:
        found = pretrained.encoder()
    except HeadwayError as error:
        raise HeadwayError(f"the encoder could not be had: {error}") from error
    other = "this model was trained with another encoder: name its folder in HEADWAY_ENCODER"
    require(fingerprint in (None, found.fingerprint), other)
    return found


def rows(encoder: Encoder, sentences: Sentences, layers: Layers = LAYERS) -> np.ndarray:
    """Each word's vector, then what the encoder cannot see, which is capitals, and a constant."""
    spelt = [list(map(canonical, words)) for words in sentences]
    flags = [
        [word[:1].isupper() and i == 0, word[:1].isupper() and i > 0, word.isupper(), True]
        for words in spelt
        for i, word in enumerate(words)
    ]
    return np.hstack([encoder.vectors(spelt, layers), 3 * np.array(flags, np.float32)])


@lru_cache(maxsize=8)
def recent(encoder: Encoder, words: tuple[str, ...], layers: Layers = LAYERS) -> np.ndarray:
    """One sentence's rows. A parser asks for them several times."""
    return rows(encoder, [words], layers)


@contextmanager
def training_rows(
    encoder: Encoder, batches: Sequence[Sentences], layers: Layers = LAYERS
) -> Iterator[Callable[[int], np.ndarray]]:
    """A function from a batch's number to its rows.

    They are too slow to work out at each pass, and too many to keep in memory, so they wait in a
    file. Inside the `with`, NumPy uses one core, or its sums would depend on the number of cores.
    """
    places = []
    try:
        with threadpool_limits(1), TemporaryFile() as file:
            for batch in progress(batches, "Reading with the encoder"):
                places.append(file.tell())
                steps = np.rint(rows(encoder, batch, layers) / STEP)
                np.save(file, steps.clip(-127, 127).astype(np.int8))

            def read(number: int) -> np.ndarray:
                file.seek(places[number])
                return np.load(file) * np.float32(STEP)

            yield read
    except OSError as error:
        raise HeadwayError(f"cannot train in {gettempdir()}: {error.strerror}") from error

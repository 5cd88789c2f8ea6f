"""Reading with the encoder is slow, so a team's `EncoderChunker`s share what it has read."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from contextvars import ContextVar
from functools import cache, lru_cache

import numpy as np

from headway.tagging import vectors
from headway.tagging.vectors import Encoder

BATCH = 12  # sentences in one step of training
RECENT = 8  # batches whose rows are kept after chunking

Batch = tuple[tuple[str, ...], ...]
Rows = AbstractContextManager[Callable[[int], np.ndarray]]

_READER: ContextVar[Callable[..., Rows]] = ContextVar("reader", default=vectors.training_rows)


def batches(sentences: Sequence[Sequence[str]]) -> tuple[Batch, ...]:
    starts = range(0, len(sentences), BATCH)
    return tuple(tuple(map(tuple, sentences[start : start + BATCH])) for start in starts)


@lru_cache(maxsize=RECENT)
def recent(encoder: Encoder, batch: Batch) -> np.ndarray:
    return vectors.rows(encoder, batch)


def for_training(encoder: Encoder, batches: tuple[Batch, ...]) -> Rows:
    """As `vectors.training_rows`."""
    return _READER.get()(encoder, batches)


@contextmanager
def only_once() -> Iterator[None]:
    """Inside this, the rows of a training set stay open for the next chunker that wants them."""
    with ExitStack() as files:

        @cache
        def kept_open(encoder: Encoder, batches: tuple[Batch, ...]) -> Rows:
            return nullcontext(files.enter_context(vectors.training_rows(encoder, batches)))

        files.callback(_READER.reset, _READER.set(kept_open))
        yield

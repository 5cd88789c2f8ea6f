"""The same work for each of many sentences, on several cores or a cluster."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from math import ceil
from typing import TypeVar

from headway.errors import require_number
from headway.progress import bar

S = TypeVar("S")
T = TypeVar("T")

BATCH = 500
"""The most sentences that are sent to another process with one copy of the model."""


def map_sentences(work: Callable[[S], T], sentences: Iterable[S], jobs: int) -> Iterator[T]:
    """Each sentence's result, in order and as soon as it is ready, with a progress bar."""
    require_number("jobs", jobs, 1)
    sentences = list(sentences)
    results = map(work, sentences) if jobs == 1 else _shared(work, sentences, jobs)
    with bar("Parsing", len(sentences)) as done:
        for result in results:
            done.update()
            yield result


def _shared(work: Callable[[S], T], sentences: list[S], jobs: int) -> Iterator[T]:
    """Threads share one copy of the model, and the kernels release Python's lock.

    If the caller has told joblib to use other processes, or a cluster, the model has to travel.
    """
    from joblib.parallel import Parallel, delayed, get_active_backend  # slow to load

    backend, _ = get_active_backend(prefer="threads")
    travels = not getattr(backend, "supports_sharedmem", False)
    size = max(1, min(BATCH, ceil(len(sentences) / jobs))) if travels else 1
    batches = (sentences[start : start + size] for start in range(0, len(sentences), size))
    run = Parallel(jobs, prefer="threads", return_as="generator", batch_size=1)
    return chain.from_iterable(run(map(delayed(partial(_batch, work)), batches)))


def _batch(work: Callable[[S], T], sentences: list[S]) -> list[T]:
    return list(map(work, sentences))

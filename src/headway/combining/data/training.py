"""Training a team, and making its tuning data, on any number of cores.

The rule: a member is never asked about a sentence that it learned from. So a part of the training
data is held out, and answered by copies trained on the rest. With n folds, each part has its turn.

Each run of one learner is a task of its own, and both its model and its answers go to the cache.
Work that is interrupted therefore resumes, and only the answers need stay in memory.
"""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, pairwise
from typing import Any

import numpy as np
from joblib import Parallel, delayed

from headway.chunking.sentences import Tagged, Tokens, each, labelled, tagged
from headway.chunks import Chunked
from headway.combining.data.adapters import NLTKChunker, ParserChunker
from headway.combining.data.members import (
    Members,
    encoders_of,
    is_cacheable,
    named,
    proposals,
    trained_copy,
)
from headway.combining.data.outputs import Outputs, Split, Tuning
from headway.combining.data.predictions import numbered
from headway.errors import require, require_few, require_number
from headway.progress import notice, progress
from headway.storage.cache import cached
from headway.trees.tree import from_same_corpus


def tuning_data(
    members: Members,
    sentences: Iterable[Tokens],
    *,
    held_out: float = 0.1,
    folds: int | None = None,
    jobs: int = 1,
) -> Tuning:
    """The members' outputs for the last `held_out` of the sentences, or with `folds` for all."""
    require_split(held_out, folds)
    team, data = named(members), examples(sentences)
    parts = list(pairwise(_cuts(len(data), held_out, folds)))
    for name, member in team.items():
        if isinstance(member, NLTKChunker) and member.learned_elsewhere:
            notice(f"{name} is trained already. If it has seen the tuning data, pass its class.")
    asked = [tagged(sentence) for sentence in data[parts[0][0] :]]
    rounds = [(data[:i] + data[j:], list(map(tagged, data[i:j]))) for i, j in parts]
    rows = _answers(team, rounds, jobs, "Making tuning data")
    tuning = Split(Outputs.of(asked, rows), data[parts[0][0] :])
    tuning.data, tuning.how = data, {"held_out": held_out, "folds": folds}
    return tuning


def predict_cached(
    members: Members, train: Iterable[Tokens], sentences: Iterable[Tokens], *, jobs: int = 1
) -> Outputs:
    """What each member, trained on `train`, says of other sentences. It is worked out only once."""
    asked = each(tagged, sentences)
    rows = _answers(named(members), [(examples(train), asked)], jobs, "Training and chunking")
    return Outputs.of(asked, rows)


def trained_team(team: dict[str, Any], data: list[Chunked], jobs: int) -> dict[str, Any]:
    """A trained copy of each member."""
    tasks = [(member, data) for member in team.values()]
    return dict(zip(team, _run(trained_copy, tasks, jobs, "Training the team"), strict=True))


def examples(sentences: Iterable[Tokens]) -> list[Chunked]:
    """The sentences in IOB2. One that is so already is not copied, which saves memory."""

    def example(given: Any) -> Chunked:
        sentence, chunk_tags = labelled(given)
        clean = sentence.chunked(chunk_tags)
        is_clean = type(given) is Chunked and given == clean
        return given if is_clean else from_same_corpus(clean, given)

    data = [sentence for sentence in each(example, sentences) if sentence]
    require(data, "there are no sentences to train on")
    require_few("chunk tags", (tag for sentence in data for tag in sentence.chunk_tags))
    return data


def require_split(held_out: float, folds: int | None) -> None:
    require_number("held_out", held_out, 0, whole=False)
    require(0 < held_out < 1, f"held_out is a share between 0 and 1, not {held_out!r}")
    if folds is not None:
        require_number("folds", folds, 2)


def _cuts(size: int, held_out: float, folds: int | None) -> list[int]:
    """Where the parts to hold out begin and end."""
    least = folds or 2
    require(size >= least, f"tuning data takes at least {least} training sentences, not {size}")
    if folds:
        return [size * fold // folds for fold in range(folds + 1)]
    return [min(max(int(round(size * (1 - held_out), 6)), 1), size - 1), size]


def _answers(
    team: dict[str, Any], rounds: list[tuple[list[Chunked], list[Tagged]]], jobs: int, doing: str
) -> dict[str, list[str]]:
    """Each member's tags for every round's sentences, after training on that round's data."""
    tasks = [(member, name, *data) for name, member in team.items() for data in rounds]
    rows, n = _run(_answer, tasks, jobs, doing), len(rounds)
    return {name: list(chain(*rows[i * n : (i + 1) * n])) for i, name in enumerate(team)}


def _answer(member: Any, name: str, train: list[Chunked], asked: list[Tagged]) -> list[str]:
    if is_cacheable(member):  # under its class's name, so that every team shares the entry
        inputs = member, type(member).__name__, train, asked, *encoders_of(member)
        tags, codes = cached(_numbered_answers, *inputs)
    else:
        tags, codes = _numbered_answers(member, name, train, asked)
    return np.array(tags, object)[codes].tolist()


def _numbered_answers(
    member: Any, name: str, train: list[Chunked], asked: list[Tagged], *_encoders: str
) -> tuple[list[str], np.ndarray]:
    """A member's chunk tags, and the number of each word's. `_encoders` is for the cache's key."""
    if isinstance(member, ParserChunker):
        member = member.unaware_of(asked)
    said = proposals(name, trained_copy(member, train), asked)
    return numbered(sentence.chunk_tags for sentence in said)


def _run(work: Callable[..., Any], tasks: list[Any], jobs: int, doing: str) -> list[Any]:
    """Each task starts with its member. One that is not ours may not travel, so it runs here."""
    require_number("jobs", jobs, 1)
    for member, *_ in tasks:
        encoders_of(member)  # a missing encoder shows before anyone trains
    with _no_bars_in_new_processes():
        sent = [delayed(work)(*task) for task in tasks if is_cacheable(task[0])]
        cores = max(1, min(jobs, len(sent)))
        done = Parallel(cores, return_as="generator", batch_size=1)(sent)
        results = (next(done) if is_cacheable(task[0]) else work(*task) for task in tasks)
        return [*progress(results, doing, len(tasks)), *done]  # joblib tidies up at its end


@contextmanager
def _no_bars_in_new_processes() -> Iterator[None]:
    """Workers' bars would write over each other. Tqdm reads this only when it is imported."""
    was_set = "TQDM_DISABLE" in os.environ
    os.environ.setdefault("TQDM_DISABLE", "1")
    try:
        yield
    finally:
        if not was_set:
            os.environ.pop("TQDM_DISABLE", None)

"""Does the slow things once, ahead of class: fetching, compiling and training."""

import os
import platform
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from filelock import FileLock

from headway import __version__, workers
from headway.course.materials.models import trained
from headway.errors import require_number
from headway.progress import notice
from headway.storage.environment import cache_folder, is_offline
from headway.storage.fingerprint import fingerprint
from headway.systems import LEARNERS, model_class

MOST_JOBS = 4
JOB_MEMORY = 1_000_000_000  # bytes that a job may need

_ROOM = 50_000_000  # bytes that the cache must have free
_SENTENCE = [("The", "DT"), ("company", "NN"), ("sold", "VBD"), ("it", "PRP"), (".", ".")]


@dataclass
class Report:
    """The state of the set-up. Printing it tells the student."""

    facts: dict[str, str]
    problems: list[str]
    """What keeps the lessons from running at full size or at full speed."""
    failed: list[str] = field(default_factory=list)
    """What was wanted and could not be had. Under `HEADWAY_OFFLINE`, no download is wanted."""

    def __str__(self) -> str:
        width = max(map(len, self.facts))
        lines = [f"{name:{width}}  {fact}" for name, fact in self.facts.items()]
        return "\n".join([*lines, "", *(self.problems or ["Everything is ready."])])


def prepare(jobs: int | None = None) -> Report:
    """Fetch the corpora and the encoder, train what the lessons share, and compile the kernels.

    With `jobs`, that many other processes do the work.
    """
    from headway import corpus, ready

    if jobs is not None:
        require_number("jobs", jobs, 1)
    with ExitStack() as held:
        with suppress(OSError):  # two runs at once share the work, through the cache
            held.enter_context(FileLock(running_file(), blocking=False))
        bank, conll, no_encoder = corpus.treebank(), corpus.conll2000(), ready.encoder_problem()
        steps = [] if _cache_problem() else list(_steps())
        if jobs:
            workers.share(_take, _announced(steps), jobs)
        else:
            for name in _announced(steps):
                _take(name)
    facts = {
        "Headway": f"{__version__}, on Python {platform.python_version()}",
        "Treebank": f"{bank.name}: {len(bank.train):,} training trees",
        "Chunks": f"{conll.name}: {len(conll.train):,} training sentences",
        "Encoder": "missing" if no_encoder else _encoder_name(),
        "Models": f"{len(steps)} prepared",
        "Cache": str(cache_folder()),
    }
    missing = {
        name: f"{name.capitalize()} is missing: {problem}.\n{stand_in} will stand in. Every lesson "
        "runs, but its results are worse. Run `headway prepare` again once that is put right."
        for name, problem, stand_in in [
            ("the treebank", bank.problem, f"The {bank.name}"),
            ("the chunking corpus", conll.problem, f"The {conll.name}"),
            ("the encoder", no_encoder, "Simpler models"),
        ]
        if problem
    }
    report = Report(facts, list(missing.values()), [] if is_offline() else list(missing))
    if problem := _cache_problem():
        report.problems.append(problem)
        report.failed.append("the cache")
    if not report.problems:
        with suppress(OSError):  # in a shared cache, it may be another user's
            _done_file().write_text(fingerprint("headway"))
    return report


def is_done() -> bool:
    """Has `prepare` run to its end on this code, with nothing missing?"""
    with suppress(OSError, ValueError):
        return _done_file().read_text() == fingerprint("headway")
    return False


def running_file() -> Path:
    """It is locked while `prepare` runs."""
    return cache_folder() / "prepare.lock"


def usual_jobs() -> int:
    """One for each core that this process may use, within the memory that a JupyterHub allows."""
    from joblib import cpu_count

    limit = os.environ.get("MEM_LIMIT", "")
    room = int(limit) // JOB_MEMORY - 1 if limit.isdecimal() else MOST_JOBS  # one is the student's
    return max(1, min(cpu_count(), room, MOST_JOBS))


def _steps() -> dict[str, Callable[[], Any]]:
    """All that is too slow for a lesson, in the order in which the course needs it.

    A step that builds on another waits for it in the cache, so something else stands between them.
    """
    from headway import corpus
    from headway.chunking import LSCG, MaxEnt, NestedNP
    from headway.course.materials.ablations import ablated, run_variant
    from headway.course.materials.leaderboard import leaderboard
    from headway.course.materials.learners import best_member, full_team, held_out
    from headway.experiments.variants import VARIANTS
    from headway.ready import english
    from headway.storage import fit_cached
    from headway.systems import untrained

    def learners(*names: str) -> dict[str, Callable[[], Any]]:
        steps: dict[str, Callable[[], Any]] = {}
        for name in names:
            steps[name] = partial(trained, name)
            steps[f"{name}'s held-out answers"] = partial(held_out, name, full=True)
        return steps

    return {
        # Lesson 00
        "model2 for ordinary English": partial(english, "model2"),
        "the parser's inner loops": lambda: model_class("model2")().fit(corpus.pocket().train[:30]),
        "team of three for ordinary English": partial(english, "team of three"),
        # Lessons 01 to 10
        "tagger": partial(trained, "tagger"),
        "the other inner loops": compile_kernels,
        "model2": partial(trained, "model2"),
        "pcfg": partial(trained, "pcfg"),
        "pcfg for ordinary English": partial(english, "pcfg"),
        "annotated pcfg": partial(trained, "annotated pcfg"),
        "model1": partial(trained, "model1"),
        "model1 for ordinary English": partial(english, "model1"),
        "model3": partial(trained, "model3"),
        "model3 for ordinary English": partial(english, "model3"),
        # Lessons 11 to 13b
        **{f"ablation: {name}": partial(run_variant, name) for name in VARIANTS},
        "the parsers' leaderboard": lambda: leaderboard(corpus.treebank().dev),
        "the ablations together": partial(ablated, full=True),
        # Lessons 14 to 27. Their ladder is at full size once the team of ten is.
        **learners("baseline", "igtree", "c50", "ib1ig"),
        "ib1ig for ordinary English": partial(english, "ib1ig"),
        **learners("maxent", "lsommbl", "allis", "aleph", "fst", "lscg", "mdl"),
        "nested cascade": lambda: fit_cached(NestedNP(MaxEnt()), corpus.treebank().train),
        "nested grammar": lambda: fit_cached(NestedNP(LSCG()), corpus.treebank().train),
        "team of ten": full_team,
        # Lessons 28 and 28b. The slowest begins early, so that the cores end together.
        "best parser": partial(trained, "best parser"),
        "span parser": partial(trained, "span parser"),
        **{
            f"best chunker: {m}": partial(best_member, m) for m in untrained("best chunker").members
        },
        "the encoder chunker's held-out answers": partial(held_out, "encoder chunker", full=True),
        "best parser with encoder": partial(trained, "best parser with encoder"),
    }


def _announced(steps: list[str]) -> Iterator[str]:
    for number, name in enumerate(steps, start=1):
        notice(f"Preparing {number} of {len(steps)}: {name}")
        yield name


def _take(step: str) -> None:
    _warm_up(_steps()[step]())


def compile_kernels() -> None:
    """Train and use one small model of each kind, since a model from the cache runs no training."""
    from headway import corpus
    from headway.best import BestParser
    from headway.best.chunking.member import RichMaxEnt
    from headway.chunking import C50
    from headway.parsing import PCFG

    for learner in [*map(model_class, LEARNERS), partial(C50, rules=True), RichMaxEnt]:
        _warm_up(learner().fit(corpus.pocket_chunks().train[:30]))
    for parser in PCFG, BestParser:
        _warm_up(parser().fit(corpus.pocket().train[:30]))


def _warm_up(model: Any) -> None:
    """Use a model as the lessons do, which compiles its kernels."""
    if hasattr(model, "analyse"):
        chart = model.analyse(_SENTENCE).chart
        if hasattr(chart, "posterior") and (best := chart.best()):
            chart.posterior(best)
            chart.ways(best)
    if hasattr(model, "predict"):
        model.predict([_SENTENCE])


def _done_file() -> Path:
    return cache_folder() / "prepare.done"


def _encoder_name() -> str:
    from headway.tagging.pretrained import NAME

    return os.environ.get("HEADWAY_ENCODER") or NAME


def _cache_problem() -> str | None:
    """A full disk still takes an empty file, so write as much as a model would."""
    folder = cache_folder()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryFile(dir=folder) as file:
            file.write(bytes(_ROOM))
    except OSError as error:
        return (
            f"Nothing new can be kept in the cache ({error.strerror}): set HEADWAY_CACHE to a "
            "folder that has room and that you can write to."
        )
    return None

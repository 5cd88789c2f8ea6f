"""The ablations as the lessons meet them: at full size once prepared, and until then on a part.

A kernel keeps to the size that it began with, since `prepare` may end in the middle of a lesson.
"""

from functools import cache
from pathlib import Path

from headway import corpus
from headway.errors import require_choice, require_number
from headway.experiments.study import Study
from headway.experiments.variants import CHANGES, VARIANTS, has_runs, runs_of
from headway.storage import cache_folder

SMALL_TRAIN, SMALL_DEV = 800, 100


def ablated(*names: str, full: bool | None = None, jobs: int = 1) -> Study:
    """Real runs of Model 2 on dev, each with one thing changed. With no names, all of them.

    The names: adjacency, verb, distance, frames, distance and frames, complements, base NPs,
    coordination, punctuation, commas, SG, word pairs, smoothing, tagger, binary trees, adjoined
    trees, seen rules. `full=True` makes the full-size runs if need be, which takes some minutes.
    """
    for name in names:
        require_choice("the ablation's name", name, CHANGES)
    require_number("jobs", jobs, 1)
    bank = corpus.treebank()
    train, gold = list(bank.train), list(bank.dev)
    if full is None:
        full = _were_prepared(cache_folder(), bank.name)
    elif full:
        _were_prepared.cache_clear()  # whoever asks for them wants the full size from now on
    if not full:
        train, gold = train[:SMALL_TRAIN], gold[:SMALL_DEV]
    runs = runs_of(train, gold, jobs)
    return Study(runs, names or CHANGES, train, gold, is_full=full and not bank.is_pocket)


def run_variant(name: str) -> None:
    """Put one of the full-size runs in the cache."""
    bank = corpus.treebank()
    VARIANTS[name].run(bank.train, bank.dev)


@cache
def _were_prepared(folder: Path, corpus_name: str) -> bool:
    """When this kernel first asked."""
    bank = corpus.treebank()
    return has_runs(bank.train, bank.dev)

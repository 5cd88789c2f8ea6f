"""Ablations: Model 2 with one thing changed at a time, each run on the same sentences."""

from typing import Any, NamedTuple

from joblib import Parallel, delayed

from headway.experiments.parser_runs import run, trained
from headway.parsing import Model1, Model2
from headway.parsing.collins.parser import CollinsParser
from headway.progress import progress
from headway.storage.cache import cached, has_result
from headway.trees import Tree

WHOLE = "Model 2"


class Variant(NamedTuple):
    """A change to Model 2."""

    title: str
    meaning: str
    untrained: CollinsParser
    afterwards: dict[str, Any] = {}  # noqa: RUF012
    """Settings that need no training of their own."""

    def trained(self, trees: list[Tree]) -> CollinsParser:
        return trained(self.untrained, trees, self.afterwards)

    def run(self, train: list[Tree], gold: list[Tree]) -> list[str]:
        return run(self.untrained, train, gold, **self.afterwards)


VARIANTS = {
    WHOLE: Variant(WHOLE, "Nothing is changed.", Model2()),
    "adjacency": Variant(
        "No adjacency",
        "A modifier does not know whether it is the first on its side.",
        Model2(adjacency=False),
    ),
    "verb": Variant(
        "No verb feature",
        "A modifier does not know whether a verb lies between it and the head.",
        Model2(verb=False),
    ),
    "distance": Variant(
        "No distance",
        "Neither adjacency nor the verb feature. Frames remain.",
        Model2(adjacency=False, verb=False),
    ),
    "frames": Variant(
        "No frames",
        "Complements are marked, but no head says which it needs. Distance remains.",
        Model2(frames=False),
    ),
    "distance and frames": Variant(
        "No distance, no frames",
        "A modifier knows next to nothing of the modifiers before it.",
        Model2(adjacency=False, verb=False, frames=False),
    ),
    "complements": Variant(
        "No complements (Model 1)", "Neither frames nor the mark -C. This is Model 1.", Model1()
    ),
    "base NPs": Variant(
        "No base NPs", "An NP of plain words is like any other phrase.", Model2(base_nps=False)
    ),
    "coordination": Variant(
        "Coordination as ordinary",
        "A word such as “and” is a modifier like any other, and promises no conjunct.",
        Model2(coordination=False),
    ),
    "punctuation": Variant(
        "Commas as ordinary",
        "Commas and colons stay where the treebank has them, as modifiers like any other.",
        Model2(punctuation="kept"),
    ),
    "commas": Variant(
        "No commas", "The parser never sees commas or colons.", Model2(punctuation="dropped")
    ),
    "SG": Variant(
        "No SG", "A clause with no subject is an S like any other.", Model2(subjectless=False)
    ),
    "word pairs": Variant(
        "No word-to-word counts",
        "A modifier's word is chosen without looking at the head word.",
        Model2(),
        {"bilexical": False},
    ),
    "smoothing": Variant(
        "No smoothing",
        "The most specific level that was ever seen is trusted completely.",
        Model2(),
        {"smoothing": 0},
    ),
    "tagger": Variant(
        "No tagger", "A word that training never saw may take any tag.", Model2(), {"tagger": False}
    ),
    "binary trees": Variant(
        "Binary trees, VP → VP′ PP",
        "Each modifier gets a level of its own, under a new label. The output is made flat.",
        Model2(branching="binary"),
    ),
    "adjoined trees": Variant(
        "Binary trees, VP → VP PP",
        "Each modifier gets a level of its own, under the same label. The output is made flat.",
        Model2(branching="adjoined"),
    ),
    "seen rules": Variant(
        "Only rules seen in training",
        "The search builds only whole rules that some training tree has.",
        Model2(),
        {"seen_rules": True},
    ),
}
CHANGES = [name for name in VARIANTS if name != WHOLE]


Runs = dict[str, list[str]]
"""Each variant's trees for some sentences, in brackets."""


def runs_of(train: list[Tree], gold: list[Tree], jobs: int) -> Runs:
    """Each variant trained on `train` and run on the sentences of `gold`, once on a machine."""
    return cached(_ablations, train, gold, jobs=jobs)


def has_runs(train: list[Tree], gold: list[Tree]) -> bool:
    """Is `runs_of` in the cache?"""
    return has_result(_ablations, train, gold)


def _ablations(train: list[Tree], gold: list[Tree], jobs: int) -> Runs:
    tasks = (delayed(variant.run)(train, gold) for variant in VARIANTS.values())
    done = Parallel(jobs, return_as="generator")(tasks)
    return dict(zip(VARIANTS, progress(done, "Ablations", len(VARIANTS)), strict=True))

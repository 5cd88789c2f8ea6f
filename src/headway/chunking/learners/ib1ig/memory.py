"""IB1-IG's memory (Daelemans and van den Bosch 1992), with TiMBL's rules for k and for ties.

1. Keep every example, and weight each feature by its gain ratio.
2. The distance between two rows is the sum of the weights of the features on which they differ.
3. Every example at one of the k nearest distances has a vote. So k counts distances, not examples.
4. If the vote is tied, add the examples at the next distance. If that is tied too, take whichever
   of the classes first tied is the most frequent in training.

`explain` measures the distance to everything. `classify` gets the same answers from `index.py`.
"""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from headway.chunking.classifier import Classifier, Legend
from headway.chunking.information import gain_ratios
from headway.chunking.learners.explaining import listed
from headway.chunking.learners.ib1ig.index import Index
from headway.chunking.learners.items import Item, Items, leaders, most_frequent, tally
from headway.errors import require
from headway.storage import State

MAX_K = 100
SHOWN = 10  # items that an explanation lists at each distance
BATCH = 2000  # rows searched between chances to interrupt
SORTED_BY = 4  # features by which rows are put in order for the search


@dataclass(frozen=True)
class Ring:
    """Everything that lies at one distance."""

    distance: float
    votes: dict[str, int]
    items: list[Item]
    """The commonest few. The votes count them all."""


@dataclass(frozen=True)
class Neighbourhood:
    """The neighbours of one row, and how they voted."""

    weights: dict[str, float]
    rings: list[Ring]
    """Nearest first: k of them, and one more if their vote was tied."""
    votes: dict[str, int]
    """The vote that decided, or that was left to frequency."""
    tie_break: str | None
    """None, "next distance" or "frequency"."""

    def __str__(self) -> str:
        lines = []
        for ring in self.rings:
            lines.append(f"at distance {ring.distance:.3f}: {listed(ring.votes)}")
            lines += [f"  {item}" for item in ring.items[:3]]
        tie = f" (a tie was settled by {self.tie_break})" if self.tie_break else ""
        return "\n".join([*lines, f"votes: {listed(self.votes)}{tie}"])


class Memory(Classifier):
    """IB1-IG over any symbolic features."""

    def __init__(self, legend: Legend, *, k: int = 1) -> None:
        super().__init__(legend)
        self.k = k

    def fit(self, rows: np.ndarray, classes: np.ndarray) -> Self:
        ratios = gain_ratios(rows, classes)
        items = Items.of(rows, classes, np.argsort(-ratios.round(12), kind="stable"))
        return self.restore({"gain_ratios": ratios, "items": items._asdict()})

    def classify(self, rows: np.ndarray) -> np.ndarray:
        classes = np.empty(len(rows), np.int32)
        heaviest = np.argsort(self._weights)[-SORTED_BY:]
        order = np.lexsort(rows.T[heaviest])  # like rows read the same pages, from the CPU's cache
        for start in range(0, len(rows), BATCH):
            places = order[start : start + BATCH]
            batch = rows[places]
            best = leaders(self._index.votes(batch, self.k))
            tied = np.flatnonzero(best.sum(axis=1) > 1)
            if len(tied):
                wider = leaders(self._index.votes(batch[tied], self.k + 1))
                settled = wider.sum(axis=1) == 1
                best[tied[settled]] = wider[settled]
            classes[places] = most_frequent(best, self._frequencies)
        return classes

    def explain(self, row: np.ndarray, values: list[str]) -> Neighbourhood:
        distances = (self.items.rows != row) @ self._weights
        nearest = np.unique(distances)[: self.k + 1]
        votes, wider = (self._votes(distances <= nearest[:k][-1]) for k in (self.k, self.k + 1))
        if leaders(votes).sum() == 1:
            nearest, tie_break = nearest[: self.k], None
        elif leaders(wider).sum() == 1:
            votes, tie_break = wider, "next distance"
        else:
            tie_break = "frequency"
        rings = [self._ring(distances == distance, distance) for distance in nearest]
        return Neighbourhood(self._named_ratios(), rings, tally(votes, self.legend), tie_break)

    def describe(self, limit: int) -> str:
        ranked = sorted(self._named_ratios().items(), key=lambda pair: -pair[1])
        size = len(self.items.rows)
        lines = [
            f"Weights: {', '.join(f'{name} {ratio:.3f}' for name, ratio in ranked)}",
            f"{self._frequencies.sum():,} examples, as {size:,} items. The commonest:",
            *(f"  {item}" for item in self.items.commonest(np.arange(size), limit, self.legend)),
        ]
        return "\n".join(lines)

    def figures(self) -> dict[str, Any]:
        sizes = {"examples": int(self._frequencies.sum()), "items": len(self.items.rows)}
        return sizes | {"gain_ratios": self._named_ratios()}

    def state(self) -> State:
        return {"gain_ratios": self.gain_ratios, "items": self.items._asdict()}

    def restore(self, state: State) -> Self:
        self.gain_ratios, self.items = state["gain_ratios"], Items(**state["items"]).narrowed()
        shape = len(self.items.classes), len(self.gain_ratios)  # the kernel checks no index
        require(self.items.rows.shape == shape, "its items do not fit their classes and weights")
        self._frequencies = self.items.frequencies()
        self._scale = 2**30 // len(self.gain_ratios)  # no ratio is over 1, so a sum fits 32 bits
        self._weights = np.rint(self.gain_ratios * self._scale).astype(np.int32)
        self._index = Index(self.items, self._weights)
        return self

    def _named_ratios(self) -> dict[str, float]:
        return dict(zip(self.legend.features, self.gain_ratios.tolist(), strict=True))

    def _votes(self, voting: np.ndarray) -> np.ndarray:
        return np.bincount(self.items.classes[voting], self.items.counts[voting])

    def _ring(self, members: np.ndarray, distance: int) -> Ring:
        items = self.items.commonest(np.flatnonzero(members), SHOWN, self.legend)
        return Ring(int(distance) / self._scale, tally(self._votes(members), self.legend), items)

"""The covering loop, and the sets of examples that it works on.

A clause is judged by the uncovered examples of its label that it covers (`new`), and by the
examples of any other label that it covers (`wrong`):

    score  =  new / (new + wrong + PSEUDOCOUNT)

So of two clauses that are equally accurate, the more general one wins.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from headway.chunking.conditions import Condition, GrowthStep
from headway.chunking.learners.aleph.clauses import Clause
from headway.chunking.windows import Feature, Text, around
from headway.progress import progress

PSEUDOCOUNT = 1.5  # added wrong examples, which count most against a clause that covers few

# What the background predicates can ask. Offsets are in reading order.
FEATURES = [*around("word", 2), *around("tag", 2), Feature("chunk", -2), Feature("chunk", -1)]
FEATURES += [Feature("class", offset) for offset in (-1, 0, 1, 2)]
_SORTED_BY = [Feature("tag", -1), Feature("tag", 1), Feature("chunk", -1), Feature("tag", 0)]

Literal = tuple[int, int]
"""A feature's place in `FEATURES`, and the id of its value."""


class Limits(NamedTuple):
    """What a clause must meet to be kept."""

    length: int
    noise: float
    support: int


def as_set(members: np.ndarray) -> np.ndarray:
    """From a Boolean for each example to a bit for each, in blocks of 64."""
    blocks = np.zeros(-(-len(members) // 64), "<u8")
    packed = np.packbits(members, bitorder="little")
    blocks.view(np.uint8)[: len(packed)] = packed
    return blocks


def size(examples: np.ndarray) -> int:
    return int(np.bitwise_count(examples).sum())


def is_in(example: int, examples: np.ndarray) -> bool:
    block, bit = divmod(int(example), 64)
    return bool(examples.item(block) >> bit & 1)


def _covered_by(ranked: np.ndarray, starts: list[list[int]], literal: Literal) -> np.ndarray:
    """A literal's set. Most literals are rare words, so this reads only the examples in it."""
    feature, value = literal
    members = ranked[feature, starts[feature][value] : starts[feature][value + 1]]
    blocks = np.zeros(-(-ranked.shape[1] // 64), np.uint64)
    np.add.at(blocks, members >> 6, np.uint64(1) << (members & 63))  # the block, and the bit
    return blocks


class Examples:
    """The training words. Like ones lie together, so that a clause's examples fill few blocks."""

    def __init__(self, text: Text, step: int) -> None:
        order = np.lexsort([text.values(feature) for feature in _SORTED_BY])
        self.labels, self.everything = text.ids["chunk"][order], as_set(order >= 0)
        self._values = np.stack([text.values(feature)[order] for feature in FEATURES])
        self._vocabularies, self._step = text.vocabularies, step
        # For each feature: the examples in order of its values, and where each value starts.
        ranked = np.stack([np.argsort(values).astype(np.uint32) for values in self._values])
        self._starts = [[0, *np.bincount(values).cumsum().tolist()] for values in self._values]
        self.covered_by = lru_cache(maxsize=450)(partial(_covered_by, ranked, self._starts))
        self.with_label = [as_set(self.labels == y) for y in range(len(text.vocabularies["chunk"]))]

    def __len__(self) -> int:
        return len(self.labels)

    def most_specific(self, seed: int) -> list[Literal]:
        """Every literal that is true of one example: its most specific clause (Muggleton 1995)."""
        return list(enumerate(self._values[:, seed].tolist()))

    def count(self, literal: Literal) -> int:
        feature, value = literal
        return self._starts[feature][value + 1] - self._starts[feature][value]

    def condition(self, literal: Literal) -> Condition:
        column, offset = FEATURES[literal[0]]
        return Condition(column, offset * self._step, self._vocabularies[column][literal[1]])

    def clause(self, label: int, body: list[Literal], **search: Any) -> tuple[Clause, np.ndarray]:
        """A clause with its counts after each literal, and the examples that it gets right."""
        covered, right, growth = self.everything, self.with_label[label], []
        for literal in body:
            covered, right = covered & self.covered_by(literal), right & self.covered_by(literal)
            growth.append(GrowthStep(self.condition(literal), size(covered), size(right)))
        name = self._vocabularies["chunk"][label]
        return Clause(name, tuple(growth), size(covered), size(right), **search), right


def generalise(
    literals: np.ndarray, new: np.ndarray, wrong: np.ndarray, limits: Limits
) -> tuple[list[int], int]:
    """Which of these literals make the best clause within the limits, and how many were tried.

    Of clauses that score the same, the shortest wins. If none will do, the list is empty.
    """
    from headway.chunking.learners.aleph.kernels import best_subset

    shape = 2, limits.length + 1, len(new)
    blocks, places = np.empty(shape, np.uint64), np.empty(shape, np.uint32)
    blocks[:, 0], places[:, 0] = (new, wrong), np.arange(len(new))
    path, best = np.zeros((2, limits.length), np.int64)
    room = blocks, places, np.full(shape[:2], len(new)), path, best
    length, tried = best_subset(
        literals, *room, int(limits.support), float(limits.noise), PSEUDOCOUNT
    )
    return best[:length].tolist(), tried


def best_clause(
    examples: Examples, seed: int, uncovered: np.ndarray, limits: Limits
) -> tuple[Clause, np.ndarray] | None:
    """The best generalisation of one example, and the examples that it gets right."""
    label, bottom = examples.labels[seed], examples.most_specific(seed)
    usable = [literal for literal in bottom if examples.count(literal) >= limits.support]
    if not usable:
        return None
    usable.sort(key=examples.count)  # rarest first, which keeps the search's sets small
    positive = examples.with_label[label]
    new, negative = positive & uncovered, examples.everything ^ positive
    sets = np.stack([examples.covered_by(literal) for literal in usable])
    chosen, tried = generalise(sets, new, negative, limits)
    if not chosen:
        return None
    body, spelled = [usable[k] for k in chosen], tuple(map(examples.condition, bottom))
    return examples.clause(label, body, most_specific=spelled, tried=tried)


def cover(
    examples: Examples, limits: Limits, order: Iterable[int], history: list[dict[str, Any]]
) -> Iterator[Clause]:
    """Clauses, until each example is covered or has been a seed that led to none."""
    uncovered, seeds = examples.everything.copy(), 0
    history.append({"clauses": 0, "seeds": 0, "covered": 0.0})
    for seed in progress(order, "Training Aleph"):
        if not is_in(seed, uncovered):
            continue
        seeds += 1
        if found := best_clause(examples, seed, uncovered, limits):
            clause, right = found
            uncovered &= ~right  # set aside the examples that it gets right
            share = 100 * (len(examples) - size(uncovered)) / len(examples)
            history.append({"clauses": len(history), "seeds": seeds, "covered": share})
            yield clause

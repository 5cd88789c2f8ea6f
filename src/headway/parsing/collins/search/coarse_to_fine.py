"""A quick first pass that tells the lexicalised search which spans and labels are worth its time.

The grammar is Model 1 without its words: a PCFG whose open phrases remember their label, their
head child's, and whether the next modifier is the first on its side.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from math import prod
from typing import NamedTuple

import numpy as np

from headway.parsing.collins.backoff import witten_bell
from headway.trees.labels import TOP, TRACE
from headway.trees.lexicalised import LEFT, RIGHT, Node

CoarseRule = tuple[str, str, int, str]
"""A parent, its head child, a stage (see `coarse_kernel.py`) and the next modifier, or `END`."""

END = ""
_OWN_STATE = 30  # rarer pairs of parent and head share one state for that parent


class Sparse(NamedTuple):
    """A matrix without its zeros. Row i has the entries from `starts[i]` to `starts[i + 1]`."""

    starts: np.ndarray
    columns: np.ndarray
    values: np.ndarray

    @classmethod
    def of(cls, matrix: np.ndarray) -> "Sparse":
        rows, columns = matrix.nonzero()
        starts = rows.searchsorted(range(len(matrix) + 1))
        return cls(starts.astype("u4"), columns.astype("u4"), matrix[rows, columns].astype("f4"))


class CoarseGrammar(NamedTuple):
    """Probabilities by label (the phrases come first, then the tags), stage and state."""

    phrases: int
    parent: np.ndarray
    project: Sparse
    attach_rare: Sparse
    """The rows of `attach` that are mostly zeros, and nothing for the others."""
    root: np.ndarray
    attach: np.ndarray
    """A label's four stages make one row."""
    stop: np.ndarray
    unary_chains: np.ndarray
    """The total probability of all chains of unary rules from any label up to a phrase.

    Zeros fill each row to a length that the processor takes in whole steps.
    """


def count_rules(roots: Iterable[Node]) -> Counter[CoarseRule]:
    """All that the coarse grammar needs to know of a treebank."""
    return Counter(rule for root in roots for rule in _rules(root))


def _rules(root: Node) -> Iterator[CoarseRule]:
    yield TOP, root.category, 0, END
    for phrase in root.phrases():
        parent, head = phrase.category, phrase.head_child.category
        for stage, side in ((0, RIGHT), (2, LEFT)):
            labels = [m.category for m in phrase.modifiers(side) if m.label != TRACE]
            for number, label in enumerate([*labels, END]):
                yield parent, head, stage + (number > 0), label


def coarse_grammar(
    counted: Counter[CoarseRule], phrases: list[str], tags: list[str]
) -> CoarseGrammar:
    """Estimate the grammar. A state's modifiers back off to those of its parent label."""
    number = {label: i for i, label in enumerate([*phrases, *tags, END])}
    number |= {label: i for i, label in enumerate(phrases)}
    root, pairs = np.zeros(len(phrases) + len(tags)), Counter[tuple[str, str]]()
    for (parent, head, stage, _), count in counted.items():
        if parent == TOP:
            root[number[head]] += count
        elif stage == 0:
            pairs[parent, head] += count
    names = {pair: pair if count >= _OWN_STATE else (pair[0], END) for pair, count in pairs.items()}
    states = {name: state for state, name in enumerate(sorted(set(names.values())))}
    parents = np.array([number[parent] for parent, _ in states], np.int64)
    membership = np.eye(len(root))[parents]

    project = np.zeros((len(root), len(states)))
    seen = np.zeros((len(root) + 1, 4, len(states)))
    for (parent, head), count in pairs.items():
        project[number[head], states[names[parent, head]]] = count
    for (parent, head, stage, label), count in counted.items():
        if parent != TOP:
            seen[number[label], stage, states[names[parent, head]]] += count
    project /= project.sum(0) @ membership @ membership.T
    by_side = seen.reshape(len(seen), 2, 2, -1).sum(2).repeat(2, axis=1)
    total, diversity = seen.sum(0), np.maximum((seen > 0).sum(0), 1)
    weight = witten_bell(total, diversity, smoothing=1)
    general = _normalised(by_side @ membership @ membership.T)
    modifiers = weight * _normalised(seen) + (1 - weight) * general

    attach, stop = modifiers[:-1].reshape(len(root), -1), modifiers[-1]
    unary = (project * stop[0] * stop[2]) @ membership
    chains = np.linalg.inv(np.eye(len(root)) - unary)
    chains[chains < 1e-12] = 0  # rounding errors of the inversion
    root = (root + 0.01) / root.sum()
    chains = np.pad(chains[:, : len(phrases)], [(0, 0), (0, -len(phrases) % 32)])
    rare = attach * (7 * (attach > 0).sum(1, keepdims=True) < attach.shape[1])
    sparse, rows = map(Sparse.of, (project, rare)), map(_as_rows, (root, attach, stop, chains))
    return CoarseGrammar(len(phrases), parents.astype("u4"), *sparse, *rows)  # type: ignore[arg-type]


def empty_rows(*shape: int) -> np.ndarray:
    """Single precision, starting on a line of the processor's cache, where it is read faster."""
    room = np.empty(prod(shape) + 16, np.float32)
    return np.ndarray(shape, np.float32, room, offset=-room.__array_interface__["data"][0] % 64)


def _as_rows(array: np.ndarray) -> np.ndarray:
    rows = empty_rows(*array.shape)
    rows[:] = array
    return rows


def _normalised(counts: np.ndarray) -> np.ndarray:
    return counts / np.maximum(counts.sum(0), 1)

"""State merging by minimal divergence inference, or MDI (Thollard, Dupont and de la Higuera 2000).

The prefix tree gives its sample the highest probability, and all else none. Merging two states
generalises, at the price of some KL divergence from the sample. To keep the automaton
deterministic, the states that one symbol would then lead to are merged too, and so on down.

Red states are there to stay, and at first only the root is red. Blue states are their children.

1. Take the busiest blue state.
2. Try it with each red state, oldest first. Keep the first merge for which

       sentences × rise in KL divergence / states saved  <  α

3. If there is none, the blue state turns red. Repeat until no state is blue.
"""

import heapq
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.special import xlogy

from headway.chunking.learners.fst.automaton import Automaton, PrefixTree
from headway.chunking.learners.fst.folding import (
    COUNT,
    FIRST,
    MARKS,
    NEXT,
    NONE,
    SYMBOL,
    TARGET,
    VISITS,
    try_merges,
)

MOST_TRIED = 500  # red states for one blue, so that a tiny α does not take quadratic time


class Move(NamedTuple):
    """What became of one blue state. `red` is the one it merged into, or NONE if it turned red."""

    blue: int
    red: int
    tried: np.ndarray
    """The red states that it was tried with."""
    costs: np.ndarray
    """For each of those: the bits lost, and the states saved."""


class Merger:
    """An automaton in the course of merging. Only states of one kind may merge."""

    def __init__(self, tree: PrefixTree, kinds: np.ndarray, alpha: float) -> None:
        self.graph, self.kinds, self.alpha = _graph(tree), kinds, float(alpha)
        self.red, self.blue = np.zeros((2, len(kinds)), bool)
        self._reds: dict[int, np.ndarray] = {}
        self._waiting: list[tuple[int, int]] = []
        n = np.arange(tree.visits.sum() + 1)
        self._pairs = np.zeros((len(kinds), 2), np.int32)
        self._trail = np.zeros((3 * len(kinds), 3), np.int64)
        self._room = xlogy(n, n) / np.log(2), self._pairs, self._trail
        self._costs = np.zeros((MOST_TRIED, 2))
        self._turn_red(0)

    def moves(self) -> Iterator[Move]:
        """Settle each blue state, and say how."""
        for blue in self._busiest_first():
            reds = self._reds_of_its_kind(blue)
            is_merged, costs = self._merge_with_first_under_alpha(blue, reds)
            if not is_merged:
                self._turn_red(blue)
            tried = reds[: len(costs)]
            yield Move(blue, int(tried[-1]) if is_merged else NONE, tried, costs)

    def automaton(self) -> Automaton:
        """As it stands."""
        arcs, states, seen = [], [0], {0, NONE}
        for state in states:
            for arc in self._arcs(state):
                symbol, count, target = self.graph[arc, [SYMBOL, COUNT, TARGET]].tolist()
                arcs.append((state, symbol, max(target, 0), count))
                if target not in seen:
                    seen.add(target)
                    states.append(target)
        return Automaton(*np.array(sorted(arcs), np.int32).T.copy())

    def _busiest_first(self) -> Iterator[int]:
        """The blue states, including those that turn blue on the way."""
        while self._waiting:
            _, state = heapq.heappop(self._waiting)
            if self.blue[state]:  # if not, this is an older entry, from when it had fewer visits
                self.blue[state] = False
                yield state

    def _reds_of_its_kind(self, state: int) -> np.ndarray:
        return self._reds.get(self.kinds[state], np.zeros(0, np.int32))

    def _merge_with_first_under_alpha(self, blue: int, reds: np.ndarray) -> tuple[bool, np.ndarray]:
        """MDI's test (Thollard et al. 2000): whether a red state took it, and each try's cost."""
        tried, changes = try_merges(self.graph, reds, blue, self.alpha, self._room, self._costs)
        if changes:
            self._follow_merge(int(self._costs[tried - 1, 1]), changes)
        return bool(changes), self._costs[:tried].copy()

    def _arcs(self, state: int) -> Iterator[int]:
        arc = self.graph.item(state, FIRST)
        while arc != NONE:
            yield arc
            arc = self.graph.item(arc, NEXT)

    def _turn_red(self, state: int) -> None:
        self.red[state], kind = True, self.kinds[state]
        if len(reds := self._reds_of_its_kind(state)) < MOST_TRIED:
            self._reds[kind] = np.array([*reds.tolist(), state], np.int32)
        for arc in self._arcs(state):
            self._turn_blue(self.graph.item(arc, TARGET))

    def _turn_blue(self, state: int) -> None:
        if state != NONE:
            self.blue[state] = True
            heapq.heappush(self._waiting, (-self.graph.item(state, VISITS), state))

    def _follow_merge(self, saved: int, changes: int) -> None:
        """Requeue the blue states that gained visits, and find the red states' new children."""
        for state in self._pairs[:saved, 0].tolist():
            if self.blue[state]:
                self._turn_blue(state)
        cells = iter(self._trail[:changes, :2].tolist())
        for row, column in cells:
            if column == VISITS:  # the changes that follow are to this state's arcs
                state = row
            elif column == NEXT:  # an arc moved across, and the next cell links it in
                next(cells)
                if self.red[state]:
                    self._turn_blue(self.graph.item(row, TARGET))


def _graph(tree: PrefixTree) -> np.ndarray:
    """The table that `folding.py` works on. Busy arcs come first, to be found soonest."""
    graph = np.full((len(tree.parent), 7), NONE, np.int64)
    graph[:, VISITS], graph[:, COUNT], graph[:, SYMBOL] = tree.visits, tree.visits, tree.symbol
    graph[tree.parent[1:], TARGET] = tree.parent[1:]
    arcs = np.lexsort((-tree.visits, tree.parent))[1:]
    parents = tree.parent[arcs]
    is_eldest = np.diff(parents, prepend=-1) != 0
    graph[parents[is_eldest], FIRST] = arcs[is_eldest]
    graph[arcs[:-1], NEXT] = np.where(is_eldest[1:], NONE, arcs[1:])
    graph[:, MARKS] = 0
    np.bitwise_or.at(graph[:, MARKS], parents, 1 << graph[arcs, SYMBOL] % 63)
    return graph

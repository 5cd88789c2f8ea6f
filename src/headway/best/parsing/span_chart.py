"""What the span parser's search leaves behind: its tree, and a chart for the widget to open."""

import math
from dataclasses import dataclass

import numpy as np

from headway.parsing.chart import Chart, Item
from headway.trees import Tree
from headway.trees.labels import TOP

Chain = tuple[str, ...]
"""The labels of the phrases over one span, the highest first."""

NO_PHRASE = 0  # the empty chain's place among a parser's labels
EMPTY = "∅"  # and how it is shown
LISTED = 0.01  # a cell lists the labels that are at least this probable


@dataclass(frozen=True)
class Answer:
    """A phrase of the tree, or `EMPTY` over the whole sentence for all spans that are no phrase."""

    label: str
    start: int
    end: int
    logprob: float


@dataclass(eq=False, repr=False)
class SpanChart(Chart):
    """An item's probability is that of its answers for its own span and for every span inside it.

    Its key is its label's place in `labels`, or None for a word's tag.
    """

    words: list[str]
    tags: list[str]
    labels: list[Chain]
    logs: np.ndarray
    """log P(label), by start, end and label."""
    splits: np.ndarray
    gains: np.ndarray
    """What the best phrases inside each span gain over none."""

    def __post_init__(self) -> None:
        nothing = self.logs[..., NO_PHRASE].astype(float)
        within = nothing[::-1].cumsum(0)[::-1].cumsum(1)  # spans that start later and end sooner
        self._inside = self.gains + within - nothing

    def cell(self, start: int, end: int) -> list[Item]:
        logs, best = self.logs[start, end], self._best(start, end)
        listed = {best.key, *np.flatnonzero(logs >= math.log(LISTED)).tolist()}
        items = [self._item(start, end, label) for label in sorted(listed, key=lambda n: -logs[n])]
        return items + [self._tag(start)] * (end - start == 1)

    def children(self, item: Item) -> list[Item]:
        if item.end - item.start == 1:
            return [] if item.key is None else [self._tag(item.start)]
        split = int(self.splits[item.start, item.end])
        return [self._best(item.start, split), self._best(split, item.end)]

    def best(self) -> Item:
        return self._best(0, len(self.words))

    def subtree(self, item: Item) -> Tree:
        trees = self._trees(item)
        return trees[0] if item.finished else Tree(EMPTY, trees)

    def tree(self) -> Tree:
        return Tree(TOP, self._trees(self.best()))

    def events(self) -> list[Answer]:
        """The tree's phrases from the top down, and then all its other answers in one."""
        items = [root := self.best()]
        for item in items:  # the list grows
            items += self.children(item)
        phrases = [Answer(x.label, x.start, x.end, self.own_logprob(x)) for x in items if x.key]
        rest = root.logprob - math.fsum(phrase.logprob for phrase in phrases)
        return [*phrases, Answer(EMPTY, root.start, root.end, rest)]

    def own_logprob(self, item: Item) -> float:
        """What the network says of the item's own label."""
        return float(self.logs[item.start, item.end, item.key])

    def span_posterior(self, start: int, end: int) -> float:
        """The network's probability that the span is a phrase."""
        return -math.expm1(self.logs[start, end, NO_PHRASE])

    def _best(self, start: int, end: int) -> Item:
        """The whole sentence is a phrase, if the parser knows of any."""
        least = int(end - start == len(self.words) and len(self.labels) > 1)
        return self._item(start, end, least + int(self.logs[start, end, least:].argmax()))

    def _item(self, start: int, end: int, label: int) -> Item:
        logprob = float(self._inside[start, end] + self.logs[start, end, label])
        name = "+".join(self.labels[label]) or EMPTY
        return Item(name, start, end, logprob, finished=label != NO_PHRASE, key=label)

    def _tag(self, place: int) -> Item:
        return Item(self.tags[place], place, place + 1, 0.0)

    def _trees(self, root: Item) -> list[Tree]:
        """An item's tree, or its children's if it is no phrase. Recursion could go too deep."""
        waiting = [(root, top := Tree(TOP, []))]
        while waiting:
            item, parent = waiting.pop()
            if item.key is None:
                parent.append(Tree(item.label, [self.words[item.start]]))
                continue
            for label in self.labels[item.key]:
                parent.append(parent := Tree(label, []))
            waiting += [(child, parent) for child in reversed(self.children(item))]
        return list(top)

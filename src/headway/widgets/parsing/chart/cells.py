"""Any parser's chart, cut down to what a view needs at one time: the triangle, or one cell."""

from functools import cached_property, lru_cache

import nltk

from headway.best.parsing.span_chart import SpanChart
from headway.parsing.chart import Chart, Item, best_derivation, spans_in_order, without_head
from headway.parsing.pcfg import CKYChart, Way
from headway.trees import Tree
from headway.trees.labels import penn_category
from headway.widgets.core.base import Data
from headway.widgets.core.formatting import probability
from headway.widgets.core.payloads import arrowed, tree_data
from headway.words import spelt

MAX_WAYS, MAX_NAMED = 4, 3
_KINDS = ("lost", "finished", "unfinished", "pruned")


def as_in_treebank(label: str) -> str:
    """`NP …` for `NPB(dog,NN) … [head NN]`: the labels that Collins adds go with the heads."""
    short = without_head(label)
    return label if short == label else " ".join(map(penn_category, short.split()))


class Cells:
    """A chart as a lesson has chosen to show it. An item's number is its place in its cell."""

    def __init__(self, chart: Chart, *, heads: bool, pruned: bool) -> None:
        self.chart, self._heads, self._pruned = chart, heads, pruned
        self.items = lru_cache(maxsize=16)(self._items)
        self._best, self._links = best_derivation(chart)

    def overview(self) -> Data:
        """Each cell's size and leading label, and the links between the best tree's cells."""
        cells = [self._summary(*span) for span in spans_in_order(self.chart)]
        return {"words": list(map(spelt, self.chart.words)), "cells": cells, "links": self._links}

    def opened(self, start: int, end: int, number: int | None, limit: int) -> Data:
        """A cell's items by kind, and one in full: by default the best tree's, or the first."""
        items = self.items(start, end)
        kinds: dict[str, list[int]] = {kind: [] for kind in _KINDS}
        for i, item in enumerate(items):
            kinds[self._kind(item)].append(i)
        if number is None and not kinds["lost"] and (start, end) in self._best:
            number = self._number(self._best[start, end])
        if number is None:
            number = next((numbers[0] for numbers in kinds.values() if numbers), None)
        groups = [
            {
                "kind": kind,
                "count": len(numbers),
                "items": [
                    self._brief(items[i], i)
                    for place, i in enumerate(numbers)
                    if place < limit or i == number
                ],
            }
            for kind, numbers in kinds.items()
            if numbers
        ]
        return {"groups": groups, "item": None if number is None else self._full(items[number])}

    def scores(self, start: int, end: int) -> list[tuple[str, float]]:
        """Each kept item's short label and log probability, with the best tree's first."""
        kept = [item for item in self.items(start, end) if item.kept]
        kept.sort(key=lambda item: item != self._best.get((start, end)))
        return [(self._short(item), item.logprob) for item in kept]

    def label(self, label: str) -> str:
        """A label as the lesson shows it."""
        return label if self._heads else as_in_treebank(label)

    def _kind(self, item: Item) -> str:
        return "pruned" if not item.kept else "finished" if item.finished else "unfinished"

    def _chart_of(self, item: Item) -> Chart:
        """The chart that can say how an item was built."""
        return self.chart

    def _short(self, item: Item) -> str:
        return without_head(self.label(item.label))

    @cached_property
    def _counted(self) -> CKYChart | None:
        """The chart, if it can count a cell without listing it: no two of its items look alike."""
        if not isinstance(self.chart, CKYChart):
            return None
        labels = self.chart.labels
        return (
            self.chart if self._heads or len(set(map(self.label, labels))) == len(labels) else None
        )

    def _summary(self, start: int, end: int) -> Data:
        """What a cell shows unopened: its leading label, and the others if they are few."""
        if self._counted and (count := self._counted.cell_size(start, end)) > MAX_NAMED:
            leader = self._best.get((start, end)) or self._counted.leader(start, end)
            return self._summary_of(start, end, leader, count, f"+{count - 1:,}")
        kept = [item for item in self.items(start, end) if item.kept]
        likeliest = min(kept, key=lambda item: not item.finished, default=None)
        leader, count = self._best.get((start, end), likeliest), len(kept)
        others = f"+{count - 1:,}" if count > 1 else ""
        if count <= MAX_NAMED and all(item.finished for item in kept):
            others = " ".join(self._short(item) for item in kept if item != leader)
        return self._summary_of(start, end, leader, count, others)

    def _summary_of(
        self, start: int, end: int, leader: Item | None, count: int, others: str
    ) -> Data:
        face = {"span": (start, end), "count": count, "others": others}
        return face | {
            "label": leader and self._short(leader),
            "logprob": leader and leader.logprob,
            "best": (start, end) in self._best,
        }

    def _items(self, start: int, end: int) -> list[Item]:
        """Without their heads many items look alike, so one stands for all that do."""
        items = [item for item in self.chart.cell(start, end) if item.kept or self._pruned]
        if self._heads:
            return items
        alike: dict[tuple[str, bool], Item] = {}
        for item in items:
            look = self._look(item)
            if look not in alike or item == self._best.get((start, end)):
                alike[look] = item
        return sorted(alike.values(), key=lambda item: -item.logprob)

    def _look(self, item: Item) -> tuple[str, bool]:
        return self.label(item.label), item.kept

    def _number(self, item: Item) -> int | None:
        """The place of an item, or else of the one that stands for it."""
        cell = self.items(item.start, item.end)
        if item in cell:
            return cell.index(item)
        alike = (i for i, other in enumerate(cell) if self._look(other) == self._look(item))
        return next(alike, None)

    def _sources(self, item: Item) -> list[Item]:
        """An NP made of just an NPB would seem to be made of itself, once both show as NP."""
        children = sources(self._chart_of(item), item)
        if not self._heads and [self._look(child) for child in children] == [self._look(item)]:
            return self._sources(children[0])
        return children

    def _brief(self, item: Item, number: int | None) -> Data:
        return {
            "number": number,
            "label": self.label(item.label),
            "short": self._short(item),
            "span": (item.start, item.end),
            "probability": probability(item.logprob),
        }

    def _full(self, item: Item) -> Data:
        full = self._brief(item, self._number(item)) | {"kept": item.kept}
        full["children"] = [self._brief(c, self._number(c)) for c in self._sources(item)]
        full["tree"] = tree_data(self._relabelled(self._chart_of(item).subtree(item)))
        if isinstance(self.chart, CKYChart):
            ways, count = self.chart.best_ways(item, MAX_WAYS)
            full |= {"ways": list(map(_way, ways)), "more": count - len(ways)}
        elif isinstance(self.chart, SpanChart) and item.key is not None:
            full |= {"ways": [_answers(self.chart, item)], "more": 0}
        return full

    def _relabelled(self, tree: nltk.Tree | str) -> nltk.Tree | str:
        if not isinstance(tree, nltk.Tree):
            return tree
        label, children = self.label(tree.label()), list(map(self._relabelled, tree))
        below = [child.label() for child in children if isinstance(child, nltk.Tree)]
        is_echo = not self._heads and len(children) == 1 and below == [label]
        return children[0] if is_echo else Tree(label, children)


def sources(chart: Chart, item: Item) -> list[Item]:
    """An item's children, past any unfinished ones that only start or stop a side of a phrase."""
    children = [_unwrapped(chart, child) for child in chart.children(item)]
    if len(children) == 1 and not children[0].finished:
        return sources(chart, children[0]) or children
    return children


def _unwrapped(chart: Chart, item: Item) -> Item:
    while not item.finished and len(below := chart.children(item)) == 1:
        [item] = below
    return item


def _answers(chart: SpanChart, item: Item) -> Data:
    """The network's answers that a span parser's item multiplies."""
    logs, name = [chart.own_logprob(item)], f"{item.label} here"
    if item.end - item.start > 1:
        logs += [child.logprob for child in chart.children(item)]
        name += " × the two parts"
    if item.end - item.start > 2:
        logs.append(item.logprob - sum(logs))
        name += " × no phrase across the split"
    factors = list(map(probability, logs))
    return {"rule": name, "split": None, "factors": factors, "product": probability(item.logprob)}


def _way(way: Way) -> Data:
    factors = [way.rule.logprob, *(child.logprob for child in way.children)]
    return {
        "rule": arrowed(way.rule),
        "split": way.split,
        "factors": list(map(probability, factors)),
        "product": probability(way.logprob),
    }

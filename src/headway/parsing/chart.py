"""A filled chart, as data: what every parser's search leaves behind for inspection."""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any

from headway.drawing.charts import MAX_LISTED, Face, chart_picture
from headway.trees import Tree
from headway.words import spelt


@dataclass(frozen=True)
class Item:
    """The best way that the search found to put a label over `words[start:end]`."""

    label: str
    start: int
    end: int
    logprob: float
    """The natural logarithm of that best way's probability."""
    finished: bool = True
    """False for part of a phrase, which still waits for children."""
    kept: bool = True
    """False if the beam pruned it."""
    key: Any = field(default=None, repr=False)
    """How its chart finds it again."""


class Chart(ABC):
    """One cell of items for each span of `words`. Spans are half-open."""

    words: list[str]

    @abstractmethod
    def cell(self, start: int, end: int) -> list[Item]:
        """The items over a span, most probable first."""

    @abstractmethod
    def children(self, item: Item) -> list[Item]:
        """The one or two items that an item was built from; none for a word's tag."""

    @abstractmethod
    def subtree(self, item: Item) -> Tree:
        """The tree that an item stands for."""

    @abstractmethod
    def best(self) -> Item | None:
        """The item for the best tree of the whole sentence, if the search found one."""

    def cell_size(self, start: int, end: int) -> int:
        """How many items a span has kept."""
        return sum(item.kept for item in self.cell(start, end))

    def leader(self, start: int, end: int) -> Item | None:
        """The best item that a span has kept, which is a finished one if there are any."""
        kept = (item for item in self.cell(start, end) if item.kept)
        return min(kept, key=lambda item: not item.finished, default=None)

    def picture(self) -> str:
        """The triangle with its scores, as SVG. A crowded chart has one item in each cell."""
        best, links = best_derivation(self)
        sizes = {span: self.cell_size(*span) for span in spans_in_order(self)}
        is_small, faces = max(sizes.values(), default=0) <= MAX_LISTED, []
        for span, size in sizes.items():
            items = [leader] if (leader := best.get(span) or self.leader(*span)) else []
            items += [x for x in self.cell(*span) if x.kept and x != leader] if is_small else []
            scores = [(without_head(item.label), item.logprob) for item in items]
            others = f"+{size - 1:,}" * (size > len(items))
            faces.append(Face(span, scores, others, span in best))
        words = list(map(spelt, self.words))
        return chart_picture(words, faces, links).svg("The chart for: " + " ".join(words))


class EmptyChart(Chart):
    """The chart of a sentence that left the search no words."""

    def __init__(self) -> None:
        self.words = []

    def cell(self, start: int, end: int) -> list[Item]:
        return []

    def children(self, item: Item) -> list[Item]:
        return []

    def subtree(self, item: Item) -> Tree:
        raise LookupError("this chart has no items")

    def best(self) -> Item | None:
        return None


def spans_in_order(chart: Chart) -> list[tuple[int, int]]:
    """The spans as CKY fills them: the narrowest first, and from left to right."""
    n = len(chart.words)
    return [(start, start + width) for width in range(1, n + 1) for start in range(n - width + 1)]


def without_head(label: str) -> str:
    """`VP` for `VP(bought,VBD)`, and `VP …` for `VP(bought,VBD) … [head VBD]`."""
    return re.sub(r"(?<=.)\(\S+,\S+\)| \[head .*\]$", "", label)


def best_derivation(chart: Chart) -> tuple[dict[tuple[int, int], Item], list[list[int]]]:
    """The best tree's highest item over each span, and the spans of each parent and its child."""
    highest: dict[tuple[int, int], Item] = {}
    links = []
    items = [root] if (root := chart.best()) else []
    for item in items:  # the list grows, from the top down
        span = item.start, item.end
        if span not in highest or (item.finished and not highest[span].finished):
            highest[span] = item
        children = chart.children(item)
        links += [[*span, c.start, c.end] for c in children if (c.start, c.end) != span]
        items += children
    return highest, links

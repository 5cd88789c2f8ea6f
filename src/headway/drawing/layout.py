"""Where each node of a tree goes, for still pictures and widgets alike.

Words sit side by side on the bottom row, each under its tag, so the sentence reads straight
across. Every subtree gets a strip wide enough for its label and for its children's strips, and a
phrase stands at its depth, midway between its first and last child. So nothing overlaps or crosses.
In a narrow layout the tags and words stand on end, and a long sentence takes a third of the width.
"""

from dataclasses import dataclass, field
from typing import Any, Literal

import nltk

from headway.drawing.glossary import PHRASES
from headway.drawing.text import text_width
from headway.words import spelt

ROW, LOW_ROW, WORD_ROW, GAP = 36, 29, 20, 10
UPRIGHT = 15
"""The width of a tag or word that stands on end."""
FONT_SIZES = {"phrase": 14, "tag": 12, "word": 14}


@dataclass
class Node:
    """A label over `leaves[start:end]`, centred at `x` with its baseline at `y`."""

    label: str
    kind: Literal["phrase", "tag", "word"]
    parent: int | None
    depth: int
    children: list[int] = field(default_factory=list)
    start: int = 0
    end: int = 0
    x: float = 0
    y: float = 0
    upright: bool = False
    """Does it stand on end, hanging down from `y`?"""

    @property
    def width(self) -> float:
        """The length of the label."""
        return text_width(self.label, FONT_SIZES[self.kind])

    @property
    def room(self) -> float:
        """The width of the narrowest strip that holds it."""
        return UPRIGHT if self.upright else self.width + GAP

    @property
    def bottom(self) -> float:
        """How far down it reaches."""
        return self.y + (self.width if self.upright else 6)


def layout(tree: nltk.Tree, *, narrow: bool = False, raw: bool = False) -> list[Node]:
    """The nodes, parents first and left to right, each with its place. `raw` keeps `-LRB-`."""
    nodes = _flatten(tree)
    for node in nodes:
        node.upright = narrow and node.kind != "phrase"
        node.label = spelt(node.label) if node.kind == "word" and not raw else node.label
    _place_across(nodes)
    _place_down(nodes)
    return nodes


def extent(nodes: list[Node]) -> tuple[int, int]:
    """The width and height of a tree that has been laid out."""
    return round(max(n.x + n.room / 2 for n in nodes)), round(max(n.bottom for n in nodes))


def branches(nodes: list[Node]) -> list[str]:
    """For each node, the SVG path from its parent: one row aslant, then straight down."""
    paths, row = [], _row_height(nodes)
    for node in nodes:
        parent = None if node.parent is None else nodes[node.parent]
        if parent is None or parent.kind == "tag":
            paths.append("")
            continue
        bend, top = parent.y + row - 14, node.y - (3 if node.upright else 14)
        drop = f"V{top:.0f}" if top > bend else ""
        paths.append(f"M{parent.x:.0f} {parent.y + 5:.0f}L{node.x:.0f} {bend:.0f}{drop}")
    return paths


def _flatten(tree: nltk.Tree) -> list[Node]:
    nodes: list[Node] = []
    waiting: list[tuple[Any, int | None, int]] = [(tree, None, 0)]
    leaves = 0
    while waiting:  # a loop, since deep trees would exhaust the stack
        part, parent, depth = waiting.pop()
        if _is_tagged_word(part):
            part = nltk.Tree(part[1], [part[0]])
        if parent is not None:
            nodes[parent].children.append(len(nodes))
        if isinstance(part, nltk.Tree):
            waiting += [(child, len(nodes), depth + 1) for child in reversed(part)]
            label = str(part.label())
            is_tag = len(part) == 1 and isinstance(part[0], str) and label not in PHRASES
            nodes.append(Node(label, "tag" if is_tag else "phrase", parent, depth))
        else:
            nodes.append(Node(str(part), "word", parent, depth))
        nodes[-1].start = leaves
        leaves += nodes[-1].kind == "word"
        nodes[-1].end = leaves
    for node in reversed(nodes):
        if node.children:
            node.end = nodes[node.children[-1]].end
    return nodes


def _is_tagged_word(part: object) -> bool:
    """NLTK's chunk trees have (word, tag) pairs for leaves."""
    return isinstance(part, tuple) and len(part) == 2


def _place_across(nodes: list[Node]) -> None:
    strips, lefts = [0.0] * len(nodes), [0.0] * len(nodes)
    for i, node in reversed(list(enumerate(nodes))):
        strips[i] = max(node.room, sum(strips[child] for child in node.children))
    for i, node in enumerate(nodes):
        left = lefts[i] + (strips[i] - sum(strips[child] for child in node.children)) / 2
        for child in node.children:
            lefts[child] = left
            left += strips[child]
    for i, node in reversed(list(enumerate(nodes))):
        half = node.room / 2
        below = [nodes[child].x for child in node.children] or [lefts[i]]
        middle = (below[0] + below[-1]) / 2
        node.x = round(min(max(middle, lefts[i] + half), lefts[i] + strips[i] - half))


def _place_down(nodes: list[Node]) -> None:
    row, tags = _row_height(nodes), [node for node in nodes if node.kind == "tag"]
    tag_line = 12 + _rows(nodes) * row - 8 * any(node.upright for node in nodes)
    tag_height = max((tag.width + 5 if tag.upright else WORD_ROW for tag in tags), default=0)
    lines = {"tag": tag_line, "word": round(tag_line + tag_height)}
    for node in nodes:
        node.y = lines.get(node.kind, 12 + node.depth * row)


def _rows(nodes: list[Node]) -> int:
    return max((node.depth + 1 for node in nodes if node.kind == "phrase"), default=0)


def _row_height(nodes: list[Node]) -> int:
    return ROW if _rows(nodes) <= 8 else LOW_ROW

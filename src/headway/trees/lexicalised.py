"""Lexicalised trees, in which every phrase carries the word and tag of its head."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import nltk

from headway.trees.gaps import TRACE_WORD
from headway.trees.heads import HeadRules
from headway.trees.labels import BASE_NP, TRACE, category
from headway.trees.tree import Tree, is_tag
from headway.words import canonical

LEFT, RIGHT = "left", "right"


@dataclass(slots=True, eq=False)
class Node:
    """A phrase, a tagged word or a trace, over `words[start:end]`."""

    label: str
    word: str
    tag: str
    position: int
    """Where the head word stands in the sentence."""
    start: int
    end: int
    contains_verb: bool
    """A verb inside a base NP ("the *falling* price") does not count."""
    children: Sequence["Node"] = ()
    head: int = 0
    """The head child's place among the children."""

    @classmethod
    def token(cls, word: str, tag: str, position: int) -> "Node":
        """A tagged word. A trace stands just before `position`, and covers nothing."""
        end = position + (tag != TRACE)
        return cls(tag, word, tag, position, position, end, tag.startswith("VB"))

    @classmethod
    def phrase(cls, label: str, children: Sequence["Node"], head: int) -> "Node":
        """A phrase, which inherits its word and tag from `children[head]`."""
        verb = label != BASE_NP and any(child.contains_verb for child in children)
        heir, start, end = children[head], children[0].start, children[-1].end
        return cls(label, heir.word, heir.tag, heir.position, start, end, verb, children, head)

    @property
    def category(self) -> str:
        """A phrase's label without its marks, or the whole of a tag."""
        return category(self.label) if self.children else self.label

    @property
    def head_child(self) -> "Node":
        return self.children[self.head]

    def modifiers(self, side: str) -> Sequence["Node"]:
        """The children on one side of the head, from the head outwards."""
        return self.children[: self.head][::-1] if side == LEFT else self.children[self.head + 1 :]

    def with_modifier(self, side: str, modifier: "Node") -> "Node":
        """This phrase with one more child, at its left or right edge."""
        if side == LEFT:
            return Node.phrase(self.label, [modifier, *self.children], self.head + 1)
        return Node.phrase(self.label, [*self.children, modifier], self.head)

    def trace(self, side: str) -> "Node":
        """A trace that stands just to the left or right of this node."""
        return Node.token(TRACE_WORD, TRACE, self.start if side == LEFT else self.end)

    def phrases(self) -> Iterator["Node"]:
        """This phrase and all those inside it, each before its children."""
        waiting = [self]
        while waiting:
            if (node := waiting.pop()).children:
                yield node
                waiting += reversed(node.children)

    def tree(self, heads: bool = False) -> Tree:
        """An ordinary tree, with labels such as `VP(bought,VBD)` if `heads` is set."""
        if not self.children:
            return Tree(self.label, [self.word])
        tree = Tree(str(self) if heads else self.label, [])
        for child in self.children:
            tree.append(child.tree(heads))
        return tree

    def __str__(self) -> str:
        return TRACE if self.label == TRACE else f"{self.label}({self.word},{self.tag})"

    def __repr__(self) -> str:
        return f"<{self} over {self.start}-{self.end}>"


def words_of(node: Node) -> list[Node]:
    """The tagged words of a tree, without its traces."""
    words, waiting = [], [node]
    while waiting:
        if (node := waiting.pop()).children:
            waiting += reversed(node.children)
        elif node.label != TRACE:
            words.append(node)
    return words


def lexicalise(tree: nltk.Tree, rules: HeadRules, start: int = 0) -> Node:
    """Pass each head word up the tree, as far as it stays the head. Collins (2003), section 2.2."""
    if is_tag(tree):
        return Node.token(canonical(tree[0]), tree.label(), start)
    children = []
    for child in tree:
        children.append(lexicalise(child, rules, start))
        start = children[-1].end
    return Node.phrase(tree.label(), children, rules.head(tree))

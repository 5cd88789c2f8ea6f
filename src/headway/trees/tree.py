"""NLTK's tree, able to draw itself, and the few things that every layer asks of one."""

from typing import TypeVar

import nltk

from headway.drawing import tree_svg
from headway.drawing.glossary import FUNCTIONS, PHRASES
from headway.errors import HeadwayError, LimitError, require
from headway.trees.labels import NULL, TOP, category, function_tags
from headway.words import escape_brackets

S = TypeVar("S")

MAX_DEPTH = 300
ROOT_LABELS = ("", TOP, "ROOT", "VROOT")
CHARNIAK_ROOT = "S1"  # which lower in a tree may be an ordinary label


class _TaggedWords(list[tuple[str, str]]):
    __slots__ = ("corpus",)


def from_same_corpus(made: S, source: object) -> S:
    """Mark a sentence with the corpus of the one that it was made from, for `Model.trained_on`."""
    if corpus := getattr(source, "corpus", ""):
        made.corpus = corpus  # type: ignore[attr-defined]
    return made


class Tree(nltk.Tree):
    """An `nltk.Tree` that shows as a picture in a notebook, and equals any with its content."""

    # Slots spare each node a dictionary, which would be most of a treebank's memory.
    __slots__ = ("_label", "corpus")

    def __eq__(self, other: object) -> bool:
        pairs = [(self, other)]
        for a, b in pairs:  # a loop, since deep trees would exhaust the stack
            if isinstance(a, nltk.Tree) and isinstance(b, nltk.Tree):
                if a.label() != b.label() or len(a) != len(b):
                    return False
                pairs.extend(zip(a, b, strict=True))
            elif isinstance(a, nltk.Tree) or isinstance(b, nltk.Tree) or a != b:
                return False
        return True

    def pos(self) -> list[tuple[str, str]]:
        """Each word with its tag."""
        pairs = super().pos()
        return from_same_corpus(_TaggedWords(pairs), self) if hasattr(self, "corpus") else pairs

    def _repr_svg_(self) -> str:
        return tree_svg(self)


def is_tag(node: nltk.Tree) -> bool:
    """Is this a part of speech over its word, rather than a phrase?"""
    # NLTK's own indexing is slow, and every transform asks this of every node.
    return len(node) == 1 and not isinstance(list.__getitem__(node, 0), nltk.Tree)


def category_of(node: nltk.Tree) -> str:
    """A phrase's category, or the whole of a tag. `(NP-SBJ we)` is a phrase with no tag inside."""
    label, name = node.label(), category(node.label())
    if name == label or not is_tag(node):
        return name
    return name if name in PHRASES and function_tags(label) <= FUNCTIONS.keys() else label


def rooted(tree: nltk.Tree) -> Tree:
    """The tree under one `TOP`, in place of whatever roots it has, as in `( (ROOT (S ...)))`."""
    return Tree(TOP, _under_roots(tree, is_outermost=True))


def _under_roots(node: nltk.Tree | str, is_outermost: bool = False) -> list[nltk.Tree | str]:
    if not isinstance(node, nltk.Tree) or is_tag(node):
        return [node]
    is_charniaks = node.label() == CHARNIAK_ROOT and (is_outermost or len(node) == 1)
    if is_charniaks or node.label() in ROOT_LABELS:
        return [phrase for child in node for phrase in _under_roots(child)]
    return [node]


def plain(tree: nltk.Tree) -> Tree:
    """A copy without function tags, indices, null elements, or the phrases that these empty."""
    if is_tag(tree):
        return Tree(tree.label(), [] if tree.label() == NULL else list(tree))
    children = []
    for child in tree:
        if not isinstance(child, nltk.Tree):
            children.append(child)
        elif kept := plain(child):
            children.append(kept)
    return from_same_corpus(Tree(category(tree.label()), children), tree)


def bare(tree: nltk.Tree) -> Tree:
    """A user's tree, checked, as a `plain` copy under `TOP`."""
    check_tree(tree)
    return plain(rooted(tree))


def check_tree(tree: object, tagged: bool = True) -> None:
    """Refuse what is not a treebank tree: too deep or, if `tagged`, with a word that has no tag."""
    if not isinstance(tree, nltk.Tree):
        raise HeadwayError(f"expected a tree, not {tree!r:.40}")
    nodes: list[tuple[nltk.Tree, int]] = [(tree, 1)]
    for node, depth in nodes:
        if depth > MAX_DEPTH:
            raise LimitError(f"the tree is nested more than {MAX_DEPTH} deep, which is the limit")
        for child in node:
            if isinstance(child, nltk.Tree):
                nodes.append((child, depth + 1))
            elif (tagged and len(node) > 1) or not isinstance(child, str):
                require(False, f"the word {child!r} under {node.label()} has no tag of its own")


def one_line(tree: nltk.Tree) -> str:
    """The tree in brackets, written so that `nltk.Tree.fromstring` reads it back."""
    parts = [escape_brackets(str(tree.label()))]
    for child in tree:
        parts.append(one_line(child) if isinstance(child, nltk.Tree) else escape_brackets(child))
    text = " ".join(parts)
    return f"({text} )" if text.endswith("\\") else f"({text})"  # NLTK takes \) for an escape

"""Punctuation: the models ignore quotes and full stops, and see commas only between siblings.

Collins (2003), section 4.3.
"""

from collections.abc import Collection, Sequence

import nltk

from headway.trees.labels import NULL, TOP, TRACE
from headway.trees.rewriting import rewrite
from headway.trees.tree import Tree, is_tag

IGNORED = frozenset({"``", "''", "."})
SEPARATORS = frozenset({",", ":"})


def drop_tags(tree: nltk.Tree, tags: Collection[str]) -> Tree:
    """Remove the tokens that have these tags, and the phrases that they leave empty."""

    def drop(phrase: Tree) -> None:
        phrase[:] = [child for child in phrase if child.label() not in tags]

    return rewrite(tree, drop)


def raise_separators(tree: nltk.Tree) -> Tree:
    """Lift each comma and colon until it stands between two siblings, or falls off the top."""

    def lift(phrase: Tree) -> None:
        children = []
        for child in phrase:
            if is_tag(child):
                children.append(child)
            else:
                before, child[:], after = _split_edges(child)
                children += [*before, child, *after] if child else before
        phrase[:] = children

    raised = rewrite(tree, lift)
    _, raised[:], _ = _split_edges(raised)
    return raised


def _split_edges(phrase: Tree) -> tuple[list[Tree], list[Tree], list[Tree]]:
    """The separators before a phrase's first word, its middle, and those after its last word."""
    worded = [i for i, child in enumerate(phrase) if child.label() not in (*SEPARATORS, TRACE)]
    first, last = (worded[0], worded[-1]) if worded else (len(phrase), len(phrase))
    before, middle, after = [], [], []  # type: list[Tree], list[Tree], list[Tree]
    for i, child in enumerate(phrase):
        outside = child.label() in SEPARATORS and not first < i < last
        (middle if not outside else before if i < first else after).append(child)
    return before, middle, after


def restore_tokens(tree: Tree, tagged: Sequence[tuple[str, str]], kept: Sequence[int]) -> Tree:
    """Give a tree over the tokens at the places `kept` all of its sentence's tokens.

    A missing token joins the smallest phrase that holds both its neighbours. At either end of
    the sentence it joins the largest phrase.
    """
    places = iter(kept)
    done = kept[0] if kept else len(tagged)

    def tokens(start: int, end: int) -> list[Tree]:
        return [Tree(tag, [word]) for word, tag in tagged[start:end]]

    def restore(node: Tree) -> tuple[list[Tree], Tree]:
        """The missing tokens just before a node, and the node with those inside it."""
        nonlocal done
        if node.label() == NULL:
            return [], node
        if is_tag(node):
            start, done = done, next(places) + 1
            word, tag = tagged[done - 1]
            return tokens(start, done - 1) if start < done - 1 else [], Tree(tag, [word])
        before: list[Tree] = []
        children: list[Tree] = []
        start = done
        for child in node:
            is_first = done == start
            missing, child = restore(child)
            (before if is_first else children).extend(missing)
            children.append(child)
        return before, Tree(node.label(), children)

    opening = tokens(0, done)
    _, top = restore(tree)
    if not kept:
        return Tree(TOP, [Tree("FRAG", opening)])
    largest = top[0] if len(top) == 1 and not is_tag(top[0]) else top
    largest[:] = [*opening, *largest, *tokens(done, len(tagged))]
    return top

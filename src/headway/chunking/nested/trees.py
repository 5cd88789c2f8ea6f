"""Trees that have no phrases but NPs."""

from collections.abc import Iterable, Iterator

import nltk

from headway.chunking.grammars.bracketed import Bracketed, Phrase
from headway.trees import Span, Tree
from headway.trees.labels import TOP
from headway.trees.tree import bare, is_tag

NP = "NP"


def noun_phrases(tree: nltk.Tree) -> Tree:
    """A treebank tree with only its NPs and its tagged words: the third task's right answer."""
    return Tree(TOP, _within(bare(tree)))


def _within(phrase: Tree) -> list[Tree]:
    children = []
    for child in phrase:
        if is_tag(child):
            children.append(child)
        else:
            children += [Tree(NP, _within(child))] if child.label() == NP else _within(child)
    return children


def tree_of(words: list[str], tags: list[str], spans: Iterable[Span]) -> Tree:
    """The tree that has these phrases, of which no two cross."""
    return _with_words(Bracketed(tags, list(spans)).tree(), iter(words))


def _with_words(phrase: Phrase, words: Iterator[str]) -> Tree:
    children = [
        Tree(child, [next(words)]) if isinstance(child, str) else _with_words(child, words)
        for child in phrase.children
    ]
    return Tree(phrase.label or TOP, children)

"""Trees that leave out some tags or all, such as `(S (NP the dog) (VP barked))`.

`(VP barked)` has the shape of a tag over its word, so only its label says that it is a phrase.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence

import nltk

from headway.drawing.glossary import PHRASES, SCHOOL, TAGS
from headway.trees.labels import category
from headway.trees.tree import Tree, is_tag

NO_TAG = "?"

_PUNCTUATION = re.compile(r"[,.:;?!`'\"“”‘’…–—-]+")


def with_tags(*sides: Sequence[nltk.Tree], typed: bool = False) -> list[list[nltk.Tree]]:
    """Lists of trees, with `NO_TAG` or a full stop's tag over each word that has none.

    In some treebanks NP or PP is a tag. So unless the trees were `typed`, a label over one word is
    a phrase only if some list gives a sign that it leaves tags out.
    """
    nodes = [list(_nodes(side)) for side in sides]
    over_words = [{node.label() for node in side if is_tag(node)} for side in nodes]
    over_more = {node.label() for side in nodes for node in side if not is_tag(node)}
    phrases = {*PHRASES, *map(category, over_more)} - {*TAGS, *SCHOOL, "X"}

    def leaves_tags_out(side: list[nltk.Tree], labels: set[str]) -> bool:
        tags = {label for label in labels if category(label) not in phrases}
        if tags != labels and (typed or tags <= {*TAGS, *SCHOOL}):
            return True
        return any(len(node) > 1 and str in map(type, node) for node in side)

    if any(map(leaves_tags_out, nodes, over_words)):
        return [[_tagged(tree, phrases) for tree in side] for side in sides]
    return list(map(list, sides))


def _nodes(trees: Iterable[nltk.Tree]) -> Iterator[nltk.Tree]:
    nodes = list(trees)
    for node in nodes:
        yield node
        if not is_tag(node):
            nodes += [child for child in node if isinstance(child, nltk.Tree)]


def _tagged(node: nltk.Tree | str, phrases: Collection[str]) -> nltk.Tree:
    if isinstance(node, str):
        return Tree("." if _PUNCTUATION.fullmatch(node) else NO_TAG, [node])
    if is_tag(node) and category(node.label()) not in phrases:
        return node
    return Tree(node.label(), [_tagged(child, phrases) for child in node])

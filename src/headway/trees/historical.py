"""The conventions of the Penn historical corpora, in those of the Penn Treebank.

`(ID ...)`, `(CODE ...)` and `(METADATA ...)` are notes, not words. A null element stands straight
under its phrase, as in `(NP *T*-1)`, with no `-NONE-` to say what it is.
"""

import re

from headway.trees.labels import NULL
from headway.trees.tree import Tree, is_tag

_NOTES = ("ID", "CODE", "METADATA")
_NULL = re.compile(
    r"\*(?:T|ICH|EXP|RNR|PPA|NOT|U|\?|PRO|pro|con|exp|arb)\*(?:-\d+)?|\*(?:\w+\*)?-\d+"
)
_MAY_BE_EMPTY = re.compile(r"NP-(?:SBJ|OB\w*)\b.*|W[A-Z]+P(?:-.*)?")
SIGNS = re.compile(rf"\((?:{'|'.join(_NOTES)})\s|\((?!{NULL})[^\s()]+\s+(?:\*|0\s*\))")
"""What a text must hold, if `as_penn` is to change any of its trees."""


def as_penn(tree: Tree) -> Tree:
    """A copy without the notes, and with `-NONE-` over each null element."""
    has_id = len(tree) > 1 and isinstance(tree[-1], Tree) and tree[-1].label() == "ID"
    return _converted(tree, has_id)


def _converted(node: Tree, has_id: bool) -> Tree:
    if is_tag(node) and node.label() != NULL and _is_null(node.label(), node[0], has_id):
        return Tree(node.label(), [Tree(NULL, list(node))])
    children = []
    for child in node:
        if not isinstance(child, Tree):
            children.append(child)
        elif not _is_note(child, has_id) and ((copy := _converted(child, has_id)) or not child):
            children.append(copy)
    return Tree(node.label(), children)


def _is_note(node: Tree, has_id: bool) -> bool:
    is_markup = node.label() == "CODE" and is_tag(node) and node[0].startswith(("<", "{"))
    return is_markup or (has_id and node.label() in _NOTES)


def _is_null(label: str, word: str, has_id: bool) -> bool:
    """`0` and `*` may also be a number and a symbol."""
    if word in ("0", "*"):
        is_word = label.startswith(("NUM", "CD", "SYM")) or not label[:1].isalpha()
        return not is_word if has_id else bool(_MAY_BE_EMPTY.fullmatch(label))
    return bool(_NULL.fullmatch(word))

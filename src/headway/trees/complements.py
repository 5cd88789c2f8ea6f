"""Complements, which a head demands, against adjuncts, which it merely allows.

The treebank does not mark them, so they are worked out from labels and function tags.
"""

from functools import cache

import nltk

from headway.trees.heads import HeadRules, is_coordinated
from headway.trees.labels import (
    COMPLEMENT,
    GAP,
    NULL,
    SUBJECTLESS,
    TRACE,
    category,
    function_tags,
    has_gap,
    penn_category,
    recategorise,
    unprepared,
)
from headway.trees.rewriting import rewrite
from headway.trees.tree import Tree, category_of, is_tag

COMPLEMENTS_UNDER = {"S": {"NP", "SBAR", "S"}, "VP": {"NP", "SBAR", "S", "VP"}, "SBAR": {"S"}}
ADJUNCT_TAGS = {"ADV", "VOC", "BNF", "DIR", "EXT", "LOC", "MNR", "TMP", "CLR", "PRP"}


def complements(phrase: nltk.Tree, rules: HeadRules) -> list[int]:
    """The places of the complements: Collins (2003), section 3.2.1, as Bikel (2004) refines it."""
    parent, head = penn_category(phrase.label()), rules.head(phrase)
    if is_coordinated(phrase, head) or unprepared(category_of(phrase[head])) == parent:
        return []  # the children are conjuncts, with or without a word such as "and"
    if parent == "PP":
        return [i for i in range(head + 1, len(phrase)) if _may_be_object(phrase[i])][:1]
    return [
        place
        for place, child in enumerate(phrase)
        if penn_category(child.label()) in COMPLEMENTS_UNDER.get(parent, ())
        and not function_tags(child.label()) & ADJUNCT_TAGS
    ]


def _may_be_object(node: nltk.Tree) -> bool:
    return node.label() == TRACE or not (is_tag(node) or category(node.label()) == "PRN")


def mark_complements(tree: nltk.Tree, rules: HeadRules) -> Tree:
    """Put `-C` on each complement, in place of all function tags and indices."""

    def mark(phrase: Tree) -> None:
        places = complements(phrase, rules)
        for place, child in enumerate(phrase):
            if not is_tag(child):
                child.set_label(_stripped(child.label(), COMPLEMENT * (place in places)))

    return rewrite(tree, mark)


def strip_function_tags(tree: nltk.Tree) -> Tree:
    """Remove function tags and indices, as Model 1 does."""
    return rewrite(tree, lambda phrase: phrase.set_label(_stripped(phrase.label())))


def _stripped(label: str, mark: str = "") -> str:
    return category(label) + mark + GAP * has_gap(label)


def mark_subjectless(tree: nltk.Tree, rules: HeadRules) -> Tree:
    """Relabel as SG a clause with an empty subject, such as "to leave" in "I want to leave".

    Collins (2003), section 4.4.
    """

    def mark(phrase: Tree) -> None:
        if category(phrase.label()) != "S":
            return
        head = rules.head(phrase)
        subjects = [child for child in phrase if "SBJ" in function_tags(child.label())]
        before = [phrase[i] for i in complements(phrase, rules) if i < head]
        is_verbal = category_of(phrase[head]) == "VP"
        if is_verbal and subjects and all(map(is_empty, subjects + before)):
            phrase.set_label(recategorise(phrase.label(), SUBJECTLESS))

    return rewrite(tree, mark)


@cache
def unmarked(label: str) -> str:
    """Undo `mark_complements` and `mark_subjectless` on a label: `S+gap` for `SG-C+gap`."""
    return _stripped(recategorise(label, "S") if category(label) == SUBJECTLESS else label)


def is_empty(node: nltk.Tree) -> bool:
    """Does a node hold nothing but null elements?"""
    return node.label() == NULL if is_tag(node) else all(map(is_empty, node))

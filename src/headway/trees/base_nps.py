"""Base NPs: noun phrases with no noun phrase inside, which get a label and a model of their own.

Collins (2003), section 4.1.
"""

import nltk

from headway.trees.heads import HeadRules, is_coordinated
from headway.trees.labels import BASE_NP, category, penn_category, recategorise, unprepared
from headway.trees.rewriting import rewrite
from headway.trees.tree import Tree, category_of, is_tag


def mark_base_nps(tree: nltk.Tree, rules: HeadRules) -> Tree:
    """Relabel each base NP as NPB, under an NP unless it heads one or sits inside an NPB."""

    def mark(phrase: Tree) -> None:
        if category(phrase.label()) == "NP" and not any(map(_is_full_np, phrase)):
            phrase.set_label(recategorise(phrase.label(), BASE_NP))
            return
        for place, child in enumerate(phrase):
            if category(child.label()) == BASE_NP and not _heads_plain_np(phrase, place, rules):
                phrase[place] = Tree(recategorise(child.label(), "NP"), [Tree(BASE_NP, child)])

    return rewrite(tree, mark)


def _is_full_np(node: Tree) -> bool:
    """Is this an NP, and not a possessive such as "the firm 's"?"""
    is_np = penn_category(node.label()) == "NP" and not is_tag(node)
    return is_np and node[-1].label() != "POS"


def _heads_plain_np(phrase: Tree, place: int, rules: HeadRules) -> bool:
    is_head = category(phrase.label()) == "NP" and rules.head(phrase) == place
    return is_head and not is_coordinated(phrase, place)


def raise_final_clauses(tree: nltk.Tree) -> Tree:
    """Move a clause that ends an NPB ("a plan *to sell*") up, to be the NPB's right sibling."""

    def lift(phrase: Tree) -> None:
        for place, child in reversed(list(enumerate(phrase))):
            is_base = category(child.label()) == BASE_NP
            if is_base and len(child) > 1 and category_of(child[-1]) in ("S", "SBAR"):
                phrase.insert(place + 1, child.pop())

    return rewrite(tree, lift)


def lower_final_clauses(tree: nltk.Tree) -> Tree:
    """Undo `raise_final_clauses`. Relative clauses never were inside the NPB, and stay out."""

    def lower(phrase: Tree) -> None:
        is_np = len(phrase) > 1 and category(phrase.label()) == "NP"
        if is_np and category(phrase[0].label()) == BASE_NP and _completes_noun(phrase[1]):
            phrase[0].append(phrase.pop(1))

    return rewrite(tree, lower)


def _completes_noun(node: Tree) -> bool:
    """Is this a clause like those in "a plan *to sell*" and "the fact *that it sold*"?"""
    if category_of(node) == "SBAR":
        return node[0] == Tree("IN", ["that"])
    return unprepared(category_of(node)) == "S"


def unmark_base_nps(tree: nltk.Tree) -> Tree:
    """Undo `mark_base_nps`."""

    def unmark(phrase: Tree) -> None:
        is_np = category(phrase.label()) == "NP"
        if is_np and len(phrase) == 1 and category(phrase[0].label()) == BASE_NP:
            phrase[:] = phrase[0]
        for child in phrase:
            if category(child.label()) == BASE_NP:
                child.set_label(recategorise(child.label(), "NP"))

    return rewrite(tree, unmark)

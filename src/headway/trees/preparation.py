"""From a treebank tree to the one that Collins' models generate, and back.

The steps and their order are those that Bikel (2004) found in Collins' program.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import nltk

from headway.trees.base_nps import (
    lower_final_clauses,
    mark_base_nps,
    raise_final_clauses,
    unmark_base_nps,
)
from headway.trees.branching import branch, flatten
from headway.trees.complements import (
    mark_complements,
    mark_subjectless,
    strip_function_tags,
    unmarked,
)
from headway.trees.gaps import mark_gaps, remove_gaps, restore_traces
from headway.trees.heads import HeadRules
from headway.trees.labels import NULL, TOP
from headway.trees.lexicalised import Node, lexicalise
from headway.trees.punctuation import (
    IGNORED,
    SEPARATORS,
    drop_tags,
    raise_separators,
)
from headway.trees.tree import Tree, check_tree, rooted

TreeTransform = Callable[[Tree], Tree]


@dataclass(frozen=True, kw_only=True)
class Preparation:
    """Which steps to take. `punctuation` is `raised`, `kept` in place, or `dropped`."""

    rules: HeadRules = field(default_factory=HeadRules)
    base_nps: bool = True
    gaps: bool = False
    subjectless: bool = True
    punctuation: str = "raised"
    complements: bool = False
    branching: str = "flat"

    def steps(self) -> dict[str, TreeTransform]:
        """The steps that are switched on, by name and in order."""
        rules, dropped = self.rules, self._dropped_tags()
        steps: list[tuple[bool, str, TreeTransform]] = [
            (True, "drop punctuation", lambda tree: drop_tags(tree, dropped)),
            (self.base_nps, "mark base NPs", lambda tree: mark_base_nps(tree, rules)),
            (self.base_nps, "raise final clauses", raise_final_clauses),
            (self.gaps, "mark gaps", mark_gaps),
            (self.subjectless, "mark SG", lambda tree: mark_subjectless(tree, rules)),
            (True, "drop null elements", lambda tree: drop_tags(tree, {NULL})),
            (self.punctuation == "raised", "raise commas", raise_separators),
            (self.complements, "mark complements", lambda tree: mark_complements(tree, rules)),
            (not self.complements, "strip function tags", strip_function_tags),
        ]
        return {name: step for wanted, name, step in steps if wanted}

    def apply(self, tree: nltk.Tree) -> Node | None:
        """The prepared and lexicalised tree, without TOP. None if it has no word left."""
        check_tree(tree)
        top = rooted(tree)
        for step in self.steps().values():
            top = step(top)
        if not top:
            return None
        root = top[0] if len(top) == 1 else Tree("FRAG", top)
        return branch(lexicalise(root, self.rules), self.branching)

    def kept(self, tags: Sequence[str]) -> list[int]:
        """The places of the tokens that `apply` keeps, given all of a sentence's tags."""
        dropped = self._dropped_tags()
        places = [i for i, tag in enumerate(tags) if tag not in dropped]
        if self.punctuation != "raised":
            return places
        words = [i for i in places if tags[i] not in SEPARATORS]
        return [i for i in places if words and words[0] <= i <= words[-1]]

    def undo(self, root: Node | None, traces: bool = False) -> Tree:
        """Plain Penn labels under TOP. `restore_tokens` then brings back what was dropped."""
        tree = Tree(TOP, [_unmarked_tree(flatten(root, self.branching))] if root else [])
        if self.gaps:
            tree = restore_traces(tree) if traces else remove_gaps(tree)
        return unmark_base_nps(lower_final_clauses(tree))

    def _dropped_tags(self) -> frozenset[str]:
        return IGNORED | SEPARATORS if self.punctuation == "dropped" else IGNORED


def _unmarked_tree(node: Node) -> Tree:
    if not node.children:
        return node.tree()
    return Tree(unmarked(node.label), list(map(_unmarked_tree, node.children)))

"""Dependency scores: which word modifies which, and how. Collins (2003), section 7.1.

Brackets punish one wrong attachment several times over, and do not say what kind of mistake it
was. Here each word has exactly one dependency, which is right or wrong. Punctuation has none.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

import nltk

from headway import drawing
from headway.errors import HeadwayError, require
from headway.scoring.alignment import align
from headway.scoring.score import Counts, LabelTally, Score, each_pair
from headway.trees import Tree, plain
from headway.trees.dependencies import Relation, attachments, root_relation
from headway.trees.labels import BASE_NP, NULL, PUNCTUATION, TOP, is_complement
from headway.trees.lexicalised import Node
from headway.trees.preparation import Preparation
from headway.trees.tree import check_tree, is_tag

_PREPARATION = Preparation(punctuation="dropped", subjectless=False, complements=True)


@dataclass(frozen=True)
class ScoredDependency:
    """Two words, counted without punctuation. The sentence's head depends on None."""

    modifier: int
    head: int | None
    relation: Relation
    group: str = field(compare=False)


@dataclass(frozen=True, repr=False)
class DependencyScore(Score[Counts]):
    """`by_label` has the relations, and `by_group` the kinds of attachment."""

    by_group: dict[str, Counts]

    def table(self) -> "drawing.Table":
        """The groups. `label_table` has the relations one by one."""
        return Score(self.matched, self.gold, self.guessed, self.sentences, self.by_group).table()

    def _details(self) -> dict[str, Any]:
        return {"by_group": {name: counts.as_dict() for name, counts in self.by_group.items()}}


def dependencies(gold: Iterable[nltk.Tree], guess: Iterable[nltk.Tree | None]) -> DependencyScore:
    """Score a parser's trees. The gold function tags say which right guesses are complements."""
    sentences, relations, groups = [], LabelTally(), LabelTally()
    for right, guessed in each_pair(gold, guess, _both):
        offered = set(guessed)
        matched = [dependency for dependency in right if dependency in offered]
        lists = matched, right, [*matched, *offered.difference(matched)]
        relations.add(*([str(d.relation) for d in found] for found in lists))
        groups.add(*([d.group for d in found] for found in lists))
        sentences.append(Counts(*map(len, lists)))
    return DependencyScore(*relations.totals(), sentences, relations.counts(), groups.counts())


def dependencies_in(tree: nltk.Tree) -> list[ScoredDependency]:
    """One dependency for each word of a tree, in the order of the words."""
    root = _PREPARATION.apply(tree)
    return sorted(_read_off(root), key=lambda d: d.modifier) if root else []


def _read_off(root: Node) -> Iterator[ScoredDependency]:
    yield ScoredDependency(root.position, None, root_relation(root), "sentence heads")
    for phrase, modifier, relation in attachments(root):
        group = _group(phrase, modifier)
        yield ScoredDependency(modifier.position, phrase.position, relation, group)


def _group(phrase: Node, modifier: Node) -> str:
    if phrase.label == BASE_NP:
        return "base NPs"
    after_cc = [child.end for child in phrase.children[1:] if child.label == "CC"]
    if after_cc and (
        modifier.start in after_cc or modifier.label in ("CC", phrase.head_child.label)
    ):
        return "coordination"
    if modifier.children and is_complement(modifier.label):
        return "complements"
    return "PP attachment" if modifier.label == "PP" else "adjuncts"


def _both(
    gold: nltk.Tree, guess: nltk.Tree | None
) -> tuple[list[ScoredDependency], list[ScoredDependency]]:
    return dependencies_in(gold), dependencies_in(with_gold_punctuation(gold, guess))


def with_gold_punctuation(gold: nltk.Tree, guess: nltk.Tree | None) -> Tree:
    """A copy of the guess in which just those words are punctuation that are so in gold."""
    guess = Tree(TOP, []) if guess is None else guess
    check_tree(gold)
    check_tree(guess)
    right, copy = plain(gold).pos(), Tree.convert(guess)
    require(right, "the gold tree has no words")
    if tokens := list(copy.subtrees(lambda node: is_tag(node) and node.label() != NULL)):
        _require_same_tokens([word for word, _ in right], [token[0] for token in tokens])
        for token, (_, tag) in zip(tokens, right, strict=True):
            if tag in PUNCTUATION or token.label() in PUNCTUATION:
                token.set_label(tag)
    return copy


def _require_same_tokens(gold: list[str], guess: list[str]) -> None:
    """A word in pieces has no one head, and words that are joined have no head each."""
    positions = align(gold, guess)
    if list(positions) != list(range(len(gold) + 1)):
        pairs = enumerate(positions[1 : len(gold)])
        i = next((i for i, end in pairs if end != i + 1), min(len(gold), len(guess)) - 1)
        raise HeadwayError(
            f"the guess splits or joins word {i + 1}, {gold[i]!r}. Dependencies and traces need "
            "gold's tokens: give those to the parser, or score brackets with scoring.trees"
        )

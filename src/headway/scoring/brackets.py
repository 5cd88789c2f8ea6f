"""Labelled bracket scores, as EVALB gives them with the settings of Collins (2003), section 6.

A bracket is a phrase's label and the words that it covers. The root, null elements, function tags
and punctuation are left out, and PRT counts as ADVP. A gold bracket matches at most one guess.

EVALB drops a sentence whose parse failed or whose punctuation was mistagged. Here every sentence
counts: a failed parse has no brackets, and the gold tags say what is punctuation. Trees that
agree in having no brackets, as a one-word sentence may, score 100.

The guess may cut the sentence into other tokens. Its brackets are then laid over the gold words,
so that what there is to find is the same for every parser.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from math import ceil, floor
from typing import Any, NamedTuple

import nltk

from headway import drawing
from headway.errors import require
from headway.scoring.alignment import align
from headway.scoring.score import Counts, LabelTally, Score, each_pair, percent
from headway.trees import Span, Tree, plain, spans
from headway.trees.labels import PUNCTUATION, TOP
from headway.trees.tree import check_tree, rooted
from headway.trees.untagged import NO_TAG, with_tags


class _Bracket(NamedTuple):
    """A label over the gold words that are scored. An edge inside a word ends in .5."""

    label: str
    start: float
    end: float


@dataclass(frozen=True)
class Comparison:
    """One sentence's brackets, sorted by their fate.

    Each is a phrase just as `trees.spans(trees.plain(tree))` gives it: with its own label, and
    with positions that count every word of its own tree, punctuation included.
    """

    matched: list[Span]
    """The guess's phrases that are right."""
    found: list[Span]
    """The gold phrase that each of those matches. The two may differ in punctuation."""
    missing: list[Span]
    """The gold phrases that the guess lacks."""
    extra: list[Span]
    """The guess's phrases that are wrong."""
    crossing: list[Span]
    """The extra phrases that overlap a gold one, with neither inside the other."""
    scored: list[int]
    """The positions of the gold words that are not punctuation."""
    mistagged: list[int]
    """The positions, among those, of words whose part of speech is wrong."""
    failed: bool
    retokenised: bool
    """Does the guess cut the sentence into other tokens than gold does?"""
    ignored: list[Span]
    """The guess's phrases over the pieces of one gold word, where gold has no such phrase."""


@dataclass(frozen=True)
class TreeCounts(Counts):
    """One sentence's line in EVALB's report."""

    crossing: int
    words: int
    tags: int
    """How many of the words have the right part of speech."""
    failed: bool
    retokenised: bool

    @property
    def _if_empty(self) -> float:
        return 100.0 * (not self.failed)

    @property
    def exact(self) -> bool:
        """Are the guess's brackets just the gold ones?"""
        return not self.failed and self.matched == self.gold == self.guessed


class TreeScore(Score[TreeCounts]):
    """A parser's score."""

    @property
    def _if_empty(self) -> float:
        return 100.0 * (not self.failed)

    @property
    def exact_match(self) -> float:
        """The percentage of sentences with every bracket right."""
        return percent(sum(s.exact for s in self.sentences), len(self.sentences))

    @property
    def crossing(self) -> float:
        """The mean number of crossing brackets in a sentence."""
        return sum(s.crossing for s in self.sentences) / len(self.sentences)

    @property
    def no_crossing(self) -> float:
        """The percentage of sentences that were parsed with no crossing bracket."""
        clean = sum(not s.crossing and not s.failed for s in self.sentences)
        return percent(clean, len(self.sentences))

    @property
    def tagging_accuracy(self) -> float:
        """The percentage of words, punctuation aside, with the right part of speech."""
        return percent(sum(s.tags for s in self.sentences), sum(s.words for s in self.sentences))

    @property
    def failed(self) -> int:
        """How many sentences got no parse."""
        return sum(s.failed for s in self.sentences)

    @property
    def retokenised(self) -> int:
        """How many sentences the parser cut into other tokens than gold does."""
        return sum(s.retokenised for s in self.sentences)

    def table(self) -> "drawing.Table":
        """The summary. `label_table` has the labels one by one."""
        figures = {
            "Precision": self.precision,
            "Recall": self.recall,
            "F": self.f,
            "Exact match": self.exact_match,
            "Crossing brackets a sentence": self.crossing,
            "No crossing": self.no_crossing,
            "Tagging accuracy": self.tagging_accuracy,
        }
        rows = [[name, f"{value:.2f}"] for name, value in figures.items()]
        rows.append(["Failed parses", str(self.failed)])
        if self.retokenised:
            rows.append(["Sentences with other tokens", str(self.retokenised)])
        return drawing.Table(["Measure", "Score"], rows, caption=self._caption())

    def _details(self) -> dict[str, Any]:
        names = ("exact_match", "crossing", "no_crossing", "tagging_accuracy", "failed")
        return {name: getattr(self, name) for name in (*names, "retokenised")}

    def _caption(self) -> str:
        return f"Labelled brackets in {super()._caption()}"


def trees(gold: Iterable[nltk.Tree], guess: Iterable[nltk.Tree | None]) -> TreeScore:
    """Score a parser's trees. A failed parse is None, or a tree with no words."""
    sentences, labels = [], LabelTally()
    golds, guesses = zip(*each_pair(gold, guess, _checked), strict=True)
    for c in map(_compare, *with_tags(golds, guesses)):
        right, guessed = c.found + c.missing, c.matched + c.extra
        labels.add(*([_label(span) for span in group] for group in (c.matched, right, guessed)))
        brackets = len(c.matched), len(right), len(guessed), len(c.crossing)
        words = len(c.scored), len(c.scored) - len(c.mistagged)
        sentences.append(TreeCounts(*brackets, *words, c.failed, c.retokenised))
    return TreeScore.of(sentences, labels)


def compare(gold: nltk.Tree, guess: nltk.Tree | None) -> Comparison:
    """Which of one sentence's brackets are matched, missing and extra."""
    [gold], [guess] = with_tags(*([tree] for tree in _checked(gold, guess)))
    return _compare(gold, guess)


def _checked(gold: nltk.Tree, guess: nltk.Tree | None) -> tuple[nltk.Tree, nltk.Tree]:
    guess = Tree(TOP, []) if guess is None else guess
    check_tree(gold, tagged=False)
    check_tree(guess, tagged=False)
    words, guessed = plain(gold).leaves(), plain(guess).leaves()
    require(words, "the gold tree has no words")
    if guessed:
        align(words, guessed)  # refuses another sentence
    return gold, guess


def _compare(gold: nltk.Tree, guess: nltk.Tree) -> Comparison:
    gold, guess = plain(rooted(gold)), plain(rooted(guess))
    right, tagged = gold.pos(), guess.pos()
    counts = [tag not in PUNCTUATION for _, tag in right]
    before = [0, *accumulate(counts)]  # how many scored words come before each position
    positions = align(gold.leaves(), guess.leaves()) if tagged else [0]
    guess_before = [(before[floor(p)] + before[ceil(p)]) / 2 for p in positions]
    wanted, offered = _brackets(gold, before), _brackets(guess, guess_before)
    tags = dict(zip(pairwise(guess_before), (tag for _, tag in tagged), strict=True))

    matched, found, missing, extra, crossing, ignored = [], [], [], [], [], []
    for bracket in wanted | offered:
        golds, guesses = wanted.get(bracket, []), offered.get(bracket, [])
        shared = min(len(golds), len(guesses))
        matched += guesses[:shared]
        found += golds[:shared]
        missing += golds[shared:]
        word = floor(bracket.start)
        if bracket.end <= word + 1 and (word, word + 1) not in tags:  # the guess split this word
            ignored += guesses[shared:]
            continue
        extra += guesses[shared:]
        if not golds and any(_cross(bracket, other) for other in wanted):
            crossing += guesses

    scored = [i for i, is_scored in enumerate(counts) if is_scored]
    given = {i: tags.get((word, word + 1)) for word, i in enumerate(scored)}
    mistagged = [i for i in scored if not tagged or right[i][1] not in (given[i], NO_TAG)]
    retokenised = bool(tagged) and list(positions) != list(range(len(before)))
    return Comparison(
        matched,
        found,
        missing,
        extra,
        crossing,
        scored,
        mistagged,
        not tagged,
        retokenised,
        ignored,
    )


def _brackets(tree: Tree, before: Sequence[float]) -> dict[_Bracket, list[Span]]:
    """Each bracket as it is scored, and the phrases that give it: several, in a unary chain."""
    brackets = defaultdict(list)
    for phrase in spans(tree):
        start, end = before[phrase.start], before[phrase.end]
        is_punctuation = start == end == floor(start)
        if phrase.label != TOP and not is_punctuation:
            brackets[_Bracket(_label(phrase), start, end)].append(phrase)
    return brackets


def _label(phrase: Span) -> str:
    return "ADVP" if phrase.label == "PRT" else phrase.label


def _cross(a: _Bracket, b: _Bracket) -> bool:
    return a.start < b.start < a.end < b.end or b.start < a.start < b.end < a.end

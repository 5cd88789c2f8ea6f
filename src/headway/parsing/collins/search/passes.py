"""How every sentence gets a tree: a narrow search, then a wider one, then the best fragments."""

import math
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

import numpy as np

from headway.errors import HeadwayError, LimitError, require
from headway.parsing import pieces
from headway.parsing.collins.backoff import BackOff
from headway.parsing.collins.backoff_levels import WORD
from headway.parsing.collins.kernel import FINISHED, LEFT
from headway.parsing.collins.search import coarse_kernel, kbest
from headway.parsing.collins.search.chart import LexicalisedChart
from headway.parsing.collins.search.coarse_to_fine import CoarseRule, coarse_grammar
from headway.parsing.collins.search.plain import PlainChart
from headway.parsing.collins.search.shortcuts import Limits, Pruning, Token
from headway.parsing.collins.search.states import CannotFollowError, require_tabled
from headway.parsing.collins.search.tables import Tables
from headway.parsing.collins.search.tokens import Lattice
from headway.parsing.collins.training.rules import Rule
from headway.progress import notice
from headway.trees.lexicalised import Node
from headway.trees.punctuation import SEPARATORS

AnyChart = LexicalisedChart | PlainChart


@dataclass
class Found:
    """A lexicalised tree. A sentence that was cut has only its first piece's chart."""

    root: Node
    chart: AnyChart
    notices: list[str] = field(default_factory=list)


class Search:
    """A model, made ready for the search. Without `tables`, the search is the plain one."""

    def __init__(
        self,
        backoff: BackOff,
        counted: Counter[CoarseRule],
        seen: str | None,
        rules: Collection[Rule] | None,
        compiled: bool,
    ) -> None:
        self.backoff, self.seen, self.rules = backoff, seen, rules
        self.tables = self._tables() if compiled else None
        tags = backoff.outcomes.tags
        self.grammar = coarse_grammar(counted, backoff.outcomes.categories, tags)
        self.columns = {tag: self.grammar.phrases + i for i, tag in enumerate(tags)}
        self._words = {t: backoff.counts.outcomes(WORD.table, {"modifier tag": t}) for t in tags}
        totals = {tag: sum(words.values()) for tag, words in self._words.items()}
        self.tag_shares = {tag: total / sum(totals.values()) for tag, total in totals.items()}

    def _tables(self) -> Tables | None:
        try:
            require_tabled(self.backoff.story)
            return Tables(self.backoff, self.seen, self.rules)
        except CannotFollowError as reason:
            notice(
                f"The compiled search cannot follow {type(self.backoff.story).__name__}, since "
                f"{reason}. The plain search stands in, and is a few hundred times slower."
            )
            return None

    def derivations(self, lattice: Lattice, pruning: Pruning) -> Iterator[Iterator[Node]]:
        """For each try at a sentence that fits in one chart, its trees from the best down."""
        require(self.tables, "the k best trees need the compiled search")
        length = len(lattice.words)
        for attempt in pruning.tries(length) if 0 < length <= pruning.longest else ():
            tokens, limits = self.set_up(lattice, attempt, pruning.work)
            chart = self.compiled_chart(tokens, limits._replace(all_ways=True))
            if not chart.complete:
                break
            if chart.best():
                yield kbest.derivations(chart)

    def find(self, lattice: Lattice, pruning: Pruning) -> Found:
        """The best tree."""
        words = lattice.words
        parts = self._pieces(lattice, range(len(words)), pruning.longest, pruning)
        (nodes, chart, whole), count = next(parts), 1
        for more, _, also_whole in parts:
            nodes, whole, count = nodes + more, whole and also_whole, count + 1
        notices = [pieces.cut_notice(len(words), count)] * (count > 1)
        notices += [pieces.fragments_notice(len(nodes))] * (not whole)
        head = max(range(len(nodes)), key=lambda i: nodes[i].end - nodes[i].start)
        root = Node.phrase("FRAG", nodes, head) if len(nodes) > 1 else nodes[0]
        return Found(root, chart, notices)

    def _pieces(
        self, lattice: Lattice, span: range, longest: int, pruning: Pruning
    ) -> Iterator[tuple[list[Node], AnyChart, bool]]:
        """For each piece of a span: the trees that cover it, its chart, and whether one tree did.

        A piece that needs more than its share of the work is cut again. Commas at a piece's end
        stay outside it, where they will stand between two siblings.
        """
        words, tags, _ = lattice
        for first, after in pieces.cut(words[span.start : span.stop], longest):
            start, end = span.start + first, span.start + after
            last = end
            while last > start + 1 and tags[last - 1][0] in SEPARATORS and end < len(words):
                last -= 1
            work = pruning.work * (last - start) / len(words)
            chart = self._widening(lattice.part(start, last), pruning, work)
            if chart is None:
                shorter = (end - start) * 2 // 3
                yield from self._pieces(lattice, range(start, end), shorter, pruning)
                continue
            best = chart.best()
            items = [best] if best else pieces.best_cover(0, last - start, chart.fragment)
            commas = [Node.token(words[i], tags[i][0], i) for i in range(last, end)]
            yield [*(chart.node(item, start) for item in items), *commas], chart, bool(best)

    def _widening(self, lattice: Lattice, pruning: Pruning, work: float) -> AnyChart | None:
        """The first try that finds a tree, or else the last that ran to its end."""
        last = None
        for attempt in pruning.tries(len(lattice.words)):
            chart = self.chart(lattice, attempt, work)
            if not chart.complete or (last := chart).logprob > -math.inf:
                break
        if last is None and len(lattice.words) == 1:
            raise LimitError("the search needs too much memory for one word: use a beam")
        return last

    def chart(self, lattice: Lattice, pruning: Pruning, work: float) -> AnyChart:
        """One try."""
        tokens, limits = self.set_up(lattice, pruning, work)
        if self.tables:
            return self.compiled_chart(tokens, limits)
        return PlainChart(self.backoff, self.seen, self.rules, tokens, limits)

    def compiled_chart(self, tokens: Sequence[Token], limits: Limits) -> LexicalisedChart:
        assert self.tables
        return LexicalisedChart(self.backoff, self.tables, tokens, limits)

    def set_up(self, lattice: Lattice, pruning: Pruning, work: float) -> tuple[list[Token], Limits]:
        """Each word with each of its tags, and what a try may build over them."""
        words, tags, advice = lattice
        for word, known in zip(words, map(self.backoff.story.known, words), strict=True):
            if known not in self.backoff.outcomes.words:
                raise HeadwayError(
                    f"your known turns {word!r} into {known!r}, which training never saw"
                )
        depths = accumulate((word == "-LRB-") - (word == "-RRB-") for word in words)
        commas = [
            pruning.comma_rule and t == [","] and d <= 0 for t, d in zip(tags, depths, strict=True)
        ]
        tokens = [
            Token(word, tag, position, self.tag_shares[tag], commas[position])
            for position, word in enumerate(words)
            for tag in tags[position]
        ]
        pauses = np.array([*(options[0] in SEPARATORS for options in tags), True])
        mask = self._mask(tokens, len(words), pruning.mask)
        if self.backoff.story.punctuation:  # no phrase starts or ends with a comma
            for place in pauses[:-1].nonzero()[0]:
                mask[place, :, :, FINISHED] = mask[:, place + 1, :, LEFT:] = False
        return tokens, Limits(mask, pruning.mask, pauses, pruning.beam, work, advice)

    def _mask(self, tokens: Sequence[Token], length: int, threshold: float | None) -> np.ndarray:
        if threshold:
            return self.posteriors(tokens, length) > threshold
        return np.ones((length, length + 1, self.grammar.phrases, 3), bool)

    def posteriors(self, tokens: Sequence[Token], length: int) -> np.ndarray:
        """The coarse grammar's belief in each span, label and phase."""
        weights, known = np.zeros((length, len(self.grammar.root))), self.backoff.story.known
        for word, tag, position, share, _ in tokens:  # roughly P(word | tag)
            count = self._words[tag].get(known(word), 0)
            weights[position, self.columns[tag]] = (count + 0.1) / share
        weights *= 10 / weights.max(1, keepdims=True)  # keeps long sentences clear of underflow
        return coarse_kernel.posteriors(self.grammar, weights)

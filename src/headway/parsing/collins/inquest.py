"""One parse, held up against the tree that a person meant."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence

import nltk

from headway.errors import require
from headway.parsing.chart import Item
from headway.parsing.collins import derivation
from headway.parsing.collins.advice import Factor
from headway.parsing.collins.bracketed import ANY, Bracketing, best_with
from headway.parsing.collins.chart import LexicalisedChart, is_called
from headway.parsing.collins.losses import Loss, losses
from headway.parsing.collins.parser import CollinsParser
from headway.parsing.collins.search import Pruning
from headway.parsing.collins.tokens import Tokens
from headway.parsing.parser import Analysis
from headway.trees import Span, Tree, plain
from headway.trees.labels import category
from headway.trees.lexicalised import Node, words_of
from headway.trees.punctuation import SEPARATORS, restore_tokens
from headway.trees.tree import rooted


class Inquest:
    """`root` is the parser's own lexicalised tree, over the words of `chart`."""

    def __init__(self, analysis: Analysis) -> None:
        parser, chart = analysis.parser, analysis.chart
        require(analysis.events, "there is only punctuation, so nothing was parsed")
        assert isinstance(parser, CollinsParser) and isinstance(chart, LexicalisedChart)
        self.analysis, self.parser, self.chart = analysis, parser, chart
        self.root: Node = analysis.events[0].child
        self._search, self._preparation = parser._searcher(), parser._preparation

    def derived(self, tree: nltk.Tree) -> Node:
        """The derivation of a tree that has all its tags. The parser's tree keeps its own."""
        if rooted(tree) == plain(self.analysis.tree):
            return self.root
        root = derivation.derive(tree, self._preparation, self._search.backoff)
        require(root, "that tree has nothing but punctuation")
        assert root is not None
        return root

    def completed(self, bracketing: Bracketing, tags: Mapping[int, str]) -> Node:
        """The best tree with some brackets and tags, whose places count all of the tokens."""
        tokens = self._tokens(tags)
        require(tokens.kept, "those tags leave nothing but punctuation")
        lattice, own = tokens.lattice(), self._tokens({}).lattice()
        if lattice.words == own.words:  # so that both trees are judged by the same advice
            lattice = lattice._replace(advice=own.advice)
        bracketing = bracketing._replace(brackets=self._charted(bracketing.brackets, tokens))
        if self._has_tags(lattice.tags) and bracketing.holds_in(self.root, self._search):
            return self.root
        pruning = Pruning(self.parser.beam, self.parser.mask, self.parser.comma_rule)
        root = best_with(self._search, lattice, bracketing, pruning)
        if root is None and self.parser.seen:
            bolder = self.parser.using(seen=None, seen_rules=False)._searcher()
            root = best_with(bolder, lattice, bracketing, pruning)
        require(root, "no tree with those brackets was found: try fewer, or correct a tag")
        assert root is not None
        return root

    def printed(self, root: Node, tags: Mapping[int, str]) -> Tree:
        """A tree from `completed`, as the parser would return it."""
        tokens = self._tokens(tags)
        return restore_tokens(self._preparation.undo(root), tokens.tagged(root), tokens.kept)

    def factors(self, root: Node) -> list[Factor]:
        """What the parser's advisers, if it has any, think of a tree."""
        tokens, words = self._tokens({}), words_of(root)
        if tokens.lattice().words != [word.word for word in words]:
            tokens = self.parser._read([(word.word, word.tag) for word in words])
        return tokens.factors(root)

    def losses(self, root: Node) -> list[Loss]:
        """What kept a tree out of the chart. Nothing is known of one over other words."""
        if [word.word for word in words_of(root)] != self.chart.words:
            return []
        rules = self.parser.rules() if self.parser.seen_rules else None
        return losses(root, self._search, self.chart, rules)

    def item_for(self, loss: Loss) -> Item | None:
        """The item of this parse's own tree that another search lost."""
        wanted = category(loss.node.label), loss.node.position, loss.start, loss.end, loss.side
        items = [best] if (best := self.chart.best()) else []
        for item in items:  # the list grows, from the top down
            if item.start <= loss.start and loss.end <= item.end:
                node, progress = self.chart.node(item), self.chart.progress(item)
                side = progress.side if progress else None
                if (category(node.label), node.position, item.start, item.end, side) == wanted:
                    return item
                items += self.chart.children(item)
        return None

    def _tokens(self, tags: Mapping[int, str]) -> Tokens:
        sentence = [(w, tags.get(i, tag)) for i, (w, tag) in enumerate(self.analysis.sentence)]
        return self.parser._read(sentence)

    def _has_tags(self, options: Sequence[list[str]]) -> bool:
        chosen = [word.tag for word in words_of(self.root)]
        return len(chosen) == len(options) and all(map(list.__contains__, options, chosen))

    def _charted(self, brackets: Sequence[Span], tokens: Tokens) -> list[Span]:
        """Brackets over the words that the search sees, with no comma at either edge."""
        raised = SEPARATORS if self.parser.punctuation == "raised" else ()
        edges = [i for i, place in enumerate(tokens.kept) if tokens.options[place][0] not in raised]
        charted = []
        for name, *ends in brackets:
            is_known = any(is_called(label, name) for label in self._search.tables.categories)
            require(name == ANY or is_known, f"this model was trained on no phrase called {name}")
            start, end = (bisect_left(tokens.kept, place) for place in ends)
            if inside := [i for i in edges if start <= i < end]:
                charted.append(Span(name, inside[0], inside[-1] + 1))
        return charted

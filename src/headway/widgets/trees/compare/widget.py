"""The comparison widget: two trees for one sentence, and the brackets on which they differ."""

from collections.abc import Sequence

from headway import scoring
from headway.drawing.canvas import FAINT
from headway.drawing.trees import tree_picture
from headway.errors import require
from headway.parsing.parser import Parser
from headway.trees import Tree, plain
from headway.trees.untagged import with_tags
from headway.widgets.core.base import Data, Widget
from headway.widgets.core.brackets import (
    Trees,
    licensed_pages,
    listed,
    read_brackets,
    write_brackets,
)
from headway.widgets.core.parsers import parsed_sentence, require_parser, tokens_for
from headway.widgets.core.payloads import Tokens, about, as_text, retagged, scored_tree
from headway.widgets.trees.panels import panels
from headway.words import spelt

_SCORES = (
    "Precision {precision} ({matched} of {guessed}), recall {recall} ({matched} of {gold}), F {f}"
)


def compare(
    gold: Trees,
    guess: Trees | Parser,
    *,
    names: Sequence[str] = ("Gold", "Guess"),
    scores: bool = True,
) -> "CompareWidget":
    """Set two trees side by side: matched, missing and extra brackets, precision, recall and F.

    `gold` is a tree, its brackets as text, or a list of trees to page through. `guess` is the same,
    or a parser, which parses the gold tree's words. Students can edit the brackets, or type their
    own. With a parser they can also type a plain sentence, whose parse becomes a draft of the gold
    tree. `scores=False` hides precision, recall and F.
    """
    return CompareWidget(gold, guess, names, scores=scores)


class CompareWidget(Widget):
    view, title = "compare", "Tree comparison"

    def __init__(
        self, gold: Trees, guess: Trees | Parser, names: Sequence[str], *, scores: bool
    ) -> None:
        is_pair = not isinstance(names, str) and len(names) == 2
        require(is_pair, f"names must be a pair such as ('Gold', 'Guess'), not {names!r:.40}")
        self._golds = listed(gold)
        self._parser = require_parser(guess) if isinstance(guess, Parser) else None
        self._guesses = [""] * len(self._golds) if self._parser else listed(guess)
        self._licensed_pages = licensed_pages(self._golds)
        counts = len(self._golds), len(self._guesses)
        require(counts[0] == counts[1], "there are {} gold trees, but {} guesses".format(*counts))
        super().__init__(
            names=list(map(str, names)),
            scores=scores,
            parses=bool(self._parser),
            about=about(self._parser),
        )
        self._text, self._words = "", list[str]()
        self._parsed: Data = {"message": ""}
        self._tokens: Tokens = []
        typed = [t if isinstance(t, str) else "" for t in (self._golds[0], self._guesses[0])]
        self.start(lambda: self.on_page(0), brackets=typed, page=0, pages=len(self._golds))

    def on_page(self, page: int) -> None:
        self._words, self._is_on_page = [], True  # forget any corrected tags
        self._compare(write_brackets(self._golds[page]), write_brackets(self._guesses[page]), page)

    def on_brackets(self, gold: str, guess: str) -> None:
        self._compare(gold, guess, page := self.data["page"])
        if self._is_on_page:
            self._golds[page], self._guesses[page] = gold, guess

    def on_sentence(self, text: str) -> None:
        """Parse a sentence, and offer its tree as a draft of the gold one."""
        assert self._parser is not None
        draft = write_brackets(self._parse(text, tokens_for(self._parser, text)))
        self._words, self._is_on_page = plain(read_brackets(draft)).leaves(), False
        self._compare(draft, "", self.data["page"], is_draft=True)

    def on_retag(self, position: int, tag: str | None) -> None:
        self._parse(self._text, retagged(self._tokens, position, tag))
        gold, guess = self.data["brackets"]
        self._compare(gold, guess, self.data["page"])

    def picture(self) -> str:
        nodes = [drawn["nodes"] for drawn in self.data["trees"]]
        marked = [[i for i, node in enumerate(side) if node.get("sign")] for side in nodes]
        drawn = map(tree_picture, self._trees, marked)
        canvas = panels(zip(self.options["names"], drawn, strict=True))
        lines = ["A box marks a bracket that the other tree lacks."] * any(marked)
        lines += filter(None, [self.data["note"]])
        if self.options["scores"]:
            lines.append(_SCORES.format(**self.data["scores"]))
        for line in lines:
            canvas.text(0, canvas.height + 20, line, FAINT, centred=False)
        return canvas.svg("Two trees for: " + " ".join(self._trees[0].leaves()))

    def _parse(self, text: str, tokens: Tokens) -> Tree:
        assert self._parser is not None
        analysis = self._parser.analyse(tokens)
        self._guess = plain(analysis.tree)
        self._text, self._tokens = text, tokens
        sentence = parsed_sentence(text, tokens, analysis)
        self._parsed = {"sentence": sentence, "message": " ".join(analysis.notices)}
        return self._guess

    def _compare(self, gold_text: str, guess_text: str, page: int, is_draft: bool = False) -> None:
        gold = plain(read_brackets(gold_text))
        if self._parser and gold.leaves() != self._words:
            self._parse(as_text(gold.leaves()), tokens_for(self._parser, gold.leaves()))
            self._words = gold.leaves()
        guess = self._guess if self._parser else plain(read_brackets(guess_text))
        golds, guesses = with_tags([gold], [guess], typed=True)
        found, score = scoring.compare(*golds, *guesses), scoring.trees(golds, guesses)
        self._trees = gold, guess
        self.show(
            brackets=[gold_text, guess_text],
            words=[list(map(spelt, tree.leaves())) for tree in self._trees],
            note=_note(found),
            trees=[
                scored_tree(gold, found.found, found.missing, "missing"),
                scored_tree(guess, found.matched, found.extra, "extra"),
            ],
            scores={name: getattr(score, name) for name in ("matched", "gold", "guessed")}
            | {name: f"{getattr(score, name):.1f}" for name in ("precision", "recall", "f")},
            page=page,
            pages=len(self._golds),
            is_draft=is_draft,
            **self._parsed,
        )


def _note(found: scoring.Comparison) -> str:
    note = "The two trees cut the sentence into different tokens." * found.retokenised
    if labels := ", ".join(phrase.label for phrase in found.ignored):
        note += f" Not counted, as part of one word: {labels}."
    return note

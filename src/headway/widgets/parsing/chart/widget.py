"""The chart widget: the triangle that a parser fills, open to its last item."""

from functools import partial

from headway.best.parsing.span_chart import SpanChart
from headway.best.parsing.span_parser import SpanParser
from headway.errors import HeadwayError, require
from headway.parsing.chart import Chart, spans_in_order
from headway.parsing.collins.parser import CollinsParser
from headway.parsing.collins.search.chart import LexicalisedChart
from headway.parsing.parser import Analysis, Parser
from headway.parsing.pcfg import PCFG, CKYChart
from headway.widgets.core.base import Data
from headway.widgets.core.formatting import probability
from headway.widgets.core.parsers import (
    ParserWidget,
    parsed_sentence,
    require_parser,
    tags_of,
    tokens_for,
)
from headway.widgets.core.payloads import Tokens, about, as_text, sentence_data, tree_data
from headway.widgets.parsing.chart import practice
from headway.widgets.parsing.chart.beam_trials import BeamTrials
from headway.widgets.parsing.chart.cells import Cells
from headway.widgets.parsing.chart.lexicalised_cells import LexicalisedCells, PrunedItem
from headway.widgets.parsing.chart.picture import chart_svg
from headway.widgets.parsing.events.estimates import OpensEstimates
from headway.words import Sentence, canonical

_HAS_POSTERIORS = CKYChart, SpanChart


def chart(
    source: Analysis | Parser,
    sentence: Sentence | None = None,
    *,
    probabilities: bool = True,
    posteriors: bool = True,
    pruned: bool = True,
    heads: bool = True,
    events: bool = True,
    practice: bool | None = False,
) -> "ChartWidget":
    """Step through a parser's chart: `chart(analysis)`, or `chart(parser, sentence)`.

    A cell lists its items. An item lights up its children and draws its subtree. With one of
    Collins' models it also shows how it stands in the beam, and the events that built it.

    Set to False whatever a lesson has not yet taught: `probabilities`, shading by `posteriors`, the
    beam and the items that it `pruned`, an item's `events`, or `heads`, which shortens
    `VP(bought,VBD)` to `VP`. With `practice=True` the chart opens empty, for the student to fill;
    `practice=None` hides that mode. The widget's `analysis` is the one now on show.
    """
    shown = {"probabilities": probabilities, "posteriors": posteriors and probabilities}
    shown |= {"events": events}
    return ChartWidget(source, sentence, pruned=pruned, heads=heads, practice=practice, **shown)


class ChartWidget(OpensEstimates, ParserWidget):
    view, title = "chart", "Chart"
    _parser: Parser

    def __init__(
        self, source: Analysis | Parser, sentence: Sentence | None, **options: bool | None
    ) -> None:
        self._parser = require_parser(source.parser if isinstance(source, Analysis) else source)
        if isinstance(self._parser, SpanParser):
            require(not options["practice"], "practice needs a grammar: a SpanParser has none")
            options["practice"] = None
        super().__init__(about=about(self._parser), **options)
        self.analysis: Analysis | None = None
        self._trials: BeamTrials | None = None
        self._mask = getattr(self._parser, "mask", None) or CollinsParser.mask
        if isinstance(source, Analysis) and sentence is None:
            text, given = as_text(source.sentence), source
            self.start(lambda: self._adopt(text, given), sentence={"text": text})
        else:
            words = sentence or ""
            self.start(lambda: self.on_sentence(words), sentence={"text": as_text(words)})

    def on_beam(self, beam: float) -> None:
        """Parse again with another beam. The caller's parser stays as it was."""
        self._prune(beam=float(beam))

    def on_mask(self, is_on: bool) -> None:
        self._prune(mask=self._mask if is_on else None)

    def on_cell(self, start: int, end: int, number: int | None, limit: int) -> Data:
        """A cell's items, up to `limit` of each kind, and the working of one of them."""
        return self._cells.opened(start, end, number, limit)

    def on_posteriors(self) -> list[float]:
        """Each span's posterior, in the order of the cells."""
        filled = self._cells.chart
        assert isinstance(filled, _HAS_POSTERIORS)
        require(filled.best(), "there are no posteriors, since no tree covers the sentence")
        return [round(filled.span_posterior(*span), 4) for span in spans_in_order(filled)]

    def on_attempt(self, start: int, end: int, typed: str) -> Data:
        """Mark a student's attempt at a cell."""
        return practice.marked(self._cells, start, end, typed)

    def picture(self, whole: bool = False) -> str:
        solved = self.kept.get(" ".join(["solved", *self.data["words"]]), [])
        is_practice = self.kept.get("practising", self.options["practice"])
        if not is_practice or len(solved) == len(self.data["cells"]):
            solved = None
        tree = self.analysis.tree if self.analysis else None
        scores = self.options["probabilities"]
        return chart_svg(self.data, self._cells, tree, solved, scores, whole)

    def saved_picture(self) -> str:
        super().saved_picture()  # which says so if there is none
        return self.picture(whole=True)

    def _prune(self, **settings: float | None) -> None:
        assert isinstance(self._parser, CollinsParser)
        self._parser = self._parser.using(**settings)
        self._adopt(self.data["sentence"]["text"], self._parser.analyse(self._tokens), again=True)

    def _parse(self, text: str, tokens: Tokens) -> None:
        try:
            analysis = self._parser.analyse(tokens)
        except HeadwayError as error:
            if not isinstance(self._parser, PCFG):
                raise
            filled = self._parser.chart(tokens)  # a chart with no tree is still worth seeing
            sentence = sentence_data(text, tokens, [None] * len(tokens), tags_of(self._parser))
            self.analysis, self._tokens = None, tokens
            self._draw(filled, sentence=sentence, message=str(error))
        else:
            self._adopt(text, analysis)

    def _adopt(self, text: str, analysis: Analysis, again: bool = False) -> None:
        self._trials = self._trials if again else None
        self._tokens, self.analysis = tokens_for(self._parser, analysis.sentence), analysis
        is_deaf = isinstance(self._parser, SpanParser) and any(tag for _, tag in self._tokens)
        unheard = ["The span parser does not read tags, so yours change no phrase."] * is_deaf
        self._draw(
            analysis.chart,
            again=again,
            sentence=parsed_sentence(text, self._tokens, analysis),
            tree=tree_data(analysis.tree),
            probability=probability(analysis.logprob),
            before=_chart_positions([word for word, _ in self._tokens], analysis.chart.words),
            message=" ".join([*analysis.notices, *self._widening(analysis.chart), *unheard]),
        )

    def _widening(self, filled: Chart) -> list[str]:
        """A notice if the search had to try again, since the slider would seem to do nothing."""
        asked, used = getattr(self._parser, "beam", None), getattr(filled, "beam", None)
        if not (self.options["pruned"] and asked and used and used > asked):
            return []
        return [f"A beam of {asked:,.0f} left no tree, so the parser widened it to {used:,.0f}."]

    def _draw(self, filled: Chart, **more: object) -> None:
        lost = None
        if isinstance(self._parser, CollinsParser) and self.options["pruned"]:
            trial = None
            if self._is_headed(filled):
                trial, filled, lost = self._trial(self._parser)
            more |= {"has_beam": True, "beam": self._parser.beam, "trial": trial}
            more |= {"masked": bool(self._parser.mask)}
        self._cells = self._cells_of(filled, lost)
        self.show(
            **self._cells.overview(), has_posteriors=isinstance(filled, _HAS_POSTERIORS), **more
        )

    def _is_headed(self, filled: Chart) -> bool:
        shown = self.options["heads"] and self.options["probabilities"]
        return shown and isinstance(filled, LexicalisedChart)

    def _cells_of(self, filled: Chart, lost: PrunedItem | None) -> Cells:
        heads, pruned = self.options["heads"], self.options["pruned"]
        if not self._is_headed(filled):
            return Cells(filled, heads=heads, pruned=pruned)
        assert isinstance(self._parser, CollinsParser) and isinstance(filled, LexicalisedChart)
        offer = partial(self.offer, self._parser) if self.options["events"] else None
        return LexicalisedCells(filled, pruned=pruned, offer=offer, lost=lost)

    def _trial(self, parser: CollinsParser) -> tuple[Data, Chart, PrunedItem | None]:
        assert self.analysis is not None
        self._trials = self._trials or BeamTrials(parser, self.analysis)
        return self._trials.add(self.analysis)


def _chart_positions(words: list[str], charted: list[str]) -> list[int]:
    """For each gap in the sentence, the same gap in a chart that may leave out punctuation."""
    before = [0]
    for word in words:
        is_next = before[-1] < len(charted) and canonical(word) == canonical(charted[before[-1]])
        before.append(before[-1] + is_next)
    return before

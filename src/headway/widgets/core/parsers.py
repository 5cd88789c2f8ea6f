"""What the widgets that parse a student's sentence have in common."""

from typing import Any, cast

from headway.drawing.glossary import PENN_TAGS
from headway.errors import require
from headway.parsing.collins.parser import CollinsParser
from headway.parsing.parser import Analysis, Parser
from headway.parsing.pcfg import PCFG, Rule, Word
from headway.widgets.core.base import Data, Widget
from headway.widgets.core.payloads import Tokens, as_text, read_sentence, retagged, sentence_data
from headway.words import Sentence

MAX_PARSED = 60
"""The most tokens that a widget parses: beyond that it is neither quick nor legible."""


class ParserWidget(Widget):
    """A widget with a sentence box. It parses again when the words or a tag change."""

    _parser: Any
    _tokens: Tokens

    def on_sentence(self, sentence: Sentence) -> None:
        self._parse(as_text(sentence), tokens_for(self._parser, sentence))

    def on_retag(self, position: int, tag: str | None) -> None:
        self._parse(self.data["sentence"]["text"], retagged(self._tokens, position, tag))

    def _parse(self, text: str, tokens: Tokens) -> None:
        """Show the parse, and keep the tokens."""
        raise NotImplementedError


def require_parser(parser: Parser) -> Parser:
    """Check that a widget was given a parser that is ready."""
    require(isinstance(parser, Parser), f"expected a parser such as PCFG, not {parser!r:.40}")
    require(parser.fitted, f"this {type(parser).__name__} is not trained yet: call its fit")
    return parser


def require_collins(model: CollinsParser) -> CollinsParser:
    """Check that a widget was given one of Collins' models, and that it is ready."""
    expected = f"expected Model1, Model2, Model3 or BestParser, not {model!r:.40}"
    other = ": widgets.chart takes any parser" * isinstance(model, Parser)
    require(isinstance(model, CollinsParser), expected + other)
    require_parser(model)
    return model


def parsed_sentence(text: str, tokens: Tokens, analysis: Analysis) -> Data:
    """The sentence box for an analysis, which offers the tags that its parser knows."""
    chosen = [tag for _, tag in analysis.tree.pos()]
    return sentence_data(text, tokens, chosen, tags_of(analysis.parser))


def tokens_for(parser: Parser, sentence: Sentence) -> Tokens:
    """A sentence's tokens. Words that a written grammar has, such as "can't", stay whole."""
    known = {s.text for rule in _written_rules(parser) for s in rule.rhs if isinstance(s, Word)}
    is_known = isinstance(sentence, str) and known.issuperset(sentence.split())
    return read_sentence(str(sentence).split() if is_known else sentence, MAX_PARSED)


def tags_of(parser: Parser) -> list[str]:
    """The labels that a written grammar puts straight over words, or else the treebank's tags."""
    rules = _written_rules(parser)
    return list(dict.fromkeys(rule.lhs for rule in rules if rule.lexical)) if rules else PENN_TAGS


def _written_rules(parser: Parser) -> list[Rule]:
    """A grammar's rules if someone wrote them, and none if they were counted."""
    is_written = isinstance(parser, PCFG) and parser.rules(parser.start)[0].count is None
    return cast(PCFG, parser).rules() if is_written else []

"""How far the course's ideas go, with no more data than the course has."""

from headway.best.chunking.chunker import BestChunker
from headway.best.parsing.parser import BestParser
from headway.best.parsing.span_parser import SpanParser

__all__ = ["BestChunker", "BestParser", "SpanParser"]

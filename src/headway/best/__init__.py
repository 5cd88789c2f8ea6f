"""How far the course's ideas go, and today's methods on a pretrained encoder."""

from headway.best.chunking.chunker import BestChunker
from headway.best.chunking.encoded import EncoderChunker
from headway.best.parsing.parser import BestParser
from headway.best.parsing.span_parser import SpanParser

__all__ = ["BestChunker", "BestParser", "EncoderChunker", "SpanParser"]

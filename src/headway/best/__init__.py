"""How far the course's ideas go, with no more data than the course has."""

from headway.best.chunking.chunker import BestChunker
from headway.best.chunking.encoded import EncoderChunker
from headway.best.parsing.parser import BestParser

__all__ = ["BestChunker", "BestParser", "EncoderChunker"]

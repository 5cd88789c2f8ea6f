"""Our best parser and chunker, which go past the papers."""

from headway.best.parser import BestParser

__all__ = ["BestParser"]

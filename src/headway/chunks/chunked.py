"""A sentence with its chunks."""

from collections.abc import Iterable
from typing import Self

import nltk

from headway import drawing
from headway.chunks.schemes import decode, encode
from headway.errors import require
from headway.trees import Span, Tree


class Chunked(list[tuple[str, str, str]]):
    """A list of (word, part of speech, IOB2 chunk tag) triples that shows its chunks."""

    __slots__ = ("corpus",)
    corpus: str

    @classmethod
    def from_spans(cls, tagged: Iterable[tuple[str, ...]], spans: Iterable[Span]) -> Self:
        """(word, part of speech) pairs, with these chunks."""
        tagged = list(tagged)
        rows = zip(tagged, encode(spans, len(tagged)), strict=True)
        return cls((token[0], token[1], chunk) for token, chunk in rows)

    @classmethod
    def from_nltk(cls, tree: nltk.Tree) -> Self:
        """The sentence in one of NLTK's chunk trees. The inverse of `tree`."""
        tagged: list[tuple[str, str]] = []
        spans = []
        for child in tree:
            start = len(tagged)
            tagged.extend(child if isinstance(child, nltk.Tree) else [child])
            if isinstance(child, nltk.Tree) and child:
                spans.append(Span(child.label(), start, len(tagged)))
        require(
            all(isinstance(token, tuple) and len(token) == 2 for token in tagged),
            "a chunk tree is one level of chunks over (word, tag) pairs; "
            "for a parse tree, use headway.chunks.from_tree",
        )
        return cls.from_spans(tagged, spans)

    @property
    def words(self) -> list[str]:
        """The words."""
        return [word for word, _, _ in self]

    @property
    def tags(self) -> list[str]:
        """The parts of speech."""
        return [tag for _, tag, _ in self]

    @property
    def chunk_tags(self) -> list[str]:
        """The chunk tags."""
        return [chunk for _, _, chunk in self]

    def spans(self) -> list[Span]:
        """The chunks, from left to right."""
        return decode(self.chunk_tags)

    def tree(self) -> Tree:
        """The sentence as NLTK's chunkers give it: chunks and (word, tag) pairs under `S`."""
        children: list[Tree | tuple[str, str]] = [(word, tag) for word, tag, _ in self]
        for label, start, end in reversed(self.spans()):
            children[start:end] = [Tree(label, children[start:end])]
        return Tree("S", children)

    def __str__(self) -> str:
        words = self.words
        for label, start, end in self.spans():
            words[start] = f"[{label} {words[start]}"
            words[end - 1] += "]"
        return " ".join(words)

    def _repr_html_(self) -> str:
        return drawing.chunks_html(self.words, self.tags, self.spans())

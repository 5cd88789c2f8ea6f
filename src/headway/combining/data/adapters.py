"""Members from elsewhere: NLTK's chunkers, another program's output, and a parser."""

import hashlib
import io
from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass
from typing import Any, Self

import nltk

from headway import corpus
from headway.chunking import Chunker, Decision
from headway.chunking.sentences import Tagged, Tokens, checksum, each, labelled, tagged
from headway.chunks import Chunked, from_tree
from headway.chunks.schemes import encode
from headway.errors import require
from headway.parsing.parser import Parser
from headway.storage import LeftOut, State, fit_cached, sources
from headway.trees import plain
from headway.trees.tree import from_same_corpus, one_line
from headway.words import canonical


class NLTKChunker:
    """An NLTK chunker as it is, or a class that trains on chunk trees, as in the NLTK book."""

    def __init__(self, source: Any) -> None:
        self.source = source
        self.chunker = None if isinstance(source, type) else source

    @property
    def learned_elsewhere(self) -> bool:
        return not isinstance(self.source, type | nltk.RegexpParser | nltk.RegexpChunkParser)

    def fit(self, sentences: list[Chunked]) -> Self:
        if isinstance(self.source, type):
            self.chunker = self.source([sentence.tree() for sentence in sentences])
        return self

    def predict(self, sentences: list[list[tuple[str, str]]]) -> list[nltk.Tree]:
        require(self.chunker is not None, "its class is not trained yet: call the ensemble's fit")
        return [self.chunker.parse(sentence) for sentence in sentences]  # type: ignore[union-attr]


class Column:
    """Another program's chunks, looked up by sentence: `Column(corpus.read_chunks(files))`.

    It must have answers for the tuning sentences too, made by a run that was not trained on them.
    """

    def __init__(self, sentences: Iterable[Tokens]) -> None:
        self._answers: dict[tuple[str, ...], dict[tuple[str, ...], list[str]]] = {}
        for sentence, chunk_tags in each(labelled, sentences):
            words, tags = map(tuple, sentence.respelled())
            self._answers.setdefault(words, {}).setdefault(tags, chunk_tags)

    def fit(self, sentences: Iterable[Tokens]) -> Self:
        """There is nothing to learn."""
        return self

    def predict(self, sentences: Iterable[Tokens]) -> list[Chunked]:
        """The stored chunks. If the words occur twice, the parts of speech choose between them."""
        return [sentence.chunked(self._look_up(sentence)) for sentence in each(tagged, sentences)]

    def _look_up(self, sentence: Tagged) -> list[str]:
        words, tags = map(tuple, sentence.respelled())
        require(words in self._answers, f"the column has no answer for {' '.join(words)[:60]!r}")
        return self._answers[words].get(tags) or next(iter(self._answers[words].values()))


@dataclass(frozen=True)
class Parsed(Decision):
    """The parse that a word's chunk was read from."""

    tree: str

    def _reasons(self) -> list[str]:
        return [f"It is read from the parse {self.tree}"]


class _Line(str):
    """A tree in brackets, which unlike a `str` can be marked with its corpus."""


def _lines(trees: Iterable[nltk.Tree | str]) -> list[str]:
    given = list(trees) if isinstance(trees, Iterable) else []
    is_list = not isinstance(trees, str | nltk.Tree)
    are_trees = given and all(isinstance(tree, nltk.Tree | str) for tree in given)
    require(is_list and are_trees, "trees must be a list of trees for the parser to learn from")
    return [t if isinstance(t, str) else from_same_corpus(_Line(one_line(t)), t) for t in given]


class ParserChunker(Chunker):
    """A parser that learns from `trees`, and whose parses are flattened by `chunks.from_tree`.

    It obeys the parts of speech that it is given. From chunked sentences it learns only which
    types of chunk the task has.
    """

    def __init__(self, parser: Parser, trees: Iterable[nltk.Tree | str]) -> None:
        require(isinstance(parser, Parser), f"parser must be a parser, not {parser!r:.40}")
        self.parser = parser.clone()
        self.trees = trees if isinstance(trees, LeftOut) else _lines(trees)

    def __repr__(self) -> str:
        if self.left_out() is not None:
            return f"ParserChunker({self.parser!r}, {self.trees!r})"
        digest = hashlib.sha256("\n".join(self.trees).encode()).hexdigest()[:16]
        return f"ParserChunker({self.parser!r}, <{len(self.trees):,} trees, {digest}>)"

    @property
    def reads_encoder(self) -> bool:
        return getattr(self.parser, "encoder", False) is True

    def left_out(self) -> LeftOut | None:
        return self.trees if isinstance(self.trees, LeftOut) else None

    def unaware_of(self, sentences: list[Tagged]) -> Self:
        """An untrained copy without the trees of these sentences, which it is to be judged on."""
        asked = {tuple(sentence.respelled().words) for sentence in sentences}
        words = (tuple(map(canonical, plain(tree).leaves())) for tree in self._read())
        kept = [tree for tree, own in zip(self.trees, words, strict=True) if own not in asked]
        require(kept, "the parser has no trees left once those of the tuning data are set aside")
        return self.clone(trees=kept)

    def corpora(self, data: list[Any]) -> dict[str, int]:
        return sources([*data, *self.trees])

    def _read(self) -> list[nltk.Tree]:
        return list(corpus.read_trees(io.StringIO("\n".join(self.trees))))

    def _fit(self, sentences: list[Tagged], chunk_tags: list[list[str]]) -> None:
        spans = (Tagged.chunked(*pair).spans() for pair in zip(sentences, chunk_tags, strict=True))
        self._types = sorted({span.label for found in spans for span in found})
        self._trained = fit_cached(self.parser.clone(), self._read())
        self.checksums = sorted({checksum(plain(tree).leaves()) for tree in self._read()})
        self.history.append({"trees": len(self.trees), "types": len(self._types)})

    def _chunk(self, sentences: list[Tagged]) -> list[list[str]]:
        return list(map(self._flattened, self._trained.predict(s.pairs() for s in sentences)))

    def _flattened(self, tree: nltk.Tree) -> list[str]:
        chunks = from_tree(tree)
        return encode([span for span in chunks.spans() if span.label in self._types], len(chunks))

    def _explain(self, sentence: Tagged, position: int, facts: dict[str, Any]) -> Parsed:
        tree = self._trained.parse_one(sentence.pairs())
        return Parsed(**facts, chunk=self._flattened(tree)[position], tree=one_line(tree))

    def _describe(self, limit: int) -> str:
        return f"{self.parser!r} on {len(self.trees):,} trees, keeping {', '.join(self._types)}"

    def _without_examples(self) -> Self:
        other = copy(self)
        other.__dict__["trees"] = LeftOut("training trees", len(self.trees))
        return other

    def _state(self) -> State:
        return super()._state() | {"parser": self._trained, "types": self._types}

    def _restore(self, state: State) -> None:
        super()._restore(state)
        self._trained, self._types = state["parser"], state["types"]

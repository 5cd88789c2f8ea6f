"""What every parser offers, on top of its own `fit` and `analyse`."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from math import ceil, fsum
from typing import Any

from joblib import Parallel, delayed
from joblib.parallel import get_active_backend
from nltk.parse.api import ParserI

from headway.errors import require_number
from headway.parsing.chart import Chart
from headway.progress import bar, notice
from headway.storage import Model
from headway.trees import Tree
from headway.words import Sentence

BATCH = 500
"""The most sentences that are sent to another process with one copy of the model."""


@dataclass
class Analysis:
    """A sentence's best tree, and how the parser came to it."""

    tree: Tree
    logprob: float
    """The natural logarithm of the tree's probability."""
    events: list[Any] = field(repr=False)
    """The decisions that make the tree. Each has a `logprob`, and these add up to the tree's."""
    chart: Chart = field(repr=False)
    parser: "Parser" = field(repr=False)
    sentence: list[tuple[str, str | None]] = field(repr=False)
    """Each word, with the tag that the caller fixed for it or None."""
    notices: list[str] = field(default_factory=list)
    """What the user should know, such as that the tree was joined from pieces."""
    factors: list[Any] = field(default_factory=list, repr=False)
    """The opinions of the parser's advisers, if it has any. Each has a `log`."""

    @property
    def score(self) -> float:
        """What the search made as large as it could: `logprob`, plus the factors' logarithms."""
        return self.logprob + fsum(factor.log for factor in self.factors)


class Parser(Model, ParserI):
    """A parser in NLTK's sense that can also show its working."""

    def analyse(self, sentence: Sentence) -> Analysis:
        """Parse text, words or (word, tag) pairs, and keep the chart and the events."""
        raise NotImplementedError

    def parse(self, sent: Sentence) -> Iterator[Tree]:
        """The best tree, as the iterator that NLTK expects."""
        return iter([self.parse_one(sent)])

    def parse_one(self, sent: Sentence) -> Tree:
        """The best tree."""
        tree, notices = self._best_tree(sent)
        for message in notices:
            notice(message)
        return tree

    def predict(self, sentences: Iterable[Sentence], jobs: int = 1) -> list[Tree]:
        """The best tree for each sentence, found on `jobs` cores."""
        trees = []
        for number, (tree, notices) in enumerate(self._best_trees(sentences, jobs), start=1):
            trees.append(tree)
            for message in notices:
                notice(f"Sentence {number}: {message}")
        return trees

    def _best_tree(self, sentence: Sentence) -> tuple[Tree, list[str]]:
        """A tree and its notices. A subclass may skip the work that only `analyse` needs."""
        analysis = self.analyse(sentence)
        return analysis.tree, analysis.notices

    def _best_trees(
        self, sentences: Iterable[Sentence], jobs: int
    ) -> Iterator[tuple[Tree, list[str]]]:
        require_number("jobs", jobs, 1)
        sentences = list(sentences)
        results = map(self._best_tree, sentences) if jobs == 1 else self._shared(sentences, jobs)
        with bar("Parsing", len(sentences)) as done:
            for result in results:
                done.update()
                yield result

    def _shared(self, sentences: list[Sentence], jobs: int) -> Iterator[tuple[Tree, list[str]]]:
        """Threads share one copy of the model, and the kernels release Python's lock.

        If the caller has told joblib to use other processes, or a cluster, the model has to travel.
        """
        backend, _ = get_active_backend(prefer="threads")
        travels = not getattr(backend, "supports_sharedmem", False)
        size = max(1, min(BATCH, ceil(len(sentences) / jobs))) if travels else 1
        batches = (sentences[start : start + size] for start in range(0, len(sentences), size))
        run = Parallel(jobs, prefer="threads", return_as="generator", batch_size=1)
        return chain.from_iterable(run(delayed(self._batch)(batch) for batch in batches))

    def _batch(self, sentences: list[Sentence]) -> list[tuple[Tree, list[str]]]:
        return list(map(self._best_tree, sentences))

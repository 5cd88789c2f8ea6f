"""A corpus cut into its parts.

The sentences are kept once, as tuples that nobody can change. Each corpus object makes its own
lists and trees from these, a part at a time, so changing one leaves every other as it was.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from headway.chunks import Chunked
from headway.storage.model import STANDING_IN
from headway.trees import Tree

S = TypeVar("S", Tree, Chunked)

Frozen = tuple[Any, ...]
"""A tree as (label, child, ...), or a chunked sentence as its triples."""


@dataclass(repr=False, eq=False)
class Corpus:
    """What a treebank and a chunk corpus share."""

    name: str
    source: str
    """The file or folder that it was read from."""
    _parts: dict[str, list[Frozen]]
    is_pocket: bool = False
    problem: str | None = None
    """If this stands in for a real corpus, why that one could not be had."""

    def __repr__(self) -> str:
        sizes = ", ".join(f".{name} {len(part):,}" for name, part in self._parts.items())
        return f"<{self.name}: {sizes} sentences>"

    def _made(self, make: Callable[[Frozen], S], part: str) -> list[S]:
        """Each sentence is marked with its corpus, so that a model can say what trained it."""
        sentences = list(map(make, self._parts.get(part, [])))
        for sentence in sentences:
            sentence.corpus = self.name + STANDING_IN * bool(self.problem)
        return sentences


class Treebank(Corpus):
    """Trees rooted in `TOP`, with their function tags and traces."""

    @cached_property
    def train(self) -> list[Tree]:
        """The trees to learn from."""
        return self._made(thaw, "train")

    @cached_property
    def dev(self) -> list[Tree]:
        """The trees to choose settings on, of at most 40 words."""
        return self._made(thaw, "dev")

    @cached_property
    def test(self) -> list[Tree]:
        """The trees to measure on, once, of at most 40 words."""
        return self._made(thaw, "test")

    @cached_property
    def everyday(self) -> list[Tree]:
        """In the pocket treebank, the many more trees that only the ready models learn from."""
        return self._made(thaw, "everyday")


class ChunkCorpus(Corpus):
    """Chunked sentences. To choose settings, train on `held_in` and score on `held_out`."""

    @cached_property
    def train(self) -> list[Chunked]:
        """The sentences to learn from."""
        return self._made(Chunked, "train")

    @cached_property
    def test(self) -> list[Chunked]:
        """The sentences to measure on, once."""
        return self._made(Chunked, "test")

    @cached_property
    def everyday(self) -> list[Chunked]:
        """Among the pocket treebank's chunks, those of its `everyday` trees."""
        return self._made(Chunked, "everyday")

    @cached_property
    def held_in(self) -> list[Chunked]:
        """The first nine tenths of `train`."""
        return self._made(Chunked, "train")[: self._cut]

    @cached_property
    def held_out(self) -> list[Chunked]:
        """The last tenth of `train`."""
        return self._made(Chunked, "train")[self._cut :]

    @property
    def _cut(self) -> int:
        return len(self._parts["train"]) * 9 // 10


def freeze(trees: Iterable[Tree]) -> list[Frozen]:
    """Trees as nested tuples, with one copy of each subtree that is a tag over a word."""
    shared: dict[Frozen, Frozen] = {}

    def frozen(tree: Tree) -> Frozen:
        if tree and isinstance(tree[0], str):
            pair = tree.label(), tree[0]
            return shared.setdefault(pair, pair)
        return tree.label(), *map(frozen, tree)

    return list(map(frozen, trees))


def thaw(frozen: Frozen) -> Tree:
    """A new tree from nested tuples."""
    return Tree(frozen[0], [child if type(child) is str else thaw(child) for child in frozen[1:]])

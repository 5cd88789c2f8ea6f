"""LSOMMBL: a window of words and tags, classified by the mapped memory in `memory.py`."""

from typing import cast

from headway.chunking.chunker import require_within
from headway.chunking.classifier import Legend
from headway.chunking.learners.digests import MemoryChunker
from headway.chunking.learners.lsommbl.memory import MappedMemory, Unit
from headway.chunking.sentences import position_in
from headway.errors import require_number

MAX_SIZE, MAX_EPOCHS = 100, 1000


class LSOMMBL(MemoryChunker):
    """Files the training words under the units of a map, and searches only a few units' files.

    The map is a square with `size` units to a side, trained for `epochs` rounds. The learner sees
    `window` words on each side. Each stage after the first also sees guessed chunk tags.
    """

    def __init__(
        self,
        *,
        size: int = 20,
        epochs: int = 10,
        seed: int = 0,
        window: int = 2,
        stages: int = 1,
        scheme: str = "ioe2",
        direction: str = "forward",
    ) -> None:
        super().__init__(window=window, stages=stages, scheme=scheme, direction=direction)
        require_within("size", size, 1, MAX_SIZE)
        require_within("epochs", epochs, 1, MAX_EPOCHS)
        require_number("seed", seed, 0)
        self.size = size
        self.epochs = epochs
        self.seed = seed

    def units(self, *, limit: int = 3, stage: int = -1) -> list[Unit]:
        """The map of one stage, counting from 0: each unit in use, with its commonest items."""
        self._require_fitted()
        require_number("limit", limit, 0)
        memory = self._classifiers[position_in(self._classifiers, stage, "stage", "this model")]
        return cast(MappedMemory, memory).units(limit)

    def _classifier(self, legend: Legend) -> MappedMemory:
        return MappedMemory(legend, size=self.size, epochs=self.epochs, seed=self.seed)

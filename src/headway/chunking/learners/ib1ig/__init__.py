"""IB1-IG: a window of words and tags, classified by the nearest neighbours in `memory.py`."""

from headway.chunking.chunker import require_within
from headway.chunking.classifier import Legend
from headway.chunking.learners.digests import MemoryChunker
from headway.chunking.learners.ib1ig.memory import MAX_K, Memory


class IB1IG(MemoryChunker):
    """Keeps every training word, and lets those at the `k` nearest distances vote.

    It sees `window` words on each side. Each stage after the first also sees guessed chunk tags.
    """

    def __init__(
        self,
        *,
        k: int = 3,
        window: int = 3,
        stages: int = 2,
        scheme: str = "ioe2",
        direction: str = "backward",
    ) -> None:
        super().__init__(window=window, stages=stages, scheme=scheme, direction=direction)
        require_within("k", k, 1, MAX_K)
        self.k = k

    def _classifier(self, legend: Legend) -> Memory:
        return Memory(legend, k=self.k)

"""The best chunker: five good members whose mistakes differ, under a majority vote on brackets.

Four are one learner, shown the task in four ways. IOB2 marks where chunks begin and IOE2 where they
end, and reading backward puts the labels already given on a word's other side. The fifth learns
rules, and so goes wrong in ways of its own.
"""

from typing import Any

from headway.best.chunking.member import RichMaxEnt
from headway.chunking import ALLiS, Chunker
from headway.combining import Ensemble, Majority

# The best come first, since a tie goes to the earliest.
VIEWS = ("ioe2", "backward"), ("iob2", "forward"), ("ioe2", "forward"), ("iob2", "backward")


class BestChunker(Ensemble):
    """An `Ensemble` with its members chosen. `seed` sets the order in which they see the words."""

    def __init__(self, *, seed: int = 0) -> None:
        team: dict[str, Chunker] = {
            f"{scheme.upper()} {direction}": RichMaxEnt(
                scheme=scheme, direction=direction, seed=seed
            )
            for scheme, direction in VIEWS
        }
        super().__init__(team | {"ALLiS": ALLiS()}, Majority(on="brackets"))
        self.seed = seed

    @classmethod
    def from_trained(cls, *arguments: Any, **options: Any) -> Any:
        """With other members or another combiner, as from `using`, it is a plain `Ensemble`."""
        return Ensemble.from_trained(*arguments, **options)

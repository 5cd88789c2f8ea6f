"""The best chunker: five good members whose mistakes differ, under a majority vote on brackets.

Four are one learner, shown the task in four ways. IOB2 marks where chunks begin and IOE2 where they
end, and reading backward puts the labels already given on a word's other side. The fifth learns
rules, and so goes wrong in ways of its own.

With the encoder, three are networks that read its vectors. The other two are the first of the four,
and can outvote the networks only where those disagree.
"""

from collections.abc import Iterable
from typing import Any, Self

from headway.best.chunking import reading
from headway.best.chunking.encoded import EncoderChunker
from headway.best.chunking.member import RichMaxEnt
from headway.chunking import ALLiS, Chunker
from headway.chunking.sentences import Tagged, Tokens
from headway.combining import Ensemble, Majority, Outputs
from headway.errors import require_choice, require_number

# The best come first, since a tie goes to the earliest.
VIEWS = ("ioe2", "backward"), ("iob2", "forward"), ("ioe2", "forward"), ("iob2", "backward")
NETWORKS = 3


class BestChunker(Ensemble):
    """An `Ensemble` with its members chosen. `seed` sets the order in which they see the words.

    With `encoder`, some members read the pretrained encoder, which suits English alone.
    """

    def __init__(self, *, seed: int = 0, encoder: bool = False) -> None:
        require_choice("encoder", encoder, [False, True])
        team: dict[str, Chunker] = {
            f"{scheme.upper()} {direction}": RichMaxEnt(
                scheme=scheme, direction=direction, seed=seed
            )
            for scheme, direction in VIEWS[: 2 if encoder else None]
        }
        if encoder:
            seeds = enumerate(range(NETWORKS * seed, NETWORKS * (seed + 1)), 1)
            team = {f"Network {n}": EncoderChunker(seed=own) for n, own in seeds} | team
        else:
            team["ALLiS"] = ALLiS()
        super().__init__(team, Majority(on="brackets"))
        self.seed, self.encoder = seed, encoder

    def fit(self, sentences: Iterable[Tokens], *, jobs: int = 1) -> Self:
        """With the encoder it keeps to one core, where the networks can share one reading."""
        require_number("jobs", jobs, 1)
        with reading.only_once():
            return super().fit(sentences, jobs=1 if self.encoder else jobs)

    def _outputs(self, sentences: list[Tagged]) -> Outputs:
        """With the encoder, so few at a time that each network finds them read by the first."""
        ask, size = super()._outputs, reading.RECENT * reading.BATCH
        if not self.encoder:
            return ask(sentences)
        parts = [ask(sentences[start : start + size]) for start in range(0, len(sentences), size)]
        return Outputs({name: [s for part in parts for s in part[name]] for name in self.trained})

    @classmethod
    def from_trained(cls, *arguments: Any, **options: Any) -> Any:
        """With other members or another combiner, as from `using`, it is a plain `Ensemble`."""
        return Ensemble.from_trained(*arguments, **options)

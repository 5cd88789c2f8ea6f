"""Scores, ours and published, as the cells of a table."""

from typing import NamedTuple

from headway import scoring
from headway.scoring import Counts, Score


class Published(NamedTuple):
    """A figure from Collins (2003), in percent."""

    precision: float
    recall: float

    @property
    def f(self) -> float:
        return 2 * self.precision * self.recall / (self.precision + self.recall)


def figures(counts: Counts | Published | None) -> list[str]:
    """Precision, recall and F as a table's cells. A published figure has one decimal."""
    if counts is None:
        return ["", "", ""]
    digits = 1 if isinstance(counts, Published) else 2
    return [f"{x:.{digits}f}" for x in (counts.precision, counts.recall, counts.f)]


def spread(score: Score) -> str:
    """The 95% interval around an F."""
    interval = scoring.bootstrap(score)
    return f"{interval.low:.1f} to {interval.high:.1f}"


def gain(first: Score, second: Score) -> str:
    """The first F less the second, with its paired 95% interval."""
    interval = scoring.paired_bootstrap(first, second)
    return f"{interval.estimate:+.2f} ({interval.low:+.2f} to {interval.high:+.2f})"

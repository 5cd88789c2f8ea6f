"""Bootstrap intervals: how much a score owes to the sentences that happened to be in the test set.

Draw as many sentences as the test set has, with replacement, and score them. Do so many times, and
report the middle 95% of the scores. To compare two systems, score both on each draw and take the
difference: luck that they share then cancels, which makes the interval much narrower.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from headway.errors import HeadwayError, require, require_choice, require_number
from headway.scoring.score import Counts, Score

MEASURES = ("f", "precision", "recall")


@dataclass(frozen=True, repr=False)
class Interval:
    """A score, or a difference between two, and the range that it probably lies in."""

    estimate: float
    low: float
    high: float
    level: float
    """The percentage of draws that fell between `low` and `high`."""

    @property
    def excludes_zero(self) -> bool:
        """For a difference: is it significant at this level?"""
        return self.low > 0 or self.high < 0

    def __repr__(self) -> str:
        return f"{self.estimate:.2f} ({self.level:g}% interval: {self.low:.2f} to {self.high:.2f})"


def bootstrap(
    score: Score, *, measure: str = "f", level: float = 95, draws: int = 2000, seed: int = 0
) -> Interval:
    """The interval around one system's score."""
    estimates, drawn = _resample([score], measure, draws, seed)
    return _interval(estimates[0], drawn[:, 0], level)


def paired_bootstrap(
    first: Score,
    second: Score,
    *,
    measure: str = "f",
    level: float = 95,
    draws: int = 2000,
    seed: int = 0,
) -> Interval:
    """The interval around the first system's score minus the second's, on the same sentences."""
    estimates, drawn = _resample([first, second], measure, draws, seed)
    return _interval(estimates[0] - estimates[1], drawn[:, 0] - drawn[:, 1], level)


def _resample(
    scores: Sequence[Score], measure: str, draws: int, seed: int
) -> tuple[list[float], np.ndarray]:
    """Each system's score on the whole test set, and a row of scores for each draw."""
    require_choice("measure", measure, MEASURES)
    require_number("draws", draws, 1)
    require_number("seed", seed, 0)
    counts = _counts(scores)
    size, random = counts.shape[1], np.random.default_rng(seed)
    empty = [0.0 if score.gold or score.guessed else score.f for score in scores]

    def measured(times_drawn: np.ndarray) -> list[float]:
        rows = zip((times_drawn @ counts).tolist(), empty, strict=True)
        return [getattr(Counts(*totals), measure) if any(totals) else e for totals, e in rows]

    samples = (np.bincount(random.integers(size, size=size), minlength=size) for _ in range(draws))
    return measured(np.ones(size)), np.array([measured(sample) for sample in samples])


def _counts(scores: Sequence[Score]) -> np.ndarray:
    """For each system and sentence: matched, gold and guessed."""
    for score in scores:
        if not getattr(score, "sentences", None):
            raise HeadwayError(f"expected a score with counts for each sentence, not {score!r:.40}")
    gold = [[sentence.gold for sentence in score.sentences] for score in scores]
    require(gold[0] == gold[-1], "the two systems must be scored on the same gold sentences")
    rows = [[(s.matched, s.gold, s.guessed) for s in score.sentences] for score in scores]
    return np.array(rows, dtype=float)


def _interval(estimate: float, drawn: np.ndarray, level: float) -> Interval:
    require_number("level", level, 1, whole=False)
    require(level < 100, f"level is a percentage below 100, not {level!r}")
    low, high = np.percentile(drawn, [50 - level / 2, 50 + level / 2]).tolist()
    return Interval(estimate, low, high, level)

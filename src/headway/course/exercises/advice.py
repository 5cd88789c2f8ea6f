"""The exercises of "Past the papers" and "Today's methods"."""

from collections.abc import Callable
from itertools import combinations
from math import hypot, log
from random import Random

from headway.course.checking.cases import chance, some
from headway.course.checking.comparing import near
from headway.course.exercise import Case, Function, Question, Quiz

by_hand = Quiz(
    {
        "the odds that it is a phrase": Question(
            4,
            [
                (0.8, "That is the probability. Divide it by the probability of no."),
                (0.25, "Those are the odds against. Put yes on top."),
            ],
        ),
        "the verb's tree": Question(
            2.4,
            [
                (0.72, "Raise the adviser's probability to its weight first: a square root."),
                (0.36, "A weight is a power, and not a multiplier."),
                (1.07, "A no gets no factor. It is in the odds of the tree that says yes."),
            ],
        ),
        "the noun's tree": Question(
            3.6,
            [
                (1.8, "This tree has the extra phrase, so it gets that factor too."),
                (1.61, "A phrase's factor comes from its odds, and not its probability."),
                (7.2, "The odds are raised to their weight too: a square root."),
                (6.48, "Raise each adviser's figure to its weight first: a square root."),
            ],
        ),
        "the winner": Question("noun", [("verb", "The tree with the higher score wins.")]),
        "the winner if b and c are 0": Question(
            "verb", [("noun", "Anything to the power 0 is 1, which leaves only Model 2.")]
        ),
    }
)

Opinions = list[tuple[str, float]]
Weights = dict[str, float]


def _odds(p: float) -> float:
    return p / (1 - p)


def _scorer(term: Callable[[str, float, float], float]) -> Callable[..., float]:
    def advised(logprob: float, opinions: Opinions, weights: Weights) -> float:
        return logprob + sum(term(kind, p, weights[kind]) for kind, p in opinions)

    return advised


_advised = _scorer(lambda kind, p, weight: weight * log(_odds(p) if kind == "phrase" else p))
_WEIGHTS = {"tag": 1.0, "head": 0.5, "phrase": 0.25}


def _draw_opinions(rng: Random) -> Case:
    opinions = [(kind, chance(rng)) for kind in [*_WEIGHTS] * 2]
    weights = {kind: rng.randint(0, 8) / 4 for kind in _WEIGHTS}
    return -rng.randint(1, 99) / 2, some(rng, opinions), weights


advised = Function(
    _advised,
    cases=[
        (-10.0, [], _WEIGHTS),
        (-10.0, [("tag", 0.5)], _WEIGHTS),
        (-10.0, [("head", 0.25)], _WEIGHTS),
        (-10.0, [("phrase", 0.9)], _WEIGHTS),
        (-30.0, [("head", 0.1), ("head", 0.7), ("phrase", 0.2), ("tag", 0.9)], _WEIGHTS),
    ],
    mistakes={
        _scorer(lambda kind, p, weight: weight * log(p)): "For a phrase, use the odds.",
        _scorer(lambda kind, p, weight: weight * log(_odds(p))): (
            "Only a phrase uses the odds. Every tree has one tag and one head for each word."
        ),
        _scorer(lambda kind, p, weight: log(_odds(p) if kind == "phrase" else p)): (
            "Multiply each logarithm by its adviser's weight."
        ),
        _scorer(lambda kind, p, weight: log(weight * (_odds(p) if kind == "phrase" else p))): (
            "The weight goes outside the logarithm, since it is a power."
        ),
        lambda logprob, opinions, weights: _advised(0.0, opinions, weights): (
            "Those are the factors alone. Add Model 2's `logprob`."
        ),
    },
    same=near,
    draw=_draw_opinions,
)


def _descent(size: Callable[[list[float]], float], sign: int = -1) -> Callable[..., float]:
    """`size` turns the errors so far into what the last of them is divided by."""

    def adagrad(errors: list[float], rate: float) -> float:
        steps = (error / size(errors[: i + 1]) for i, error in enumerate(errors))
        return sign * rate * sum(steps)

    return adagrad


def _length(errors: list[float]) -> float:
    return hypot(*errors)


adagrad = Function(
    _descent(_length),
    cases=[([], 0.1), ([0.5], 0.1), ([0.3, -0.4], 0.1), ([-0.9, -0.6, 0.2, -0.1], 0.5)],
    mistakes={
        _descent(_length, sign=1): "Step against the error: subtract.",
        _descent(lambda errors: 1): "Divide each step by the root of the squares so far.",
        _descent(lambda errors: _length(errors) ** 2): "Take the square root of the sum.",
        _descent(lambda errors: abs(errors[-1])): "Add each square to those that came before.",
    },
    same=near,
    draw=lambda rng: (some(rng, [n / 10 for n in range(-15, 16) if n], 1, 8), chance(rng)),
)

trust = Quiz(
    {
        "the best of twenty weights on dev gives a fair figure for new text": Question(
            False, [(True, "The best of twenty is partly the luckiest. It takes fresh data.")]
        ),
        "an idea that gains nothing here would gain nothing on Model 2 alone": Question(
            False, [(True, "The advisers may already supply what the idea would have added.")]
        ),
        "a model that cannot build a tree can still improve a parser": Question(
            True, [(False, "None of our three advisers can build one, and see what they gained.")]
        ),
        "the scores of all a sentence's trees add up to the sentence's probability": Question(
            False, [(True, "That held for Model 2. The factors are not shares of anything.")]
        ),
    }
)

crossing = Quiz(
    {
        "old men": Question(
            6,
            [
                (1.5, "Divide by P(∅), which here is less than 1 − P(label)."),
                (0.6, "That is P(label). Divide it by P(∅)."),
                (1.79, "That is the gain. Give the number before the logarithm is taken."),
            ],
        ),
        "men sleep": Question(
            4, [(0.8, "That is P(label). Divide it by P(∅)."), (0.25, "Put the label on top.")]
        ),
        "the tree takes": Question(
            "old men",
            [
                ("men sleep", "Compare P(label) / P(∅), and not P(label)."),
                ("NP", "Give the span's words, and not its label."),
            ],
        ),
    }
)

Gains = dict[tuple[int, int], float]


def _search(
    own: Callable[[float], float] = lambda gain: max(gain, 0),
    join: Callable[[float, float], float] = lambda own, inside: own + inside,
    splits: slice = slice(None),
) -> Callable[..., float]:
    def best_gain(gains: Gains, start: int, end: int) -> float:
        best: Gains = {}
        for i, j in sorted(gains, key=lambda span: span[1] - span[0]):
            parts = (best[i, k] + best[k, j] for k in range(i + 1, j)[splits])
            best[i, j] = join(own(gains[i, j]), max(parts, default=0))
        return best[start, end]

    return best_gain


def _without_words(gains: Gains, start: int, end: int) -> float:
    return _search()({(i, j): gain * (j - i > 1) for (i, j), gain in gains.items()}, start, end)


def _every_gain(gains: Gains, start: int, end: int) -> float:
    return sum(gain for (i, j), gain in gains.items() if gain > 0 and start <= i < j <= end)


def _some_gains(rng: Random) -> Case:
    size = rng.randint(1, 6)
    gains = {span: rng.randint(-12, 12) / 4 for span in combinations(range(size + 1), 2)}
    return gains, *rng.choice([(0, size), rng.choice(list(gains))])


best_gain = Function(
    _search(),
    cases=[
        ({(0, 1): 2}, 0, 1),
        ({(0, 1): -1}, 0, 1),
        ({(0, 1): 1, (1, 2): -2, (0, 2): 3}, 0, 2),
        ({(0, 1): -1, (1, 2): -1, (2, 3): -1, (0, 2): 2, (1, 3): 1, (0, 3): 4}, 0, 3),
    ],
    mistakes={
        _search(own=lambda gain: gain): "A span whose gain is below 0 is left as no phrase.",
        _search(join=max): "A phrase may hold other phrases: add its gain to that of its parts.",
        _search(splits=slice(1)): "Try every split, and keep the best.",
        _without_words: "A single word may be a phrase too, so it has a gain of its own.",
        _every_gain: "Two spans that cross cannot both be phrases.",
    },
    same=near,
    draw=_some_gains,
)

ask = Quiz(
    {
        "which of two trees is the more probable?": Question(
            "both",
            [
                ("Model 2", "The other multiplies its answers for all the spans."),
                ("span parser", "The other multiplies its events."),
            ],
        ),
        "which training sentences support this attachment?": Question(
            "Model 2", [("both", "A network's weights keep no trace of which tree changed them.")]
        ),
        "which of two word orders is the more probable?": Question(
            "Model 2", [("both", "One of them takes the words as given.")]
        ),
        "is an unseen word more like a month or a firm?": Question(
            "span parser", [("both", "One of them counts all such words as UNKNOWN.")]
        ),
    }
)

"""The factors of a parser's advisers, as `advice.js` draws them beside its events."""

import math
from collections.abc import Sequence

from headway.parsing.collins.advice import Factor
from headway.widgets.core.base import Data
from headway.widgets.core.formatting import figure, probability, signed

SHOWN = 8  # features, before the rest are summed
_ADVISERS = {"tag": "The tagger", "head": "The head adviser", "phrase": "The phrase adviser"}
_KEY = (
    "A class is a coarse tag, and a cue is a small word itself or any other word’s tag. A count, "
    "such as verbs=0, is of the words between i and j. Rivals are those of j’s class, and openings "
    "and closings are brackets. <s> and </s> lie past the ends."
)
_TAG_KEY = (
    "−1 and +1 are the words before and after, and <s> is the start. “Usually” is a word’s "
    "commonest tag in training, and “can be” and “tags” are all that it had; ?xs is an unseen word "
    "with a small letter first and s last. “Initial” and “shape” write X for capitals, x for small "
    "letters and 9 for digits, and “first” or “later” is the place in the sentence. “Seen” counts "
    "a rare word in training, up to 2. “With -s”, “without -ed”, “lower case” and “last part” give "
    "the tag of the word so changed. “Bias” is there for every word."
)
_NOTES = {
    "tag": "These weights are for this tag. Its rivals have theirs, and neighbouring tags count. "
    + _TAG_KEY,
    "head": f"Word i modifies j, which lies to that side. Totals go into a softmax. {_KEY}",
    "phrase": f"Word i is the first, and j the last. The total is the log of the odds. {_KEY}",
}
_NETWORK = "This is a neural network’s answer. It has no features that can be read."


def unshared(first: Sequence[Factor], second: Sequence[Factor]) -> list[list[Factor]]:
    """Each tree's factors, without those that the other has too."""
    return [[f for f in own if f not in other] for own, other in ((first, second), (second, first))]


def factor_data(factor: Factor) -> Data:
    """A factor, how it comes from the adviser's probability, and the features behind that."""
    features = list(factor.features().items())
    is_network = len(features) == 1 and features[0][0].startswith("the encoder")
    is_odds, belief = factor.kind == "phrase", figure(factor.probability)
    base = belief if "×" in belief else None  # a base is drawn in brackets, clear of its power
    return {
        "adviser": _ADVISERS[factor.kind],
        "claim": factor.claim,
        "belief": belief,
        "base": f"odds {_size(factor.log / factor.weight)}" if is_odds else base,
        "weight": f"{factor.weight:g}",
        "probability": _size(factor.log),
        "text": f"{_ADVISERS[factor.kind]}’s factor for {factor.claim}",
        "features": None if is_network else [[name, signed(weight)] for name, weight in features],
        "shown": SHOWN,
        "rest": signed(math.fsum(weight for _, weight in features[SHOWN:])),
        "total": signed(math.fsum(weight for _, weight in features)),
        "note": _NETWORK if is_network else _NOTES[factor.kind],
    }


def _size(log: float) -> str:
    return f"{math.exp(min(log, 700)):,.0f}" if log > math.log(999) else probability(log)

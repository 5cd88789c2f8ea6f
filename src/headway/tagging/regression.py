"""Logistic regression: P(class | x) = softmax(x · weights), trained on small batches.

A weight's gradient is its input's expected value less its true one.
"""

from collections.abc import Callable, Sequence

import numpy as np
from scipy.special import softmax

from headway.tagging.adam import Adam

PASSES, RATE = 4, 0.005
DROPOUT = 0.1  # the share of the inputs that is hidden at each step, so that none is relied on


def train(
    inputs: Callable[[int], np.ndarray], answers: Sequence[list[int]], classes: int
) -> np.ndarray:
    """Weights by input and class. Batch `n` has the rows `inputs(n)`, of classes `answers[n]`."""
    random = np.random.default_rng(0)
    batches = [n for _ in range(PASSES) for n in random.permutation(len(answers)).tolist()]
    weights = np.zeros((inputs(0).shape[1], classes), np.float32)
    adam = Adam(weights, RATE, len(batches))
    for batch in batches:
        x = inputs(batch)
        x = x * (random.random(x.shape, np.float32) > DROPOUT) / (1 - DROPOUT)
        errors = softmax(x @ weights, axis=1)
        errors[np.arange(len(x)), answers[batch]] -= 1
        adam.step(x.T @ errors)
    return weights

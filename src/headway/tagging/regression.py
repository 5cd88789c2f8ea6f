"""Logistic regression: P(class | x) = softmax(x · weights), trained on small batches.

A weight's gradient is its input's expected value less its true one. Adam (Kingma and Ba 2015)
follows a running mean of the gradients, in steps scaled by their usual size.
"""

import numpy as np

PASSES, BATCH, RATE = 4, 256, 0.006
DROPOUT = 0.1  # the share of the inputs that is hidden at each step, so that none is relied on


def softmax(scores: np.ndarray) -> np.ndarray:
    """Scores as probabilities, along the last axis."""
    weights = np.exp(scores - scores.max(-1, keepdims=True))
    return weights / weights.sum(-1, keepdims=True)


def train(
    rows: np.ndarray, unit: float, answers: np.ndarray, counts: np.ndarray, classes: int
) -> np.ndarray:
    """Weights by input and class. An example's inputs are `unit` times its row."""
    random = np.random.default_rng(0)
    orders = (random.permutation(len(rows)) for _ in range(PASSES))
    batches = [order[i : i + BATCH] for order in orders for i in range(0, len(rows), BATCH)]
    weights, mean, square = np.zeros((3, rows.shape[1], classes), np.float32)
    for step, batch in enumerate(batches, start=1):
        shown = random.random(rows[batch].shape, np.float32) > DROPOUT
        x = rows[batch] * shown * np.float32(unit / (1 - DROPOUT))
        errors = softmax(x @ weights)
        errors[np.arange(len(batch)), answers[batch]] -= 1
        gradient = x.T @ (errors * counts[batch, None])
        mean += 0.1 * (gradient - mean)
        square += 0.01 * (gradient**2 - square)
        direction = mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.99**step)) + 1e-6)
        weights -= RATE * (1 - step / (len(batches) + 1)) * direction
    return weights

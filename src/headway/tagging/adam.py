"""Adam (Kingma and Ba 2015): gradient descent for the models that read the encoder's vectors.

Each weight follows a running mean of its gradients, in steps scaled by their usual size.
"""

import numpy as np


class Adam:
    """Changes an array of weights in place. The rate falls evenly to nothing over `steps`."""

    def __init__(self, weights: np.ndarray, rate: float, steps: int) -> None:
        self.weights, self.rate, self.steps, self.taken = weights, rate, steps, 0
        self.mean, self.square = np.zeros_like(weights), np.zeros_like(weights)

    def step(self, gradient: np.ndarray) -> None:
        self.taken += 1
        self.mean += 0.1 * (gradient - self.mean)
        self.square += 0.01 * (gradient**2 - self.square)
        size = np.sqrt(self.square / (1 - 0.99**self.taken)) + 1e-6  # both means began at 0
        direction = self.mean / (1 - 0.9**self.taken) / size
        self.weights -= self.rate * (1 - self.taken / (self.steps + 1)) * direction

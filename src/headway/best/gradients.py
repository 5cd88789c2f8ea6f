"""Backpropagation: arrays that remember how they were made, so that an error can go back.

Each operation gives its result, and for each input a rule: from the loss's gradient at the result
to its gradient at that input. `backpropagate` applies the rules, the last first. That is the chain
rule, and it is all that a network needs in order to learn.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import count
from typing import Any

import numpy as np

Rule = Callable[[np.ndarray], np.ndarray]

_CLOCK = count()


class Value:
    """An array, made from the `part` of some inputs. Weights and data have no inputs."""

    def __init__(self, array: np.ndarray, *inputs: tuple["Value", Rule], part: Any = ...) -> None:
        self.array, self.inputs, self.part, self.time = array, inputs, part, next(_CLOCK)
        self.gradient: Any = None

    def receive(self, gradient: np.ndarray, part: Any) -> None:
        """A value that was used several times adds up the gradients from each use."""
        if self.gradient is None and part is ...:
            self.gradient = gradient.copy()
            return
        if self.gradient is None:
            self.gradient = np.zeros(self.array.shape, self.array.dtype)
        self.gradient[part] += gradient

    def __getitem__(self, part: Any) -> "Value":
        """Integers and slices only, so that no element is taken twice."""
        return Value(self.array[part], (self, lambda g: g), part=part)

    def __add__(self, other: "Value") -> "Value":
        """`other` may lack the first axes, as a bias does, and is then added all along them."""
        spread = tuple(range(self.array.ndim - other.array.ndim))
        summed = (other, lambda g: g.sum(spread) if spread else g)
        return Value(self.array + other.array, (self, lambda g: g), summed)

    def __mul__(self, other: "Value") -> "Value":
        a, b = self.array, other.array
        return Value(a * b, (self, lambda g: g * b), (other, lambda g: g * a))


def linear(x: Value | np.ndarray, weights: Value) -> Value:
    """x · weights, for each vector along the last axis. A plain array needs no gradient."""
    array, w = x.array if isinstance(x, Value) else x, weights.array
    rows = array.reshape(-1, len(w))
    inputs: list[tuple[Value, Rule]] = [(weights, lambda g: rows.T @ g.reshape(len(rows), -1))]
    if isinstance(x, Value):
        inputs.append((x, lambda g: (g.reshape(len(rows), -1) @ w.T).reshape(array.shape)))
    return Value((rows @ w).reshape(*array.shape[:-1], -1), *inputs)


def dots(left: Value, right: Value) -> Value:
    """From vectors by word and sentence: left[i] · right[j], by sentence, i and j."""
    a, b = left.array.swapaxes(0, 1), right.array.swapaxes(0, 1)
    to_left = (left, lambda g: (g @ b).swapaxes(0, 1))
    return Value(a @ b.mT, to_left, (right, lambda g: (g.mT @ a).swapaxes(0, 1)))


def relu(x: Value) -> Value:
    return Value(np.maximum(x.array, 0), (x, lambda g: g * (x.array > 0)))


def tanh(x: Value) -> Value:
    y = np.tanh(x.array)
    return Value(y, (x, lambda g: g * (1 - y * y)))


def sigmoid(x: Value) -> Value:
    y = (1 + np.tanh(x.array / 2)) / 2
    return Value(y, (x, lambda g: g * y * (1 - y)))


def dropout(x: Value, share: float, random: np.random.Generator | None) -> Value:
    """In training, hide a `share` of the numbers at `random`, and scale up the rest."""
    if random is None:
        return x
    kept = (random.random(x.array.shape, np.float32) > share) / np.float32(1 - share)
    return Value(x.array * kept, (x, lambda g: g * kept))


def stack(values: Sequence[Value]) -> Value:
    """Along a new first axis."""
    inputs = ((value, lambda g, i=i: g[i]) for i, value in enumerate(values))
    return Value(np.stack([value.array for value in values]), *inputs)


def join(left: Value, right: Value) -> Value:
    """End to end, along the last axis."""
    cut, both = left.array.shape[-1], np.concatenate([left.array, right.array], -1)
    return Value(both, (left, lambda g: g[..., :cut]), (right, lambda g: g[..., cut:]))


def backpropagate(outputs: Iterable[Value]) -> None:
    """From the `gradient` of these, find that of all that they were made from."""
    values = list(outputs)
    seen = set(values)
    for value in values:  # the list grows
        new = {source for source, _ in value.inputs} - seen
        values += new
        seen |= new
    for value in sorted(values, key=lambda value: -value.time):
        for source, rule in value.inputs:
            source.receive(rule(value.gradient), value.part)
        if value.inputs:
            value.gradient = None  # it has been passed on

"""Training by Adam on shuffled mini-batches."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from solutions.network.backpropagation import backpropagate
from solutions.network.layers import Network
from solutions.numerics import checks
from solutions.numerics.checks import Vector

MEAN_MEMORY, SQUARE_MEMORY, FLOOR = 0.9, 0.999, 1e-8  # Adam's β₁, β₂ and ε


@dataclass(frozen=True)
class Training:
    """The trained network, and J for each epoch, summed over its batches as they were met."""

    network: Network
    costs: Vector


def train(
    network: Network,
    X: ArrayLike,
    y: ArrayLike,
    C: float = 0.0,
    epochs: int = 200,
    step: float = 0.01,
    batch_size: int = 200,
    seed: int = 0,
) -> Training:
    """θ ← θ − step · m / (√v + ε), with m and v running means of the gradient and of its square.

    Lowers `cost` from a copy of `network`. Standardise the columns of X first.

    >>> from solutions.network import initialise, predict
    >>> X = [[0, 0], [0, 1], [1, 0], [1, 1]]
    >>> run = train(initialise([2, 8, 1], "tanh"), X, [0, 1, 1, 0], step=0.05)
    >>> predict(run.network, X).tolist()
    [0, 1, 1, 0]
    """
    (X, y), C = checks.data(X, y), checks.non_negative(C, "C")
    step, batch_size = checks.positive(step, "step"), checks.count(batch_size, "batch_size", 1)
    costs = np.zeros(checks.count(epochs, "epochs", 1))
    network, rng = network.copy(), np.random.default_rng(seed)
    ends = np.cumsum([values.size for values in network.parameters])
    mean, square, t = np.zeros(ends[-1]), np.zeros(ends[-1]), 0
    for epoch in range(len(costs)):
        order = rng.permutation(len(y))
        for start in range(0, len(y), batch_size):
            rows = order[start : start + batch_size]
            # Each batch carries its share of the penalty, so an epoch's batches add up to J.
            gradient = backpropagate(network, X[rows], y[rows], C * len(rows) / len(y))
            costs[epoch] += gradient.cost
            g = np.concatenate(gradient.parameters, axis=None) / len(rows)
            if np.abs(g).max() > 1e150:  # its square would overflow
                raise ValueError("the gradient has exploded: standardise X, or lower the step")
            mean += (1 - MEAN_MEMORY) * (g - mean)
            square += (1 - SQUARE_MEMORY) * (g * g - square)
            t += 1
            # Both means start at 0. Dividing by 1 − βᵗ removes that bias.
            rate = step * (1 - SQUARE_MEMORY**t) ** 0.5 / (1 - MEAN_MEMORY**t)
            move = rate * mean / (np.sqrt(square) + FLOOR)
            for values, end in zip(network.parameters, ends, strict=True):
                values -= move[end - values.size : end].reshape(values.shape)
    return Training(network, costs)

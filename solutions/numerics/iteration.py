"""The loop that every iterative optimiser shares: it records the path and decides when to stop."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np

from solutions.numerics import checks
from solutions.numerics.checks import Matrix, Vector

BLOW_UP = 1e8
"""Growth that counts as divergence without waiting for an overflow."""


class State(NamedTuple):
    """A point, the gradient there, and how large each entry could be through rounding alone."""

    w: Vector
    gradient: Vector
    rounding: Vector | float = 0.0


@dataclass(frozen=True)
class Result:
    """The finite points visited, shape (steps + 1, d), and how the run ended.

    A run that is merely slow has neither converged nor diverged.
    """

    path: Matrix
    converged: bool
    diverged: bool

    @property
    def w(self) -> Vector:
        """The last point, shape (d,)."""
        return np.array(self.path[-1])

    @property
    def steps(self) -> int:
        """The number of steps taken."""
        return len(self.path) - 1


def follow(states: Iterator[State], max_steps: int, tol: float, fixed_step: bool = True) -> Result:
    """Follow a method's states, the first being its start, for at most `max_steps` steps.

    Converged: every entry of the gradient is down to `tol` times the largest it has been, or to
    rounding. That bounds the gradient, not the error in w, which can be κ times larger.
    Diverged: the numbers overflow, or a `fixed_step` swings the gradient ever more widely to and
    fro. Each test compares like with like, so none depends on the units of f or of w.

    >>> halving = (State(np.array([0.5**k]), np.array([0.5**k])) for k in range(99))
    >>> follow(halving, max_steps=50, tol=1e-3).steps
    10
    """
    max_steps, tol = checks.count(max_steps, "max_steps"), checks.non_negative(tol, "tol")
    path: list[Vector] = []
    peak = np.zeros(1)
    swings = _Swings()
    converged = diverged = False
    with np.errstate(over="ignore", invalid="ignore"):
        try:
            for w, gradient, rounding in islice(states, max_steps + 1):
                if not (np.isfinite(w).all() and np.isfinite(gradient).all()):
                    raise OverflowError
                path.append(w)
                peak = np.maximum(peak, abs(gradient))
                converged = bool((abs(gradient) <= np.maximum(tol * peak, rounding)).all())
                if fixed_step:
                    swings.record(gradient)
                if converged or swings.blown_up():
                    break
            diverged = not converged and (swings.blown_up() or swings.geometric())
        except OverflowError:
            diverged = True
    if not path:
        raise ValueError("a derivative at start is NaN or infinite")
    return Result(np.array(path), converged, diverged)


class _Swings:
    """The sizes of the latest changes in the gradient, while each reverses and exceeds the last.

    Taking differences hides the slow directions, in which the gradient may still be shrinking.
    """

    def __init__(self) -> None:
        self.sizes: list[float] = []
        self.gradient: Vector | None = None
        self.signs = np.zeros(1)

    def record(self, gradient: Vector) -> None:
        if self.gradient is not None:
            change = gradient - self.gradient
            size = math.hypot(*change.tolist())
            if self.sizes and size > self.sizes[-1] > 0 and change @ self.signs < 0:
                self.sizes.append(size)
            else:
                self.sizes = [size]
            self.signs = np.sign(change)
        self.gradient = gradient

    def blown_up(self) -> bool:
        return len(self.sizes) > 2 and self.sizes[-1] > BLOW_UP * self.sizes[1]

    def geometric(self) -> bool:
        """Growing at a rate that is not easing off, as it would in a transient or near a cycle."""
        window = len(self.sizes) // 4
        if window < 2:
            return False
        first, middle, last = self.sizes[-1 - 2 * window :: window]
        return math.log(last / middle) >= 0.99 * math.log(middle / first)

"""What the optimisers minimise: a caller's gradient function, or a convex quadratic."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from solutions.numerics import checks, symmetric
from solutions.numerics.checks import Matrix, Vector
from solutions.numerics.iteration import State
from solutions.numerics.scaling import EPSILON

Gradient: TypeAlias = Callable[[Vector], ArrayLike]


def point(values: ArrayLike, name: str) -> Vector:
    """Shape (d,); one number is a point in one dimension.

    >>> point(2, "start").tolist()
    [2.0]
    """
    return checks.vector(np.atleast_1d(checks.array(values, name)), name)


def gradient_at(gradient: Gradient, w: Vector) -> Vector:
    """∇f(w) with the shape of w. The function gets a copy and may reuse its output array.

    >>> gradient_at(lambda w: [[1], [2]], np.zeros(2)).tolist()
    [1.0, 2.0]
    """
    g = np.array(gradient(w.copy()), dtype=np.float64).reshape(-1)
    if len(g) != len(w):
        raise ValueError(f"gradient must return {len(w)} numbers, as in start, not {len(g)}")
    return g


def state_at(gradient: Gradient, w: Vector, step: float) -> State:
    """∇f(w) and, once steps barely move w, how much it changes with the last digits of w.

    >>> state_at(lambda w: 2 * w, np.array([3.0]), step=0.1).gradient.tolist()
    [6.0]
    """
    g = gradient_at(gradient, w)
    if not step * abs(g).max() < 1e3 * EPSILON * abs(w).max():
        return State(w, g)
    nudges = 8 * EPSILON * np.array([np.ones(len(w)), (-1.0) ** np.arange(len(w))]) * w
    changes = [abs(gradient_at(gradient, w + nudge) - g) for nudge in (*nudges, *-nudges)]
    return State(w, g, np.max(changes, axis=0))


def line_minimum(hessian: Matrix, gradient: Vector, direction: Vector) -> float:
    """t = gᵀp / pᵀHp, which minimises a quadratic along w − tp, for p ≠ 0.

    >>> line_minimum(np.eye(2), np.array([3.0, 4.0]), np.array([2.0, 0.0]))
    1.5
    """
    # Dividing by a power of two is exact, and keeps the squares from overflowing or vanishing.
    exponent = math.frexp(abs(direction).max())[1]
    g, p = np.ldexp(gradient, -exponent), np.ldexp(direction, -exponent)
    curvature = p @ hessian @ p
    if curvature <= 0:
        raise ValueError("f has no minimum to working precision: hessian does not curve upwards")
    return float(g @ p / curvature)


@dataclass(frozen=True)
class Quadratic:
    """f(w) = ½wᵀHw − bᵀw, with H symmetric positive semidefinite."""

    hessian: Matrix
    b: Vector

    @classmethod
    def checked(
        cls, hessian: ArrayLike, b: ArrayLike, start: ArrayLike
    ) -> tuple["Quadratic", Vector]:
        """The quadratic and the starting point that a caller described."""
        H, b, w = symmetric.semidefinite(hessian, "hessian"), point(b, "b"), point(start, "start")
        checks.same_length(hessian=H, b=b, start=w)
        scaled, scales = symmetric.unit_diagonal(H)
        eigenvalues, U = np.linalg.eigh(scaled)
        flat = len(H) - (symmetric.semidefinite_rank(H) or 0)
        slopes = abs(b / scales @ U)
        rounding = (
            8 * len(H) * EPSILON * eigenvalues[-1] * (slopes[flat:] / eigenvalues[flat:]).sum()
        )
        if (slopes[:flat] > 1e-6 * slopes.max() + rounding).any():
            raise ValueError(
                "f has no minimum: b slopes where hessian is flat to working precision"
            )
        return cls(H, b), w

    def state_at(self, w: Vector) -> State:
        """The gradient Hw − b, and the rounding error of that sum."""
        terms = abs(self.hessian) @ abs(w) + abs(self.b)
        return State(w, self.hessian @ w - self.b, 4 * math.sqrt(len(w)) * EPSILON * terms)

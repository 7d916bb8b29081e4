"""Gradient descent with fixed and with exact steps, and what a Hessian says about its speed.

A quadratic is f(w) = ½wᵀHw − bᵀw, with gradient Hw − b. For ½‖Xw − y‖², H = XᵀX and b = Xᵀy.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from solutions.numerics import checks, symmetric
from solutions.numerics.checks import Vector
from solutions.numerics.iteration import Result, State, follow
from solutions.numerics.objectives import Gradient, Quadratic, line_minimum, point, state_at

__all__ = [
    "Result",
    "best_step",
    "curvatures",
    "exact",
    "exact_step",
    "fixed",
    "rate",
    "stability_limit",
]


def fixed(
    gradient: Gradient, start: ArrayLike, step: float, max_steps: int = 10_000, tol: float = 1e-10
) -> Result:
    """Repeat w ← w − t∇f(w) with one step length t; `gradient` maps shape (d,) to (d,).

    >>> run = fixed(lambda w: 2 * (w - 3), start=[0], step=0.25)
    >>> run.path[:3, 0].tolist(), run.converged
    ([0.0, 1.5, 2.25], True)
    >>> fixed(lambda w: 2 * (w - 3), start=[0], step=1.001).diverged
    True
    """
    step = checks.positive(step, "step")

    def states(w: Vector) -> Iterator[State]:
        while True:
            state = state_at(gradient, w, step)
            yield state
            w = w - step * state.gradient

    return follow(states(point(start, "start")), max_steps, tol)


def exact_step(hessian: ArrayLike, gradient: ArrayLike) -> float:
    """Step length that minimises a quadratic along −g: t = gᵀg / gᵀHg, and 0 when g = 0.

    >>> exact_step(np.diag([2.0, 8.0]), np.array([0.0, 3.0]))
    0.125
    """
    H, g = symmetric.square(hessian, "hessian"), point(gradient, "gradient")
    checks.same_length(hessian=H, gradient=g)
    return line_minimum(H, g, g) if g.any() else 0.0


def exact(
    hessian: ArrayLike, b: ArrayLike, start: ArrayLike, max_steps: int = 10_000, tol: float = 1e-10
) -> Result:
    """Minimise ½wᵀHw − bᵀw by w ← w − tg, with the exact step t each time; H is (d, d).

    >>> run = exact(np.diag([1, 4]), b=[1, 2], start=[0, 0.5])
    >>> run.path.tolist(), run.converged
    ([[0.0, 0.5], [1.0, 0.5]], True)
    """
    f, w = Quadratic.checked(hessian, b, start)

    def states(w: Vector) -> Iterator[State]:
        while True:
            state = f.state_at(w)
            yield state
            w = w - exact_step(f.hessian, state.gradient) * state.gradient

    return follow(states(w), max_steps, tol, fixed_step=False)


def curvatures(hessian: ArrayLike) -> tuple[float, float]:
    """μ and L, the smallest and largest non-zero eigenvalues of H.

    Descent never moves along a flat direction, so zero eigenvalues do not affect its speed.

    >>> curvatures(np.diag([0, 1, 4]))
    (1.0, 4.0)
    """
    H = symmetric.semidefinite(hessian, "hessian")
    rank = symmetric.semidefinite_rank(H)
    if not rank:
        raise ValueError("hessian is zero, so no step is too long or best")
    eigenvalues = np.linalg.eigvalsh(H)
    return max(float(eigenvalues[-rank]), 0.0), float(eigenvalues[-1])


def stability_limit(hessian: ArrayLike) -> float:
    """2 / L: fixed steps converge from every start exactly when they are shorter than this.

    >>> stability_limit(np.diag([1, 4]))
    0.5
    """
    return 2 / curvatures(hessian)[1]


def best_step(hessian: ArrayLike) -> float:
    """2 / (μ + L), the fixed step with the smallest `rate`.

    >>> best_step(np.diag([1, 4]))
    0.4
    """
    return 2 / sum(curvatures(hessian))


def rate(hessian: ArrayLike, step: float | None = None) -> float:
    """max(|1 − tμ|, |1 − tL|), the worst factor by which a step of length t multiplies the error.

    The default is the best step, whose rate is (κ − 1) / (κ + 1) with κ = L / μ.

    >>> round(rate(np.diag([1, 4])), 12), rate(np.diag([1, 4]), step=0.25)
    (0.6, 0.75)
    """
    step = best_step(hessian) if step is None else checks.positive(step, "step")
    return max(abs(1 - step * curvature) for curvature in curvatures(hessian))

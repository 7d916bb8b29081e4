"""Newton's method: step to the minimum of the local quadratic model."""

import math
from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import ArrayLike

from solutions.numerics import checks, symmetric
from solutions.numerics.checks import Matrix, Vector
from solutions.numerics.iteration import Result, State, follow
from solutions.numerics.objectives import Gradient, gradient_at, point
from solutions.numerics.scaling import EPSILON


def direction(hessian: ArrayLike, gradient: ArrayLike) -> Vector:
    """The Newton step −H⁻¹g, shape (d,).

    So that it always points downhill, negative curvature counts as positive, and a flat
    direction gets a gradient step.

    >>> direction(np.diag([4, 16]), [4, 8]).tolist()
    [-1.0, -0.5]
    """
    H, g = symmetric.square(hessian, "hessian"), point(gradient, "gradient")
    checks.same_length(hessian=H, gradient=g)
    scaled, scales = symmetric.unit_diagonal(H)
    eigenvalues, U = np.linalg.eigh((scaled + scaled.T) / 2)
    curvature = abs(eigenvalues)
    curvature[curvature <= len(g) * EPSILON * curvature.max()] = 1
    return np.asarray(-U @ (U.T @ (g / scales) / curvature) / scales)


def minimise(
    f: Callable[[Vector], ArrayLike],
    gradient: Gradient,
    hessian: Callable[[Vector], ArrayLike],
    start: ArrayLike,
    max_steps: int = 200,
    tol: float = 1e-12,
    damped: bool = True,
) -> Result:
    """Repeat w ← w − tH⁻¹g, halving t from 1 until f falls; with `damped=False`, t = 1 always.

    Converged means stationary: the next step is below `tol` times w, or is only rounding.

    >>> run = minimise(lambda w: np.exp(w) - 2 * w, lambda w: np.exp(w) - 2, np.exp, start=0)
    >>> run.converged, run.w.round(6).tolist()
    (True, [0.693147])
    """
    tol = checks.non_negative(tol, "tol")

    def value(w: Vector) -> float:
        with np.errstate(divide="ignore"):
            result = np.asarray(f(w.copy()), dtype=np.float64)
        if result.size != 1:
            raise ValueError(f"f must return one number, not shape {result.shape}")
        return float(result.item())

    def states(w: Vector) -> Iterator[State]:
        height, last_gain, reach = checks.number(value(w), "f at start"), math.inf, abs(w)
        while True:
            g, H = gradient_at(gradient, w), np.asarray(hessian(w.copy()), dtype=np.float64)
            if not all(np.isfinite(part).all() for part in (height, g, H)):
                raise OverflowError
            p, H = direction(H, g), symmetric.square(H, "hessian")
            gain, reach = float(-g @ p), np.maximum(reach, abs(w))
            if last_gain <= gain <= EPSILON * abs(height) and H.any():
                yield State(w, g, math.inf)  # Too small a gain for f to show, and not shrinking.
            else:
                yield State(w, g, _negligible_gradient(H, p, w, tol * abs(w) + EPSILON * reach))
            if not (damped or H.any()):
                raise OverflowError  # With no curvature, the full step is infinite.
            t = _backtrack(value, gradient, w, p, height, gain, reach.max()) if damped else 1.0
            if t == 0:
                return
            w, last_gain = w + t * p, gain
            height = value(w)

    return follow(states(point(start, "start")), max_steps, tol=0, fixed_step=not damped)


def _negligible_gradient(H: Matrix, p: Vector, w: Vector, precision: Vector) -> Vector:
    """The gradient due to rounding w, or to an error of `precision` if the step p is that small."""
    scales = symmetric.unit_diagonal(H)[1]  # Each weight is measured by its effect on f.
    allowed = (scales * precision).max() / scales
    return abs(H) @ (allowed if (abs(p) <= allowed).all() else 4 * EPSILON * abs(w))


def _backtrack(
    value: Callable[[Vector], float],
    gradient: Gradient,
    w: Vector,
    p: Vector,
    height: float,
    gain: float,
    reach: float,
) -> float:
    """The first t in 1, ½, ¼, … that wins a share of the predicted gain (Armijo's rule), or 0.

    `height` is f(w), `gain` is −gᵀp, and `reach` is the largest weight seen so far.
    """
    t = 1.0
    while t > 0 and (w + t * p != w).any():
        trial = value(w + t * p)
        if trial <= height - 1e-4 * t * gain + 16 * EPSILON * abs(height):
            return t
        # Rounding inside f can hide the gain of a very short step; the slope there still shows it.
        short = math.isfinite(trial) and (t * abs(p) <= 1e-6 * reach).all()
        if short and abs(gradient_at(gradient, w + t * p) @ p) <= gain / 2:
            return t
        t /= 2
    return 0.0

"""Linear support vector machines with labels ±1, solved through the dual to rounding error."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from solutions.numerics import checks, labels
from solutions.numerics.checks import Vector
from solutions.numerics.labels import Indices
from solutions.numerics.scaling import EPSILON
from solutions.svm import dual


@dataclass(frozen=True)
class Separator:
    """The plane wᵀx + b = 0, with multipliers α of shape (n,) such that w = Σᵢ αᵢyᵢxᵢ.

    If more points lie on the margin than are needed to fix it, α is one valid choice of many.

    >>> plane = fit([0, 4, 9], [-1, 1, 1])
    >>> plane.margin, plane.support.tolist(), plane.predict([1, 3]).tolist()
    (2.0, [0, 1], [-1, 1])
    """

    w: Vector
    b: float
    multipliers: Vector

    @property
    def margin(self) -> float:
        """1 / ‖w‖, the distance from the plane to either edge wᵀx + b = ±1."""
        return float(1 / np.hypot.reduce(np.abs(self.w))) if self.w.any() else np.inf

    @property
    def support(self) -> Indices:
        """The rows with αᵢ > 0."""
        return np.flatnonzero(self.multipliers)

    def decision(self, X: ArrayLike) -> Vector:
        """f(x) = wᵀx + b for each row of X."""
        return labels.points(X, len(self.w)) @ self.w + self.b

    def predict(self, X: ArrayLike) -> Indices:
        """The sign of f(x); a point on the plane gets +1."""
        return np.where(self.decision(X) < 0, -1, 1)


def fit(X: ArrayLike, y: ArrayLike) -> Separator:
    """Hard margin: minimise ½‖w‖² subject to yᵢ(wᵀxᵢ + b) ≥ 1. Inseparable data is refused.

    >>> plane = fit([[1.5, 2.5], [2.5, 1.5], [2.5, 2.5]], [1, 1, -1])
    >>> plane.w.round(9).tolist(), round(plane.b, 9), plane.multipliers.round(9).tolist()
    ([-2.0, -2.0], 9.0, [2.0, 2.0, 4.0])
    """
    X, y = checks.data(X, y)
    plane = _fit(X, y, np.inf)
    rounding = EPSILON * (np.abs(X) @ np.abs(plane.w))
    if (y * plane.decision(X) - rounding).min() < 0.99:  # the gap is in the last digits of X
        raise ValueError(dual.INSEPARABLE)
    return plane


def fit_soft(X: ArrayLike, y: ArrayLike, C: float) -> Separator:
    """Soft margin: minimise ½‖w‖² + C Σᵢ max(0, 1 − yᵢ(wᵀxᵢ + b)), so that 0 ≤ αᵢ ≤ C.

    When a whole interval of b is optimal, b is its midpoint.

    >>> plane = fit_soft([-1, 1], [-1, 1], C=0.25)
    >>> plane.w.tolist(), plane.b, plane.multipliers.tolist()
    ([0.5], 0.0, [0.25, 0.25])
    """
    return _fit(X, y, checks.positive(C, "C"))


def _fit(X: ArrayLike, y: ArrayLike, C: float) -> Separator:
    """Move the data to the origin and to unit size, solve there, and move the answer back."""
    X, y = checks.data(X, labels.binary(y, "y", allowed=(-1, 1)))
    if y.min() == y.max():
        raise ValueError(f"y must hold both labels, -1 and 1, but holds only {y[0]:g}")
    origin = np.quantile(X, 0.5, axis=0, method="lower")
    sizes = np.abs(X - origin).max(axis=0)
    unit = float(np.ldexp(1.0, np.frexp(sizes.max())[1]))  # dividing by a power of 2 is exact
    if np.isfinite(C) and not 1e-150 < C * unit * unit < 1e150:
        raise ValueError(f"C = {C:g} is out of range for X of size {unit:g}: rescale X")
    order = np.argsort(-sizes)  # QR keeps the digits of small features if large ones come first
    w, b, alpha = dual.solve((X - origin)[:, order] / unit, y, C * unit * unit)
    w = w[order.argsort()] / unit + 0.0  # adding 0 turns −0.0 into 0.0
    with np.errstate(over="ignore"):  # α grows like ‖w‖², so it overflows long before w
        return Separator(w, float(b - w @ origin) + 0.0, alpha / unit / unit)

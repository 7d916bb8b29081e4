"""Minimise ‖Xw − y‖² + λ‖w‖², λ ≥ 0, by the cheapest route that keeps the digits.

| How hard X is | Route |
| --- | --- |
| well conditioned | XᵀX + λI, or XXᵀ + λI when d > n |
| ill conditioned | the same matrix, then refinement with an exact gradient |
| nearly or wholly singular | the SVD, then the same refinement |

Refinement is Newton's method. A rough inverse of XᵀX + λI only slows it down: where it ends
depends on the gradient alone, which is why the gradient is accumulated exactly.
"""

from collections.abc import Callable

import numpy as np

from solutions.numerics import exact, normal, svd
from solutions.numerics.checks import Matrix, Vector
from solutions.numerics.scaling import EPSILON, exponents, norms, representable

NO_LOSS = 10.0  # errors magnified less than this are not worth another pass over X
REFINABLE = 1e9  # with errors magnified less than this, each refinement gains several digits


def solve(X: Matrix, y: Vector, lam: float) -> Vector:
    """The minimiser, shape (d,); the shortest one when there are many.

    >>> solve(np.array([[1.0, 1.0]]), np.array([2.0]), 0.0).round(12).tolist()
    [1.0, 1.0]
    """
    n, d = X.shape
    if _moderate(y):
        w = _through_columns(X, y, lam) if n >= d else _through_rows(X, y, lam)
        if w is not None:
            return w
    if lam == 0 and n >= d:  # a unique answer does not depend on units, so even them out
        e = exponents(X)
        scaled = np.ldexp(X, -e)
        factors = svd.decompose(scaled)
        if len(factors.s) == d:
            w = _through_svd(scaled, y, np.zeros(1), factors)[0]
            with np.errstate(over="ignore"):
                return representable(np.ldexp(w, -e), "w")
        del scaled, factors
    return _through_svd(X, y, np.array([lam]), svd.decompose(X)).ravel()


def solve_many(X: Matrix, y: Vector, lams: Vector) -> Matrix:
    """The minimiser for each λ, one a row, from a single decomposition of X.

    >>> solve_many(np.ones((1, 1)), np.ones(1), np.array([0.0, 1.0])).tolist()
    [[1.0], [0.5]]
    """
    if _moderate(y) and lams.max() < 1e150 and (spectrum := normal.spectrum(X)):
        s, V = spectrum
        return (y @ X @ V) / (s**2 + lams[:, None]) @ V.T
    return _through_svd(X, y, lams, svd.decompose(X))


def _moderate(y: Vector) -> bool:
    """Whether y can meet a Gram matrix without overflow or underflow."""
    return bool(1e-75 < np.abs(y).max() < 1e75)


def _through_columns(X: Matrix, y: Vector, lam: float) -> Vector | None:
    """w = (XᵀX + λI)⁻¹Xᵀy, or None when that matrix is too close to singular."""
    inverse, magnification = normal.inverse(normal.gram(X, lam))
    if not magnification < REFINABLE:
        return None
    w = inverse @ (y @ X)
    if magnification > normal.WELL_CONDITIONED or (lam > 0 and _swamped(w, inverse)):
        return _refine(X, y, np.array([lam]), w[:, None], lambda g: inverse @ g).ravel()
    if magnification > NO_LOSS or lam == 0:  # without a penalty, y − Xw may cancel to nothing
        w += inverse @ ((y - X @ w) @ X - lam * w)
    return w


def _swamped(w: Vector, inverse: Matrix) -> bool:
    """Whether a rounding error in Xw, put down to the shortest column, would show in ‖w‖."""
    reach = np.sqrt(inverse.diagonal())  # how far each weight moves when y moves by 1
    return bool(np.abs(w / reach).max() * reach.max() > 1e4 * np.abs(w).max())


def _through_rows(X: Matrix, y: Vector, lam: float) -> Vector | None:
    """w = Xᵀα with α = (XXᵀ + λI)⁻¹y, or None unless that matrix is well conditioned."""
    inverse, magnification = normal.inverse(normal.gram(X.T, lam))
    if not magnification < normal.WELL_CONDITIONED:
        return None
    alpha = inverse @ y
    w = alpha @ X
    return w + inverse @ (y - X @ w - lam * alpha) @ X


def _through_svd(X: Matrix, y: Vector, lams: Vector, factors: svd.SVD) -> Matrix:
    """w = V diag(σ / (σ² + λ)) Uᵀy for each λ, one a row."""
    U, s, V = factors
    if not s.size:
        return np.zeros((len(lams), len(V)))
    root = np.hypot(s[:, None], np.sqrt(lams))  # √(σ² + λ), which cannot overflow
    if (root[-1] < 1e-305 * root[0]).any():
        raise ValueError("the columns of X differ in size by more than float64 can span")
    e = exponents(y)
    y = np.ldexp(y, -e)
    with np.errstate(over="ignore", invalid="ignore"):
        W = V @ (s[:, None] / root * (y @ U)[:, None] / root)
        if np.abs(norms(X)[:, None] * V / root.min(axis=1)).max() > NO_LOSS:
            W = _refine(X, y, lams, W, lambda g: V @ (V.T @ g / root / root))
        return representable(np.ldexp(W.T, e), "w")


def _refine(
    X: Matrix, y: Vector, lams: Vector, W: Matrix, inverse: Callable[[Matrix], Matrix]
) -> Matrix:
    """Repeat w ← w + (XᵀX + λI)⁻¹(Xᵀ(y − Xw) − λw) on each column of W while it helps."""
    lengths = norms(X)[:, None]
    low = np.zeros_like(W)  # what rounding W to float64 leaves out
    previous = np.full(len(lams), np.inf)
    for _ in range(10):
        step = inverse(exact.residual_products(X, y, W, low) - lams * W)
        size = np.abs(lengths * step).max(axis=0)
        helps = size < previous
        W, low = exact.two_sum(W, low + np.where(helps, step, 0.0))
        unsettled = (np.abs(step) > 16 * EPSILON * np.abs(W)).any(axis=0)
        previous = np.where(helps & unsettled, size / 2, 0.0)
        if not previous.any():
            break
    return W

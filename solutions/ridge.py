"""Ridge regression: the w that minimises ‖Xw − y‖² + λ‖w‖².

With X = U diag(σ) Vᵀ, ridge keeps the fraction σⱼ² / (σⱼ² + λ) of y along each column of U.
Everywhere λ = 0 means the limit λ → 0, which is minimum-norm least squares.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from solutions.numerics import checks, exact, regression, svd
from solutions.numerics.checks import Array, Matrix, Vector
from solutions.numerics.scaling import representable


def fit(X: ArrayLike, y: ArrayLike, lam: float) -> Vector:
    """w = (XᵀX + λI)⁻¹Xᵀy, shape (d,). Every column is penalised, a column of ones too.

    >>> fit([[1, -1], [1, 0], [1, 1]], [1, 2, 3], lam=1).round(4).tolist()
    [1.5, 0.6667]
    """
    X, y = checks.data(X, y)
    return regression.solve(X, y, checks.non_negative(lam, "lam"))


def fit_with_intercept(X: ArrayLike, y: ArrayLike, lam: float) -> tuple[Vector, float]:
    """The (w, b) that minimise ‖Xw + b − y‖² + λ‖w‖²: ridge on centred data, and b = ȳ − x̄ᵀw.

    >>> w, b = fit_with_intercept([-1, 0, 1], [1, 2, 3], lam=1)
    >>> w.round(4).tolist(), round(b, 4)
    ([0.6667], 2.0)
    """
    X, y = checks.data(X, y)
    w = fit(_centred(X), _centred(y), lam)
    return w, float(y.mean() - X.mean(axis=0) @ w)


def path(X: ArrayLike, y: ArrayLike, lams: ArrayLike) -> Matrix:
    """The ridge fit for each λ, shape (len(lams), d), from one decomposition of X.

    >>> path([1, 1], [3, 3], [0, 1, 4]).round(12).tolist()
    [[3.0], [2.0], [1.0]]
    """
    X, y = checks.data(X, y)
    return regression.solve_many(X, y, _penalties(lams))


def shrinkage_factors(X: ArrayLike, lam: float) -> Vector:
    """σⱼ² / (σⱼ² + λ) for the min(n, d) singular values of X, largest first; 0 where σⱼ = 0.

    >>> shrinkage_factors([[3, 0], [0, 1]], lam=1).round(12).tolist()
    [0.9, 0.5]
    """
    (U, s, V), factors = _shrunk(X, lam)
    return np.pad(factors, (0, min(len(U), len(V)) - len(s)))


def degrees_of_freedom(X: ArrayLike, lam: float) -> float:
    """tr H = Σ σⱼ² / (σⱼ² + λ), the effective number of parameters.

    >>> round(degrees_of_freedom([[3, 0], [0, 1]], lam=1), 12)
    1.4
    """
    return float(shrinkage_factors(X, lam).sum())


def hat_matrix(X: ArrayLike, lam: float = 0.0) -> Matrix:
    """H = X(XᵀX + λI)⁻¹Xᵀ, shape (n, n), so that ŷ = Hy.

    >>> hat_matrix([1, 1]).round(12).tolist()
    [[0.5, 0.5], [0.5, 0.5]]
    """
    (U, _, _), factors = _shrunk(X, lam)
    return U * factors @ U.T


def leverages(X: ArrayLike, lam: float = 0.0) -> Vector:
    """hᵢ = ∂ŷᵢ/∂yᵢ, the diagonal of H, without forming H.

    >>> leverages([1, 2]).round(12).tolist()
    [0.2, 0.8]
    """
    (U, _, _), factors = _shrunk(X, lam)
    return np.minimum(U**2 @ factors, 1.0)


def weight_map(X: ArrayLike, lam: float = 0.0) -> Matrix:
    """A = (XᵀX + λI)⁻¹Xᵀ, shape (d, n), so that w = Ay.

    >>> weight_map([1, 2]).round(12).tolist()
    [[0.2, 0.4]]
    """
    (U, s, V), _ = _shrunk(X, lam)
    root = np.hypot(s, np.sqrt(checks.number(lam, "lam")))
    return V * (s / root / root) @ U.T


def covariance(X: ArrayLike, lam: float = 0.0, noise_variance: float = 1.0) -> Matrix:
    """Cov(w) = σ²AAᵀ under uncorrelated noise of variance σ²; it is σ²(XᵀX)⁻¹ when λ = 0.

    >>> covariance([1, 2], noise_variance=10).round(12).tolist()
    [[2.0]]
    """
    A = np.sqrt(checks.non_negative(noise_variance, "noise_variance")) * weight_map(X, lam)
    with np.errstate(over="ignore", invalid="ignore"):
        return representable(A @ A.T, "the covariance")


def loo_residuals(X: ArrayLike, y: ArrayLike, lam: float = 0.0) -> Vector:
    """(yᵢ − ŷᵢ) / (1 − hᵢ): the error on each point of the fit made without that point.

    >>> loo_residuals([1, 1, 1], [0, 1, 5]).round(12).tolist()
    [-3.0, -1.5, 4.5]
    """
    X, y = checks.data(X, y)
    lams = np.array([checks.non_negative(lam, "lam")])
    return np.concatenate(list(_loo_blocks(X, y, lams))).ravel()


def loo_mse(X: ArrayLike, y: ArrayLike, lams: ArrayLike) -> Vector:
    """The mean squared leave-one-out residual for each λ, shape (len(lams),).

    >>> loo_mse([1, 1, 1], [0, 1, 5], [0, 2]).round(12).tolist()
    [10.5, 8.291666666667]
    """
    X, y = checks.data(X, y)
    lams = _penalties(lams)
    total = np.zeros(len(lams))
    for block in _loo_blocks(X, y, lams):
        total += np.einsum("ij,ij->j", block, block)
    return representable(total / len(y), "the MSE of y")


def _loo_blocks(X: Matrix, y: Vector, lams: Vector) -> Iterator[Matrix]:
    """Leave-one-out residuals, a block of rows at a time, with a column for each λ.

    Both y − ŷ and 1 − h are the least-squares value plus the fraction λ / (σ² + λ) that ridge
    gives up. Adding that, rather than subtracting what it keeps, loses nothing when λ is tiny.
    """
    if len(y) < 2:
        raise ValueError("X needs at least 2 rows to leave one out")
    U, s, _ = svd.decompose(X)
    root = np.hypot(s[:, None], np.sqrt(lams))
    interpolates = len(s) == len(y)  # then least squares leaves nothing, and λ cancels
    given_up = ((root[-1] if interpolates else np.sqrt(lams)) / root) ** 2
    z = y @ U
    z_given_up = z[:, None] * given_up
    for rows in exact.row_blocks(len(y), max(len(s), len(lams))):
        squares = U[rows] ** 2
        residual, slack = U[rows] @ z_given_up, squares @ given_up
        if not interpolates:
            residual += (y[rows] - U[rows] @ z)[:, None]
            slack += 1 - squares.sum(axis=1, keepdims=True)
        # Where hᵢ is all but 1 the shortcut tends to 0 / 0, so those few rows are really refitted.
        for k in np.flatnonzero(slack.min(axis=1) < (1e-7 if interpolates else 1e-4)):
            i = rows.start + k
            W = regression.solve_many(np.delete(X, i, axis=0), np.delete(y, i), lams)
            residual[k], slack[k] = y[i] - W @ X[i], 1.0
        yield residual / slack


def _shrunk(X: ArrayLike, lam: float) -> tuple[svd.SVD, Vector]:
    """The SVD of X, and σ² / (σ² + λ) for each of its non-zero singular values."""
    X, lam = checks.matrix(X, "X"), checks.non_negative(lam, "lam")
    factors = svd.decompose(X)
    return factors, (factors.s / np.hypot(factors.s, np.sqrt(lam))) ** 2


def _centred(A: Array) -> Array:
    """A minus its column means. The second pass removes the rounding error of the first."""
    centred: Array = A - A.mean(axis=0)
    centred -= centred.mean(axis=0)
    return centred


def _penalties(lams: ArrayLike) -> Vector:
    lams = checks.vector(lams, "lams")
    checks.non_negative(lams.min(), "lams")
    return lams

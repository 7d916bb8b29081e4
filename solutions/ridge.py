"""Ridge regression: the w that minimises ‖Xw − y‖² + λ‖w‖²."""

import numpy as np
from numpy.typing import ArrayLike

from solutions.numerics import checks
from solutions.numerics.checks import Matrix, Vector


def _solver(X: ArrayLike, lam: float) -> Matrix:
    X = checks.matrix(X, "X")
    root = np.sqrt(checks.non_negative(lam, "lam"))
    return np.linalg.pinv(np.vstack([X, root * np.eye(X.shape[1])]))[:, : len(X)]


def fit(X: ArrayLike, y: ArrayLike, lam: float) -> Vector:
    """w = (XᵀX + λI)⁻¹Xᵀy."""
    X, y = checks.data(X, y)
    return _solver(X, lam) @ y


def fit_with_intercept(X: ArrayLike, y: ArrayLike, lam: float) -> tuple[Vector, float]:
    """The (w, b) that minimise ‖Xw + b − y‖² + λ‖w‖²."""
    X, y = checks.data(X, y)
    w = fit(X - X.mean(axis=0), y - y.mean(), lam)
    return w, float(y.mean() - X.mean(axis=0) @ w)


def path(X: ArrayLike, y: ArrayLike, lams: ArrayLike) -> Matrix:
    """One fit a row."""
    return np.array([fit(X, y, lam) for lam in checks.vector(lams, "lams")])


def hat_matrix(X: ArrayLike, lam: float = 0.0) -> Matrix:
    """H = X(XᵀX + λI)⁻¹Xᵀ."""
    return checks.matrix(X, "X") @ _solver(X, lam)


def leverages(X: ArrayLike, lam: float = 0.0) -> Vector:
    """The diagonal of H."""
    return np.diag(hat_matrix(X, lam)).copy()


def loo_residuals(X: ArrayLike, y: ArrayLike, lam: float = 0.0) -> Vector:
    """(yᵢ − ŷᵢ) / (1 − hᵢ)."""
    X, y = checks.data(X, y)
    return (y - X @ fit(X, y, lam)) / (1 - leverages(X, lam))


def loo_mse(X: ArrayLike, y: ArrayLike, lams: ArrayLike) -> Vector:
    """Mean squared leave-one-out residual for each λ."""
    return np.array([np.mean(loo_residuals(X, y, lam) ** 2) for lam in checks.vector(lams, "lams")])


def shrinkage_factors(X: ArrayLike, lam: float) -> Vector:
    """σⱼ² / (σⱼ² + λ)."""
    s = np.linalg.svd(checks.matrix(X, "X"), compute_uv=False)
    return s**2 / (s**2 + checks.non_negative(lam, "lam"))


def degrees_of_freedom(X: ArrayLike, lam: float) -> float:
    """tr H."""
    return float(leverages(X, lam).sum())


def weight_map(X: ArrayLike, lam: float = 0.0) -> Matrix:
    """(XᵀX + λI)⁻¹Xᵀ."""
    return _solver(X, lam)


def covariance(X: ArrayLike, lam: float = 0.0, noise_variance: float = 1.0) -> Matrix:
    """σ²AAᵀ, with A the weight map."""
    A = weight_map(X, lam)
    return noise_variance * A @ A.T

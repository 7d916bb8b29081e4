"""Least squares: the w that minimises ‖Xw − y‖²."""

import numpy as np
from numpy.typing import ArrayLike

from solutions.numerics import checks
from solutions.numerics.checks import Matrix, Vector


def normal_equations(X: ArrayLike, y: ArrayLike) -> Vector:
    """Solve XᵀXw = Xᵀy."""
    X, y = checks.data(X, y)
    return np.linalg.solve(X.T @ X, X.T @ y)


def fit(X: ArrayLike, y: ArrayLike) -> Vector:
    """The shortest w that minimises ‖Xw − y‖²."""
    return np.linalg.lstsq(*checks.data(X, y))[0]


def mse(y: ArrayLike, y_hat: ArrayLike) -> float:
    """‖y − ŷ‖² / n."""
    y, y_hat = checks.vector(y, "y"), checks.vector(y_hat, "y_hat")
    checks.same_length(y=y, y_hat=y_hat)
    return float(np.mean((y - y_hat) ** 2))


def polynomial_features(x: ArrayLike, degree: int) -> Matrix:
    """Columns 1, x, …, x^degree."""
    return checks.vector(x, "x")[:, None] ** np.arange(checks.count(degree, "degree") + 1)

"""Choosing between models."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from solutions import least_squares
from solutions.numerics import checks
from solutions.numerics.checks import Matrix, Vector


def log_likelihood(y: ArrayLike, y_hat: ArrayLike, noise_variance: float | None = None) -> float:
    """Gaussian log-likelihood, maximised over σ² unless that is given."""
    n, mse = len(checks.vector(y, "y")), least_squares.mse(y, y_hat)
    variance = mse if noise_variance is None else noise_variance
    return float(-n / 2 * (np.log(2 * np.pi * variance) + mse / variance))


def bic(y: ArrayLike, y_hat: ArrayLike, n_params: float) -> float:
    """Log-likelihood − (n_params / 2) log n."""
    return log_likelihood(y, y_hat) - n_params / 2 * float(np.log(np.size(y)))


def aic(y: ArrayLike, y_hat: ArrayLike, n_params: float) -> float:
    """Log-likelihood − n_params."""
    return log_likelihood(y, y_hat) - n_params


def mallows_cp(y: ArrayLike, y_hat: ArrayLike, n_params: float, noise_variance: float) -> float:
    """MSE + 2σ² n_params / n."""
    return least_squares.mse(y, y_hat) + 2 * noise_variance * n_params / np.size(y)


def nested_bic(X: ArrayLike, y: ArrayLike) -> Vector:
    """BIC of the fits on the first 1, 2, …, d columns."""
    X, y = checks.data(X, y)
    sizes = range(1, X.shape[1] + 1)
    return np.array([bic(y, X[:, :k] @ least_squares.fit(X[:, :k], y), k) for k in sizes])


def leave_one_out(
    X: ArrayLike, y: ArrayLike, fit: Callable[[Matrix, Vector], Vector] = least_squares.fit
) -> float:
    """Leave-one-out MSE by n refits."""
    X, y = checks.data(X, y)
    y_hat = [X[i] @ fit(np.delete(X, i, axis=0), np.delete(y, i)) for i in range(len(y))]
    return least_squares.mse(y, y_hat)


def bias_variance(
    smoother: ArrayLike, f_train: ArrayLike, f_test: ArrayLike, noise_variance: float
) -> tuple[Vector, Vector]:
    """Bias and variance of each prediction in Sy."""
    S = checks.matrix(smoother, "smoother")
    bias = S @ checks.vector(f_train, "f_train") - checks.vector(f_test, "f_test")
    return bias, noise_variance * np.sum(S**2, axis=1)

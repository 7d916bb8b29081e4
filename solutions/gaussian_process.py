"""Gaussian process regression: yᵢ = f(xᵢ) + εᵢ, with f ~ GP(0, k) and εᵢ ~ N(0, σ²)."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from solutions import kernels
from solutions.kernels import Kernel
from solutions.numerics import checks, gram
from solutions.numerics.checks import Matrix, Vector
from solutions.numerics.scaling import EPSILON


class Posterior(NamedTuple):
    """The distribution of f at m points: shapes (m,) and (m, m). Add σ²I for new targets."""

    mean: Vector
    covariance: Matrix


def posterior(
    X: ArrayLike, y: ArrayLike, X_new: ArrayLike, kernel: Kernel, noise_variance: float
) -> Posterior:
    """Mean Kᵀ(G + σ²I)⁻¹y, which is kernel ridge, and covariance G_new − Kᵀ(G + σ²I)⁻¹K.

    G and G_new are the Gram matrices of X and X_new, and Kᵢⱼ = k(xᵢ, x_newⱼ).

    >>> mean, covariance = posterior([0], [2], [0], kernels.gaussian, noise_variance=1)
    >>> mean.round(12).tolist(), covariance.round(12).tolist()
    ([1.0], [[0.5]])
    """
    X, y = checks.data(X, y)
    noise_variance = checks.non_negative(noise_variance, "noise_variance")
    K = kernels.evaluate(kernel, X, X_new)
    solved = gram.solve(kernels.gram_matrix(kernel, X), noise_variance, np.column_stack([y, K]))
    covariance = kernels.gram_matrix(kernel, X_new) - K.T @ solved[:, 1:]
    covariance = (covariance + covariance.T) / 2
    np.fill_diagonal(covariance, covariance.diagonal().clip(0))  # A zero can round to −1e-16.
    return Posterior(K.T @ solved[:, 0], covariance)


def log_evidence(X: ArrayLike, y: ArrayLike, kernel: Kernel, noise_variance: float) -> float:
    """log p(y | X) = −½(yᵀC⁻¹y + log det C + n log 2π), with C = G + σ²I.

    >>> round(log_evidence([0], [0], kernels.gaussian, noise_variance=0), 6)
    -0.918939
    """
    X, y = checks.data(X, y)
    noise_variance = checks.non_negative(noise_variance, "noise_variance")
    G = kernels.gram_matrix(kernel, X)
    try:
        R = gram.cholesky(G, noise_variance)
        if (R.diagonal() ** 2 < 1e3 * len(G) * EPSILON * G.diagonal()).any():
            raise np.linalg.LinAlgError
    except np.linalg.LinAlgError:
        raise ValueError(
            "G + noise_variance·I is not positive definite to working precision: "
            "noise_variance is too small, or kernel is not positive semidefinite"
        ) from None
    z = gram.substitute_transposed(R, y)
    return float(-z @ z / 2 - np.log(R.diagonal()).sum() - len(y) * np.log(2 * np.pi) / 2)

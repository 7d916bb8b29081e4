"""The multivariate normal distribution N(μ, Σ): its estimates and its density."""

import numpy as np
from numpy.typing import ArrayLike

from solutions.numerics import checks, labels, symmetric
from solutions.numerics.checks import Matrix, Vector


def centre(X: ArrayLike, weights: ArrayLike | None = None) -> tuple[Vector, Matrix]:
    """The mean row μ = Σᵢ pᵢxᵢ and the deviations X − μ. The weights p default to 1/n.

    Measuring from one of the rows keeps the digits of data far from the origin, and gives a
    constant column deviations of exactly 0.

    >>> [part.tolist() for part in centre([[1, 0.1], [3, 0.1]])]
    [[2.0, 0.1], [[-1.0, 0.0], [1.0, 0.0]]]
    """
    X = checks.matrix(X, "X")
    if weights is not None:
        weights = labels.distribution(weights, "weights")
        checks.same_length(X=X, weights=weights)
    origin = X[0 if weights is None else weights.argmax()]
    relative = X - origin
    offset = np.average(relative, axis=0, weights=weights)
    return origin + offset, relative - offset


def fit(X: ArrayLike, weights: ArrayLike | None = None) -> tuple[Vector, Matrix]:
    """Maximum likelihood: μ = Σᵢ pᵢxᵢ and Σ = Σᵢ pᵢ(xᵢ − μ)(xᵢ − μ)ᵀ, with p = 1/n by default.

    >>> [part.tolist() for part in fit([1, 5])]
    [[3.0], [[4.0]]]
    """
    mean, deviations = centre(X, weights)
    if weights is None:
        return mean, deviations.T @ deviations / len(deviations)
    deviations *= np.sqrt(checks.matrix(weights, "weights"))
    return mean, deviations.T @ deviations


def whitener(covariance: ArrayLike, name: str = "covariance") -> Matrix:
    """The lower-triangular A with AΣAᵀ = I, so that Σ⁻¹ = AᵀA. A number is a variance.

    >>> whitener([[4, 0], [0, 16]]).tolist()
    [[0.5, 0.0], [0.0, 0.25]]
    """
    covariance = symmetric.semidefinite(covariance, name)
    if symmetric.semidefinite_rank(covariance) != len(covariance):
        raise ValueError(f"{name} is singular: some direction has no variance")
    correlation, spread = symmetric.unit_diagonal(covariance)
    return np.asarray(np.tril(np.linalg.inv(np.linalg.cholesky(correlation))) / spread)


def log_density(X: ArrayLike, mean: ArrayLike, covariance: ArrayLike) -> Vector:
    """log N(x; μ, Σ) = −½(x − μ)ᵀΣ⁻¹(x − μ) − ½ log det 2πΣ for each row x of X; shape (n,).

    >>> log_density([0, 100], mean=0, covariance=1).round(3).tolist()
    [-0.919, -5000.919]
    """
    X, mean, A = checks.matrix(X, "X"), checks.vector(mean, "mean"), whitener(covariance)
    checks.same_length(**{"a row of X": X[0]}, mean=mean, covariance=A)
    log_height = np.log(A.diagonal() / np.sqrt(2 * np.pi)).sum()
    with np.errstate(over="ignore"):  # below −1e308, −∞ is the nearest answer
        return np.asarray(log_height - (((X - mean) @ A.T) ** 2).sum(axis=1) / 2)

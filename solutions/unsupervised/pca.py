"""Principal component analysis, from the covariance matrix or from the SVD of the centred data."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from solutions.numerics import checks, gaussian, labels
from solutions.numerics.checks import Matrix, Vector


@dataclass(frozen=True)
class Components:
    """The mean (d,), orthonormal directions V as columns (d, k), and the variances along them (k,).

    Variances divide by n and come largest first; `explained` is their share of the total. Each
    direction's largest entry is positive.

    >>> line = fit([[0, 0], [6, 8]], k=1)
    >>> line.project([[6, 8]]).round(9).tolist(), line.reconstruct([10]).round(9).tolist()
    ([[5.0]], [[9.0, 12.0]])
    """

    mean: Vector
    directions: Matrix
    variances: Vector
    explained: Vector

    def project(self, X: ArrayLike) -> Matrix:
        """The scores Z = (X − μ)V, shape (n, k)."""
        return (labels.points(X, len(self.mean)) - self.mean) @ self.directions

    def reconstruct(self, scores: ArrayLike) -> Matrix:
        """The points μ + ZVᵀ, shape (n, d)."""
        scores = checks.matrix(scores, "scores")
        checks.same_length(**{"a row of scores": scores[0]}, variances=self.variances)
        return self.mean + scores @ self.directions.T


def fit(X: ArrayLike, k: int | None = None) -> Components:
    """X − μ = USVᵀ: the directions are V, the variances s²/n. Keeps k, by default min(n, d).

    >>> line = fit([[0, 0], [6, 8]], k=1)
    >>> line.directions.round(9).tolist(), line.variances.round(9).tolist()
    ([[0.6], [0.8]], [25.0])
    """
    mean, deviations = gaussian.centre(X)
    _, s, Vt = np.linalg.svd(deviations, full_matrices=False)
    return _leading(mean, Vt.T, s**2 / len(deviations), k)


def from_covariance(X: ArrayLike, k: int | None = None) -> Components:
    """Σ = V diag(variances) Vᵀ. Forming Σ can lose variances below 1e-16 of the largest.

    >>> from_covariance([[2, 0], [-2, 0], [0, 1], [0, -1]]).explained.round(9).tolist()
    [0.8, 0.2]
    """
    X = checks.matrix(X, "X")
    mean, covariance = gaussian.fit(X)
    variances, V = np.linalg.eigh(covariance)
    return _leading(mean, V[:, ::-1], variances[::-1][: len(X)].clip(min=0), k)


def _leading(mean: Vector, V: Matrix, variances: Vector, k: int | None) -> Components:
    k = len(variances) if k is None else checks.count(k, "k", 1)
    if k > len(variances):
        raise ValueError(f"k must be at most min(n, d) = {len(variances)}, got {k}")
    if not variances.any():
        raise ValueError("X has no variance, so it has no principal directions")
    # Rounding first lets entries of equal size tie, so both routes choose the same sign.
    largest = np.abs(V[:, :k]).round(8).argmax(axis=0)
    directions = V[:, :k] * np.sign(V[largest, np.arange(k)]) + 0.0
    return Components(mean, directions, variances[:k], variances[:k] / variances.sum())

"""Checks on symmetric matrices: Hessians, Gram matrices and covariances."""

import numpy as np
from numpy.typing import ArrayLike

from solutions.numerics import checks
from solutions.numerics.checks import Matrix, Vector
from solutions.numerics.scaling import EPSILON


def square(values: ArrayLike, name: str) -> Matrix:
    """Shape (d, d); one number is read as a 1 × 1 matrix.

    >>> square(2, "hessian").shape
    (1, 1)
    """
    A = checks.matrix(np.atleast_1d(checks.array(values, name)), name)
    if A.shape[0] != A.shape[1]:
        raise ValueError(f"{name} must be square, not of shape {A.shape}")
    return A


def unit_diagonal(A: Matrix) -> tuple[Matrix, Vector]:
    """Aᵢⱼ / (sᵢsⱼ) and s, with sᵢ = √|Aᵢᵢ| or 1: the eigenvalues keep their signs and lose units.

    >>> unit_diagonal(np.array([[4.0, 3.0], [3.0, 9.0]]))[0].tolist()
    [[1.0, 0.5], [0.5, 1.0]]
    """
    scales = np.sqrt(abs(A.diagonal()))
    scales[scales == 0] = 1
    return A / scales / scales[:, None], scales


def semidefinite_rank(A: Matrix) -> int | None:
    """The rank of a square A that is symmetric positive semidefinite to rounding, or else None.

    >>> semidefinite_rank(np.ones((3, 3))), semidefinite_rank(np.diag([1.0, -1e-30]))
    (1, None)
    """
    scaled, _ = unit_diagonal(A)
    if A[A.diagonal() == 0].any() or abs(scaled - scaled.T).max() > np.sqrt(EPSILON):
        return None
    eigenvalues = np.linalg.eigvalsh((scaled + scaled.T) / 2)
    rounding = 8 * len(A) * EPSILON * eigenvalues[-1]
    return None if eigenvalues[0] < -abs(rounding) else int((eigenvalues > rounding).sum())


def semidefinite(values: ArrayLike, name: str) -> Matrix:
    """A symmetric matrix with no negative eigenvalue.

    >>> semidefinite([[1, 2], [2, 1]], "hessian")
    Traceback (most recent call last):
    ValueError: hessian must be symmetric with no negative eigenvalue
    """
    A = square(values, name)
    if semidefinite_rank(A) is None:
        raise ValueError(f"{name} must be symmetric with no negative eigenvalue")
    return A

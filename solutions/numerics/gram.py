"""Solve (G + λI)x = b for a Gram matrix G, which may be singular."""

import numpy as np

from solutions.numerics.checks import Array, Matrix
from solutions.numerics.scaling import EPSILON

BLOCK = 48
"""Rows handled at once, so that nearly all the work is matrix products."""

PANEL = 192
"""Rows factorised at once. This is faster than NumPy's own Cholesky, which copies."""


def cholesky(G: Matrix, lam: float) -> Matrix:
    """The upper triangular R with RᵀR = G + λI; `LinAlgError` if there is none.

    >>> cholesky(np.array([[3.0, 2.0], [2.0, 9.0]]), lam=1).tolist()
    [[2.0, 1.0], [0.0, 3.0]]
    """
    R = np.zeros(G.shape)
    for i in range(0, len(G), PANEL):
        j = min(i + PANEL, len(G))
        rows = G[i:j, i:] - R[:i, i:j].T @ R[:i, i:]
        R[i:j, i:j] = np.linalg.cholesky(rows[:, : j - i] + lam * np.eye(j - i)).T
        if j < len(G):
            R[i:j, j:] = substitute_transposed(R[i:j, i:j], rows[:, j - i :])
    return R


def substitute(R: Matrix, b: Array) -> Array:
    """Solve Rx = b for an upper triangular R, from the last rows up; b is (n,) or (n, m).

    >>> substitute(np.array([[2.0, 1.0], [0.0, 3.0]]), np.array([4.0, 6.0])).tolist()
    [1.0, 2.0]
    """
    x = np.empty(b.shape)
    for i in reversed(range(0, len(R), BLOCK)):
        j = i + BLOCK
        x[i:j] = np.linalg.solve(R[i:j, i:j], b[i:j] - R[i:j, j:] @ x[j:])
    return x


def substitute_transposed(R: Matrix, b: Array) -> Array:
    """Solve Rᵀx = b for an upper triangular R, from the first rows down.

    >>> substitute_transposed(np.array([[2.0, 1.0], [0.0, 3.0]]), np.array([2.0, 7.0])).tolist()
    [1.0, 2.0]
    """
    x = np.empty(b.shape)
    for i in range(0, len(R), BLOCK):
        j = i + BLOCK
        x[i:j] = np.linalg.solve(R[i:j, i:j].T, b[i:j] - R[:i, i:j].T @ x[:i])
    return x


def solve(G: Matrix, lam: float, b: Array) -> Array:
    """x = (G + λI)⁻¹b by Cholesky, or by eigenvectors when that would lose too many digits.

    >>> solve(np.ones((2, 2)), 0, np.array([1.0, 3.0])).round(12).tolist()
    [1.0, 1.0]
    """
    try:
        R = cholesky(G, lam)
    except np.linalg.LinAlgError:
        return _solve_nearly_singular(G, lam, b)
    if (R.diagonal() ** 2 < 1e-9 * G.diagonal()).any():
        return _solve_nearly_singular(G, lam, b)
    return substitute(R, substitute_transposed(R, b))


def _solve_nearly_singular(G: Matrix, lam: float, b: Array) -> Array:
    """Leave out the null space of G: it adds nothing to a prediction but rounding error over λ."""
    eigenvalues, U = np.linalg.eigh(G)
    if eigenvalues[0] < -np.sqrt(EPSILON) * abs(eigenvalues[-1]):
        raise ValueError("kernel is not positive semidefinite: G has a negative eigenvalue")
    rounding = max(8, np.sqrt(len(G))) * EPSILON * eigenvalues[-1]
    keep = eigenvalues > rounding
    # Eigenvalues that fade into rounding without a gap, as a Gaussian kernel's do, are not zeros.
    if lam > rounding and (eigenvalues[keep] < 1e4 * rounding).any():
        keep[:] = True
    U = U[:, keep]
    return np.asarray(U / (eigenvalues[keep].clip(0) + lam) @ (U.T @ b))

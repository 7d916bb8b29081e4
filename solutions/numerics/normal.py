"""Fast routes through XᵀX, and the tests that say when they are safe.

Forming XᵀX is the cheapest way to compress tall data, but it squares the condition number.
"""

import math

import numpy as np

from solutions.numerics.checks import Matrix, Vector

WELL_CONDITIONED = 1e3  # rounding errors magnified this much still leave about 13 digits
SMALL = 48  # up to this size, splitting a matrix costs more than it saves


def gram(X: Matrix, lam: float = 0.0) -> Matrix | None:
    """XᵀX + λI, or None when its diagonal is zero or close to overflow or underflow.

    >>> gram(np.array([[1.0], [2.0]]), 1.0).tolist(), gram(np.array([[1e200]]))
    ([[6.0]], None)
    """
    with np.errstate(over="ignore", invalid="ignore"):
        G = X.T @ X
        G.flat[:: len(G) + 1] += lam
    diagonal = G.diagonal().tolist()
    return G if min(diagonal) > 1e-150 and max(diagonal) < 1e150 else None


def inverse(G: Matrix | None) -> tuple[Matrix, float]:
    """G⁻¹, and the factor by which it typically magnifies rounding errors.

    The factor is ‖C‖‖C⁻¹‖ / d in the Frobenius norm, where C is G scaled to a unit diagonal, so
    the units of the columns do not count. It is infinite, and the inverse empty, if there is none.

    >>> round(inverse(np.diag([1.0, 1e12]))[1], 6), inverse(np.ones((2, 2)))[1]
    (1.0, inf)
    """
    if G is None:
        return np.empty((0, 0)), math.inf
    lengths = np.sqrt(G.diagonal())
    scale = lengths[:, None] * lengths
    C = G / scale
    try:
        if len(C) <= SMALL:
            C_inverse = np.asarray(np.linalg.inv(C))
        else:  # C = LLᵀ, which saves most of the work of a general inverse
            F = _lower_inverse(np.asarray(np.linalg.cholesky(C)))
            C_inverse = F.T @ F
    except np.linalg.LinAlgError:
        return np.empty((0, 0)), math.inf
    return C_inverse / scale, math.sqrt(np.vdot(C, C) * np.vdot(C_inverse, C_inverse)) / len(C)


def _lower_inverse(L: Matrix) -> Matrix:
    """The inverse of a lower triangular matrix, by halves."""
    if len(L) <= SMALL:
        return np.asarray(np.linalg.inv(L))
    k, F = len(L) // 2, np.zeros_like(L)
    F[:k, :k], F[k:, k:] = _lower_inverse(L[:k, :k]), _lower_inverse(L[k:, k:])
    F[k:, :k] = -F[k:, k:] @ (L[k:, :k] @ F[:k, :k])
    return F


def spectrum(X: Matrix) -> tuple[Vector, Matrix] | None:
    """Singular values, largest first, and right singular vectors of X, from XᵀX = V diag(σ²) Vᵀ.

    None unless κ(X) ≤ 100, which leaves the smallest singular value about 12 digits.

    >>> spectrum(np.diag([3.0, 4.0]))[0].tolist(), spectrum(np.diag([1.0, 1e3]))
    ([4.0, 3.0], None)
    """
    if len(X) < X.shape[1] or (G := gram(X)) is None:
        return None
    squares, V = np.linalg.eigh(G)
    if squares[-1] > 1e4 * squares[0]:
        return None
    return np.sqrt(squares[::-1]), np.ascontiguousarray(V[:, ::-1])

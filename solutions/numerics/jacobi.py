"""The one-sided Jacobi SVD: rotate pairs of columns until those of AV are all orthogonal.

Their lengths are then the singular values. A rotation takes from a short column only a part of a
long one that is as short as itself, so even the smallest singular values keep their digits.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from solutions.numerics.checks import Matrix, Vector
from solutions.numerics.scaling import norms, rounding_level, unit_columns

Indices: TypeAlias = NDArray[np.intp]


def decompose(A: Matrix) -> tuple[Matrix, Vector, Matrix]:
    """U, s and V with A = U diag(s) Vᵀ, for a square invertible A; s is decreasing.

    >>> [f"{s:.3g}" for s in decompose(np.array([[1.0, 1e-30], [0.0, 1e-30]]))[1]]
    ['1', '1e-30']
    """
    d = len(A)
    _, rough, Vt = np.linalg.svd(A)
    if rough[-1] < 1e-13 * rough[0]:  # too rough even for a starting point
        Vt = np.eye(d)
    U, s = unit_columns(A @ Vt.T)
    Ut = U.T.copy()  # rows are quicker to pick out than columns
    index = np.arange(d)
    for _ in range(60):
        skew = np.abs(Ut @ Ut.T) > rounding_level(d, d) / 2
        if not np.triu(skew, 1).any():
            # Vᵀ = diag(1/s) UᵀA gives a short column's tiny share of a long direction accurately.
            np.divide(Ut @ A, s[:, None], out=Vt, where=norms(A) < s[:, None] / 1e3)
            order = np.argsort(-s)
            return Ut[order].T, s[order], Vt[order].T
        for total in range(d):  # pairs with the same i + j (mod d) are disjoint
            partner = (total - index) % d
            i = index[(index < partner) & skew[index, partner]]
            if i.size:
                _rotate(Ut, s, Vt, i, partner[i])
    raise np.linalg.LinAlgError("the SVD of X did not converge")


def _rotate(Ut: Matrix, s: Vector, Vt: Matrix, i: Indices, j: Indices) -> None:
    """Make each sᵢuᵢ orthogonal to its sⱼuⱼ, in place. Only ratios of lengths get squared."""
    u, v = Ut[i], Ut[j]
    overlap = 2 * np.vecdot(u, v)[:, None]
    p, q = (np.array([s[i], s[j]]) / np.maximum(s[i], s[j]))[:, :, None]
    gap = p**2 - q**2
    divisor = gap + np.copysign(np.hypot(gap, overlap * p * q), gap)
    tau = overlap / np.where(divisor == 0, 1.0, divisor)
    tan = tau * p * q
    cos = 1 / np.hypot(1, tan)
    Vt[i], Vt[j] = cos * (Vt[i] + tan * Vt[j]), cos * (Vt[j] - tan * Vt[i])
    for rows, turned in ((i, cos * (u + tau * q**2 * v)), (j, cos * (v - tau * p**2 * u))):
        stretch = np.sqrt(np.vecdot(turned, turned))
        Ut[rows] = turned / stretch[:, None]
        s[rows] *= stretch

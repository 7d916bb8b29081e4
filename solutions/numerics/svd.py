"""A singular value decomposition that does not care what units the columns are in.

The usual SVD errs by ε times the largest column, which can wipe out a small column altogether.
This one errs in each column by about ε times that column's own length.
"""

import math
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from solutions.numerics import normal
from solutions.numerics.checks import Matrix, Vector
from solutions.numerics.scaling import EPSILON, norms

Indices: TypeAlias = NDArray[np.intp]


class SVD(NamedTuple):
    """X = U diag(s) Vᵀ, with shapes (n, r), (r,), (d, r) for rank r, and s decreasing."""

    U: Matrix
    s: Vector
    V: Matrix


def decompose(X: Matrix) -> SVD:
    """The SVD of X without its zero singular values, by the cheapest route that is accurate.

    >>> decompose(np.array([[3.0, 0.0, 4.0], [0.0, 1e-30, 0.0], [0.0, 0.0, 0.0]])).s.size
    2
    """
    if spectrum := normal.spectrum(X):
        s, V = spectrum
        return SVD(X @ (V / s), s, V)
    lengths = norms(X)
    if not lengths.any():
        return SVD(np.empty((len(X), 0)), np.empty(0), np.empty((X.shape[1], 0)))
    Q, R = np.linalg.qr(X)  # errs in each column by ε times that column
    r = rank(R, len(X))
    if lengths.max() / 16 <= lengths.min():  # like units: the usual SVD will do
        U, s, Vt = np.linalg.svd(R, full_matrices=False)
        return SVD(Q @ U[:, :r], s[:r], Vt[:r].T)
    if r == X.shape[1]:
        U, s, V = _jacobi(R)
        return SVD(Q @ U, s, V)
    basis, T, order = _echelon(R, rounding_level(*X.shape))
    Z, L = np.linalg.qr(T[:, order].T)  # X = (Q basis) Lᵀ Zᵀ, and Z spans the rows of X
    U, s, V = _jacobi(L.T)
    return SVD(Q @ (basis @ U), s, Z[np.argsort(order)] @ V)


def rounding_level(n: int, d: int) -> float:
    """What factorising an n × d matrix can leave of a unit column that depends on the others.

    >>> 1e-14 < rounding_level(100, 10) < 1e-13
    True
    """
    return 8 * math.sqrt(n + d) * EPSILON


def rank(R: Matrix, n: int) -> int:
    """The rank of X = QR, which has n rows, judged with every column scaled to unit length.

    >>> rank(np.diag([1.0, 1e-30]), 2), rank(np.array([[1.0, 1.0], [0.0, 1e-30]]), 2)
    (2, 1)
    """
    s = np.linalg.svd(_unit_columns(R)[0], compute_uv=False)
    return int(np.count_nonzero(s > rounding_level(n, R.shape[1]) * max(1.0, s[0] / 4)))


def _unit_columns(A: Matrix) -> tuple[Matrix, Vector]:
    lengths = norms(A)
    return A / np.where(lengths > 0, lengths, 1.0), lengths


def _echelon(A: Matrix, tolerance: float) -> tuple[Matrix, Matrix, list[int]]:
    """A = QT by Gram–Schmidt, longest remainder first; also the columns in the order taken.

    A remainder that is only rounding error becomes exactly zero. Otherwise the error left by a
    large redundant column would pass for a cheap way to fit what a small column explains.
    """
    rest, lengths = _unit_columns(A)
    m, d = A.shape
    Q, T = np.zeros((m, m)), np.zeros((m, d))
    subtracted = np.zeros((m, d))  # how much of each chosen column every column has lost
    order: list[int] = []
    for k in range(m):
        remainders = np.linalg.norm(rest, axis=0)
        spent = remainders <= tolerance * np.hypot(1, np.linalg.norm(subtracted[:k], axis=0))
        if spent.all():
            break
        rest[:, spent] = 0
        j = int(np.argmax(np.where(spent, -1, remainders * lengths)))
        q = rest[:, j] - Q @ (Q.T @ rest[:, j])  # a second pass keeps Q orthogonal
        Q[:, k] = q / np.linalg.norm(q)
        T[k] = Q[:, k] @ rest
        rest -= np.outer(Q[:, k], T[k])
        rest[:, j] = 0
        subtracted[: k + 1] += np.outer(np.append(-subtracted[:k, j], 1), T[k] / T[k, j])
        order.append(j)
    r = len(order)
    return Q[:, :r], T[:r] * lengths, order + sorted(set(range(d)) - set(order))


def _jacobi(A: Matrix) -> SVD:
    """SVD of an invertible A: rotate pairs of columns until those of AV are all orthogonal."""
    d = len(A)
    _, rough, Vt = np.linalg.svd(A)
    if rough[-1] < 1e-13 * rough[0]:  # too rough even for a starting point
        Vt = np.eye(d)
    U, s = _unit_columns(A @ Vt.T)
    Ut = U.T.copy()  # rows are quicker to pick out than columns
    index = np.arange(d)
    for _ in range(60):
        skew = np.abs(Ut @ Ut.T) > rounding_level(d, d) / 2
        if not np.triu(skew, 1).any():
            order = np.argsort(-s)
            return SVD(Ut[order].T, s[order], Vt[order].T)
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

"""A singular value decomposition that does not care what units the columns are in.

The usual SVD errs by ε times the largest column, which can wipe out a small column altogether.
This one errs in each column by about ε times that column's own length.
"""

from typing import NamedTuple

import numpy as np

from solutions.numerics import jacobi, normal
from solutions.numerics.checks import Matrix, Vector
from solutions.numerics.scaling import norms, rounding_level, unit_columns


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
    if X.shape[1] > len(X) and (spectrum := normal.spectrum(X.T)):
        s, U = spectrum
        return SVD(U, s, X.T @ (U / s))
    lengths = norms(X)
    if not lengths.any():
        return SVD(np.empty((len(X), 0)), np.empty(0), np.empty((X.shape[1], 0)))
    Q, R = np.linalg.qr(X)  # errs in each column by ε times that column
    r = rank(R, len(X))
    if lengths.max() / 16 <= lengths.min():  # like units: the usual SVD will do
        U, s, Vt = np.linalg.svd(R, full_matrices=False)
        return SVD(Q @ U[:, :r], s[:r], Vt[:r].T)
    if r == X.shape[1]:
        U, s, V = jacobi.decompose(R)
        return SVD(Q @ U, s, V)
    basis, T, order = _echelon(R, rounding_level(*X.shape))
    Z, L = np.linalg.qr(T[:, order].T)  # X = (Q basis) Lᵀ Zᵀ, and Z spans the rows of X
    U, s, V = jacobi.decompose(L.T)
    return SVD(Q @ (basis @ U), s, Z[np.argsort(order)] @ V)


def rank(R: Matrix, n: int) -> int:
    """The rank of X = QR, which has n rows, judged with every column scaled to unit length.

    >>> rank(np.diag([1.0, 1e-30]), 2), rank(np.array([[1.0, 1.0], [0.0, 1e-30]]), 2)
    (2, 1)
    """
    s = np.linalg.svd(unit_columns(R)[0], compute_uv=False)
    crowding = max(1.0, s[0] / 4)  # the errors of many nearly parallel columns add up
    return int(np.count_nonzero(s > crowding * rounding_level(n, R.shape[1])))


def _echelon(A: Matrix, tolerance: float) -> tuple[Matrix, Matrix, list[int]]:
    """A = QT by Gram–Schmidt, longest remainder first; also the columns in the order taken.

    A remainder that is only rounding error becomes exactly zero. Otherwise the error left by a
    large redundant column would pass for a cheap way to fit what a small column explains.
    """
    rest, lengths = unit_columns(A)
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

"""Ridge and least squares in exact rational arithmetic: an oracle with no rounding in it."""

from fractions import Fraction

import numpy as np

rational = np.vectorize(lambda value: Fraction(float(value)), otypes=[object])


def solve(A, b):
    """One solution of Ax = b for a positive semi-definite A, with 0 for each free unknown."""
    table = np.column_stack([A, b])
    pivots = []
    for k in range(len(A)):
        if table[k, k]:
            row = table[k] / table[k, k]
            table -= np.outer(table[:, k], row)
            table[k] = row
            pivots.append(k)
    return np.array([table[k, -1] if k in pivots else Fraction(0) for k in range(len(A))])


def ridge_weights(X, y, lam=0.0):
    """The shortest minimiser of ‖Xw − y‖² + λ‖w‖², as fractions, for X and y as fractions."""
    A = X.T @ X + Fraction(lam) * np.eye(X.shape[1], dtype=object)
    w = solve(A, X.T @ y)
    if lam > 0 or all(w):
        return w
    return A @ solve(A @ A, A @ w)  # the part of w in the row space of X


def fit(X, y, lam=0.0):
    return ridge_weights(rational(X), rational(y), lam).astype(float)


def loo_residuals(X, y, lam=0.0):
    X, y = rational(X), rational(y)
    fits = (ridge_weights(np.delete(X, i, axis=0), np.delete(y, i), lam) for i in range(len(y)))
    return np.array([float(y[i] - X[i] @ w) for i, w in enumerate(fits)])


def digits(estimate, truth):
    """Correct digits in the worst entry, from 0 to 15."""
    error = np.abs(estimate - truth) / np.where(truth == 0, 1, np.abs(truth))
    return float(-np.log10(np.clip(np.nan_to_num(error, nan=1).max(), 1e-15, 1))) + 0.0

"""The lasso and the elastic net: the w that minimises ‖Xw − y‖² + λ₁‖w‖₁ + λ₂‖w‖².

Coordinate descent finds which weights are non-zero, and their signs. With those fixed the loss is
a quadratic, which is solved outright, so correlated columns do not slow the fit to a crawl.
"""

import numpy as np
from numpy.typing import ArrayLike

from solutions import ridge
from solutions.numerics import checks
from solutions.numerics.checks import Array, Matrix, Vector
from solutions.numerics.scaling import EPSILON

MAX_ROUNDS = 1000


def soft_threshold(z: ArrayLike, threshold: float) -> Array:
    """sign(z) max(|z| − t, 0) for each entry: the w that minimises ½(w − z)² + t|w|.

    >>> soft_threshold([-3, -0.5, 2], 1).tolist()
    [-2.0, 0.0, 1.0]
    """
    z, threshold = checks.array(z, "z"), checks.non_negative(threshold, "threshold")
    return np.asarray(z - z.clip(-threshold, threshold))


def lam_max(X: ArrayLike, y: ArrayLike) -> float:
    """2‖Xᵀy‖∞, the smallest λ₁ at which every weight is zero.

    >>> lam_max(np.eye(2), [3, -1])
    6.0
    """
    X, y = checks.data(X, y)
    return float(2 * abs(X.T @ y).max())


def violations(X: ArrayLike, y: ArrayLike, w: ArrayLike, lam1: float, lam2: float = 0.0) -> Vector:
    """How far each weight is from optimal, shape (d,): all zero exactly at a minimum.

    With c = 2Xᵀ(y − Xw) − 2λ₂w, a minimum has cⱼ = λ₁ sign wⱼ if wⱼ ≠ 0, and |cⱼ| ≤ λ₁ if not.

    >>> violations(np.eye(2), [3, -1], w=[1, 0], lam1=2).tolist()
    [2.0, 0.0]
    """
    (X, y), w = checks.data(X, y), checks.vector(w, "w")
    checks.same_length(**{"a row of X": X[0], "w": w})
    lam1, lam2 = checks.non_negative(lam1, "lam1"), checks.non_negative(lam2, "lam2")
    c = 2 * (X.T @ (y - X @ w) - lam2 * w)
    return abs(np.where(w == 0, soft_threshold(c, lam1), c - lam1 * np.sign(w)))


def sweep(X: ArrayLike, y: ArrayLike, w: ArrayLike, lam1: float) -> Vector:
    """One pass of coordinate descent from w: each wⱼ in turn becomes soft(aᵀr, λ₁/2) / aᵀa.

    Here a is column j, and r is what the other columns leave of y. A zero column gets weight 0.

    >>> sweep([[1, 1], [1, 1], [0, 1]], [1, 3, 5], w=[0, 0], lam1=4).round(4).tolist()
    [1.0, 1.6667]
    """
    (X, y), w = checks.data(X, y), checks.vector(w, "w")
    checks.same_length(**{"a row of X": X[0], "w": w})
    used = X.any(axis=0)
    w = np.where(used, w, 0.0)
    _sweep(X, y, w, np.flatnonzero(used).tolist(), checks.non_negative(lam1, "lam1"), 0.0)
    return w


def fit(X: ArrayLike, y: ArrayLike, lam1: float, lam2: float = 0.0) -> Vector:
    """A minimiser of ‖Xw − y‖² + λ₁‖w‖₁ + λ₂‖w‖², shape (d,), with exact zeros.

    With λ₂ = 0 and dependent columns there may be several; all have the same Xw.

    >>> fit(np.eye(2), [3, -1], lam1=2).round(12).tolist()
    [2.0, 0.0]
    """
    return np.array(path(X, y, [checks.non_negative(lam1, "lam1")], lam2)[0])


def fit_weighted(X: ArrayLike, y: ArrayLike, lam0: float, lam1: float, lam2: float) -> Vector:
    """A minimiser of λ₀ MSE + λ₁‖w‖₁ + λ₂‖w‖²: only λ₁ / λ₀ and λ₂ / λ₀ matter.

    >>> fit_weighted(np.eye(2), [3, -1], lam0=4, lam1=4, lam2=2).round(12).tolist()
    [1.0, 0.0]
    """
    X, y = checks.data(X, y)
    lam0 = checks.positive(lam0, "lam0")
    lam1, lam2 = checks.non_negative(lam1, "lam1"), checks.non_negative(lam2, "lam2")
    return fit(X, y, len(y) * (lam1 / lam0), len(y) * (lam2 / lam0))


def path(X: ArrayLike, y: ArrayLike, lams: ArrayLike, lam2: float = 0.0) -> Matrix:
    """The fit for each λ₁ in `lams`, shape (len(lams), d); each starts from the next larger one.

    >>> path(np.eye(2), [3, -1], [1, 2, 6]).round(12).tolist()
    [[2.5, -0.5], [2.0, 0.0], [0.0, 0.0]]
    """
    (X, y), lams = checks.data(X, y), checks.vector(lams, "lams")
    checks.non_negative(lams.min(), "lams")
    lam2 = checks.non_negative(lam2, "lam2")
    # Rotating the rows changes no ‖Xw − y‖ and leaves at most d + 1 of them.
    R = np.asarray(np.linalg.qr(np.column_stack([X, y]), mode="r"))
    weights = np.zeros((len(lams), X.shape[1]))
    w = np.zeros(X.shape[1])
    for i in np.argsort(-lams):
        w = _minimise(R[:, :-1], R[:, -1], w, lams[i], lam2) if lams[i] else ridge.fit(X, y, lam2)
        weights[i] = w
    return weights


def _minimise(X: Matrix, y: Vector, start: Vector, lam1: float, lam2: float) -> Vector:
    """Alternate sweeps and exact solves until the optimality conditions hold to rounding."""
    w = start.copy()
    norms = np.linalg.norm(X, axis=0)
    for _ in range(MAX_ROUNDS):
        terms = norms * (np.linalg.norm(y) + norms @ abs(w)) + lam2 * abs(w)
        excess = violations(X, y, w, lam1, lam2) - 16 * np.sqrt(len(y)) * EPSILON * terms
        wrong = np.flatnonzero(excess > 0)
        if not len(wrong):
            return w
        # Admitting only the worst few at a time keeps the exact solves small.
        worst = wrong[np.argsort(-excess[wrong] / norms[wrong])][: 10 + np.count_nonzero(w) // 4]
        _sweep(X, y, w, np.union1d(np.flatnonzero(w), worst).tolist(), lam1, lam2)
        while w.any() and not _step_with_signs_fixed(X, y, w, lam1, lam2):
            pass
    raise ValueError("X is too close to singular for so small a lam1: raise lam1 or lam2")


def _sweep(X: Matrix, y: Vector, w: Vector, columns: list[int], lam1: float, lam2: float) -> None:
    """Minimise over each wⱼ in turn, in place: soft-threshold its fit to what the others leave."""
    residual = y - X @ w
    for j in columns:
        x = X[:, j]
        residual += w[j] * x
        w[j] = soft_threshold(x @ residual, lam1 / 2) / (x @ x + lam2)
        residual -= w[j] * x


def _step_with_signs_fixed(X: Matrix, y: Vector, w: Vector, lam1: float, lam2: float) -> bool:
    """Move w in place towards the best point with its signs; False if a weight hits zero first."""
    active = np.flatnonzero(w)
    A, v = X[:, active], w[active]
    downhill = A.T @ (y - A @ v) - lam2 * v - lam1 / 2 * np.sign(v)
    if lam2:
        A = np.vstack([A, np.sqrt(lam2) * np.eye(len(v))])
    norms = np.linalg.norm(A, axis=0)
    _, s, Vt = np.linalg.svd(A / norms, full_matrices=len(v) > len(A))
    rank = int((s > max(A.shape) * EPSILON * s[0]).sum())
    if rank < len(v):
        # Along a dependence among the columns only ‖w‖₁ changes: go its way until a weight is zero.
        direction, reach = Vt[-1] / norms, np.inf
        if direction @ np.sign(v) > 0:
            direction = -direction
    else:
        direction, reach = Vt.T @ (Vt @ (downhill / norms) / s**2) / norms, 1.0
    shrinking = direction * np.sign(v) < 0
    zero_at = np.divide(-v, direction, out=np.full(len(v), np.inf), where=shrinking)
    t = min(reach, zero_at.min())
    w[active] = np.where(zero_at <= t, 0.0, v + t * direction)
    return bool(t < zero_at.min())

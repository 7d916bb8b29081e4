"""Maximise Σᵢ αᵢ − ½‖Σᵢ αᵢyᵢxᵢ‖² subject to Σᵢ αᵢyᵢ = 0 and 0 ≤ αᵢ ≤ C, by an active-set method.

Every multiplier is held at 0 or C, except those of a few affinely independent *free* points,
which are kept exactly on the margin. Each round frees the point that most violates the KKT
conditions, and holds any multiplier that runs into a bound. The dual never falls and there are
finitely many such arrangements, so the method ends at the optimum itself, not merely near it.
"""

import numpy as np

from solutions.numerics.checks import Matrix, Vector
from solutions.numerics.scaling import EPSILON

ROUNDING = 16 * EPSILON
INSEPARABLE = (
    "X is not linearly separable by the labels y (to working precision), so there is no hard "
    "margin: use svm.fit_soft, or add features"
)


def solve(X: Matrix, y: Vector, C: float) -> tuple[Vector, float, Vector]:
    """(w, b, α) for checked data of about unit size. C = ∞ is the hard margin.

    >>> w, b, alpha = solve(np.array([[0.0], [1.0]]), np.array([-1.0, 1.0]), np.inf)
    >>> w.tolist(), b, alpha.tolist()
    ([2.0], -1.0, [2.0, 2.0])
    """
    alpha, free = np.zeros(len(y)), [0]
    magnitudes = np.abs(X)
    balanced = X / np.where(X.any(axis=0), magnitudes.max(axis=0), 1)
    visited: set[int] = set()
    while True:
        w, b, target = _on_margin(X, y, alpha, free)
        if len(free) > 1 and (target.min() < 0 or target.max() > C):
            _advance(alpha, free, target - alpha[free], C)
            continue
        alpha[free] = target.clip(0, C)

        # KKT: a point inside the margin needs α = C, and a point beyond it needs α = 0.
        shortfall = 1 - y * (X @ w + b)
        noise = ROUNDING * (magnitudes @ np.abs(w) + abs(b))
        violation = np.where(alpha == 0, shortfall, -shortfall) - noise
        violation[free] = 0
        worst = int(violation.argmax())
        # Only rounding can bring an arrangement back, and then nothing is left to gain.
        arrangement = hash((frozenset(free), (alpha == C).tobytes()))
        if violation[worst] <= 0 or arrangement in visited:
            alpha[alpha < ROUNDING * alpha.max()] = 0
            alpha[alpha > C * (1 - ROUNDING)] = C
            return w, _intercept(y - X @ w, y, alpha, C), alpha
        visited.add(arrangement)

        mixture = _affine_weights(balanced[free], balanced[worst])
        free.append(worst)
        if mixture is not None:
            # Trading the new point against its mixture leaves w alone and raises Σᵢ αᵢ.
            trade = y[worst] * y[free] * np.append(-mixture, 1)
            _advance(alpha, free, np.sign(shortfall[worst]) * trade, C)


def _on_margin(
    X: Matrix, y: Vector, alpha: Vector, free: list[int]
) -> tuple[Vector, float, Vector]:
    """The w, b and free multipliers with wᵀxᵢ + b = yᵢ at every free point, ignoring bounds.

    w comes from these equations, because Σᵢ αᵢyᵢxᵢ cancels badly when the margin is thin.
    """
    first, rest = free[0], free[1:]
    held = alpha * y
    held[free] = 0
    total = np.sign(held).sum() * np.abs(held).max()  # every non-zero term is ±C
    edges = X[rest] - X[first]
    Q, R = np.linalg.qr(edges.T)
    w, signed = held @ X - total * X[first], np.zeros(len(rest))
    for _ in range(2):  # the second pass removes the rounding error of the first
        step = np.linalg.solve(R.T[::-1, ::-1], (y[rest] - y[first] - edges @ w)[::-1])[::-1]
        w, signed = w + Q @ step, signed + np.linalg.solve(R, step)
    return w, float(y[first] - X[first] @ w), y[free] * np.append(-total - signed.sum(), signed)


def _affine_weights(points: Matrix, x: Vector) -> Vector | None:
    """Weights that sum to 1 and mix the points into x, or None if there are none."""
    edges, offset = (points[1:] - points[0]).T, x - points[0]
    Q, R = np.linalg.qr(edges)
    inverse = np.linalg.solve(R, Q.T)
    weights = np.linalg.solve(R, Q.T @ offset)
    noise = ROUNDING * (1 + np.abs(weights).sum())
    if len(points) <= len(x) and np.abs(edges @ weights - offset).max() > noise:
        return None
    # A weight that is only rounding must not pick the point to drop: the rest would be dependent.
    doubt = noise * np.linalg.norm(np.vstack([inverse.sum(axis=0), inverse]), axis=1)
    weights = np.append(1 - weights.sum(), weights)
    return np.where(np.abs(weights) > doubt, weights, 0)


def _advance(alpha: Vector, free: list[int], direction: Vector, C: float) -> None:
    """Move the free multipliers, in place, until one reaches a bound, and hold that one there."""
    bounds = np.where(direction > 0, C, 0.0)
    room = np.full(len(free), np.inf)
    np.divide(bounds - alpha[free], direction, out=room, where=direction != 0)
    first = int(room.argmin())
    if room[first] == np.inf:  # the dual is unbounded: the convex hulls of the classes meet
        raise ValueError(INSEPARABLE)
    alpha[free] = (alpha[free] + room[first] * direction).clip(0, C)
    alpha[free.pop(first)] = bounds[first]


def _intercept(residuals: Vector, y: Vector, alpha: Vector, C: float) -> float:
    """The middle of the interval of b that the KKT conditions allow, given yᵢ − wᵀxᵢ."""
    lowest = residuals[np.where(y > 0, alpha < C, alpha > 0)].max()
    highest = residuals[np.where(y > 0, alpha > 0, alpha < C)].min()
    return float(lowest + highest) / 2

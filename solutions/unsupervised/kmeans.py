"""k-means: lower J = Σᵢ ‖xᵢ − μ of its cluster‖² by assigning and averaging in turn."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from solutions.numerics import checks, gaussian, labels
from solutions.numerics.checks import Array, Matrix, Vector
from solutions.numerics.labels import Indices


@dataclass(frozen=True)
class Clustering:
    """The centres visited (steps + 1, k, d), J at each of them, and each row's final cluster."""

    path: Array
    costs: Vector
    assignments: Indices
    converged: bool

    @property
    def centres(self) -> Matrix:
        """The final centres, shape (k, d)."""
        return np.array(self.path[-1])

    @property
    def cost(self) -> float:
        """The final J."""
        return float(self.costs[-1])


def assign(X: ArrayLike, centres: ArrayLike) -> Indices:
    """argminₖ ‖x − μₖ‖² for each row of X; a tie goes to the first centre.

    >>> assign([0, 4, 9], centres=[1, 8]).tolist()
    [0, 0, 1]
    """
    centres = checks.matrix(centres, "centres")
    return np.asarray(_distances(labels.points(X, centres.shape[1]), centres).argmin(axis=1))


def lloyd(X: ArrayLike, centres: ArrayLike, max_steps: int = 300) -> Clustering:
    """From these centres, assign and average until nothing moves: a local minimum of J.

    A centre left without points takes over the point that is worst served.

    >>> run = lloyd([0, 2, 10, 12], centres=[0, 2])
    >>> run.path[:, :, 0].tolist(), run.costs.tolist()
    ([[0.0, 2.0], [0.0, 8.0], [1.0, 11.0]], [164.0, 24.0, 4.0])
    """
    centres, max_steps = checks.matrix(centres, "centres"), checks.count(max_steps, "max_steps")
    X, path, costs = labels.points(X, centres.shape[1]), [], []
    while True:
        distances = _distances(X, centres)
        assignments, errors = distances.argmin(axis=1), distances.min(axis=1)
        path.append(centres)
        costs.append(errors.sum())
        centres = _averages(X, assignments, errors, len(centres))
        converged = np.array_equal(centres, path[-1])
        if converged or len(path) > max_steps:
            return Clustering(np.array(path), np.array(costs), assignments, converged)


def spread_centres(X: ArrayLike, k: int, seed: int | np.random.Generator = 0) -> Matrix:
    """k-means++: draw k rows, each with odds ∝ its squared distance from those already drawn.

    >>> sorted(spread_centres([1, 1, 1, 5], k=2).ravel().tolist())
    [1.0, 5.0]
    """
    X, k, rng = checks.matrix(X, "X"), checks.count(k, "k", 1), np.random.default_rng(seed)
    rows, errors = [int(rng.integers(len(X)))], np.full(len(X), np.inf)
    while len(rows) < k:
        errors = np.minimum(errors, _distances(X, X[rows[-1:]])[:, 0])
        _require_spare_row(errors, k)
        rows.append(int(rng.choice(len(X), p=errors / errors.sum())))
    return X[rows]


def fit(X: ArrayLike, k: int, restarts: int = 10, seed: int = 0) -> Clustering:
    """The run of `lloyd` with the least J, among `restarts` starts from `spread_centres`.

    >>> fit([0, 2, 10, 12], k=2).cost
    4.0
    """
    rng, restarts = np.random.default_rng(seed), checks.count(restarts, "restarts", 1)
    runs = (lloyd(X, spread_centres(X, k, rng)) for _ in range(restarts))
    return min(runs, key=lambda run: run.cost)


def _distances(X: Matrix, centres: Matrix) -> Matrix:
    """‖xᵢ − μₖ‖², shape (n, k). Expanding the square would cancel far from the origin."""
    return np.column_stack([((X - centre) ** 2).sum(axis=1) for centre in centres])


def _averages(X: Matrix, assignments: Indices, errors: Vector, k: int) -> Matrix:
    centres = np.empty((k, X.shape[1]))
    for j in range(k):
        if (assignments == j).any():
            centres[j] = gaussian.centre(X[assignments == j])[0]
        else:
            _require_spare_row(errors, k)
            centres[j] = X[errors.argmax()]
            errors = np.minimum(errors, _distances(X, centres[[j]])[:, 0])
    return centres


def _require_spare_row(errors: Vector, k: int) -> None:
    if not errors.any():
        raise ValueError(f"X has fewer than k = {k} distinct rows")

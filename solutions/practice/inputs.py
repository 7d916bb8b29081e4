"""Random inputs for coding tasks: short enough to check by hand, and well conditioned."""

import numpy as np

from solutions.numerics.checks import Array, Matrix, Vector

MAX_CONDITION = 20


def numbers(rng: np.random.Generator, *shape: int) -> Array:
    """Non-zero multiples of ½ between −3 and 3.

    >>> numbers(np.random.default_rng(0), 2, 3).shape
    (2, 3)
    """
    return np.asarray(rng.integers(1, 7, shape) * rng.choice([-0.5, 0.5], shape))


def positive(rng: np.random.Generator) -> float:
    """A positive number other than 1, which would hide a missing square or inverse.

    >>> positive(np.random.default_rng(0)) > 0
    True
    """
    return float(rng.choice([0.25, 0.5, 1.5, 2, 3, 4]))


def design(rng: np.random.Generator, n: int, d: int) -> Matrix:
    """An n × d matrix whose condition number is below 20.

    >>> bool(np.linalg.cond(design(np.random.default_rng(0), 3, 3)) < 20)
    True
    """
    while True:
        X = numbers(rng, n, d)
        singular_values = np.linalg.svd(X, compute_uv=False)
        if singular_values[0] < MAX_CONDITION * singular_values[-1]:
            return X


def regression(rng: np.random.Generator, size: int) -> tuple[Matrix, Vector]:
    """X of shape (size + 1, size) with independent columns, and y.

    >>> [part.shape for part in regression(np.random.default_rng(0), 2)]
    [(3, 2), (3,)]
    """
    return design(rng, size + 1, size), numbers(rng, size + 1)


def distribution(rng: np.random.Generator, size: int) -> Vector:
    """Positive probabilities in hundredths that sum to 1.

    >>> round(float(distribution(np.random.default_rng(0), 3).sum()), 9)
    1.0
    """
    cuts = np.sort(rng.choice(np.arange(1, 100), size - 1, replace=False))
    return np.asarray(np.diff([0, *cuts, 100]) / 100)

"""Small design matrices, each hard in its own way. Dependent columns are exactly dependent."""

import numpy as np


def _whole(rng, n, d):
    return rng.integers(-999, 999, (n, d)).astype(float)


def _in_mixed_units(rng, X, bits=40):
    return X * 2.0 ** rng.integers(-bits, bits, X.shape[1])


def _dependent(rng):
    B = _whole(rng, 8, 3)
    return np.column_stack([B, B[:, 0], B[:, 1] + B[:, 2]])


def _start_end_and_duration(rng):
    start, duration = _whole(rng, 8, 1) + 1e6, _whole(rng, 8, 1)
    return np.column_stack([start, start + duration, duration, np.ones(8)])


DESIGNS = {
    "tall": lambda rng: _whole(rng, 8, 3),
    "wide": lambda rng: _whole(rng, 4, 6),
    "correlated": lambda rng: _whole(rng, 8, 3) + 1e6,
    "polynomial": lambda rng: np.vander(rng.uniform(3, 9, 9), 6),
    "dependent": _dependent,
    "tall, mixed units": lambda rng: _in_mixed_units(rng, _whole(rng, 8, 4)),
    "square, mixed units": lambda rng: _in_mixed_units(rng, _whole(rng, 4, 4)),
    "wide, mixed units": lambda rng: _in_mixed_units(rng, _whole(rng, 4, 6)),
    "dependent, mixed units": lambda rng: _in_mixed_units(rng, _dependent(rng)),
    "wide, repeated row": lambda rng: _whole(rng, 4, 6)[[0, 1, 2, 3, 0]],
    "start, end and duration": _start_end_and_duration,
    "zero column": lambda rng: _whole(rng, 6, 3) * [1, 0, 1],
    "category seen once": lambda rng: np.column_stack([_whole(rng, 7, 2), np.eye(7)[0]]),
    "far outlier": lambda rng: np.vstack([_whole(rng, 6, 2), 1e5 * _whole(rng, 1, 2)]),
}


def problem(name, seed=0):
    rng = np.random.default_rng(seed)
    X = DESIGNS[name](rng)
    return X, rng.normal(size=len(X))


def gaussian(n, d, seed=0):
    """An easy problem of any size."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, d))
    return X, X @ rng.normal(size=d) + rng.normal(size=n)


def assert_same_weights(X, w, expected, tolerance=1e-10):
    """Close as vectors, and also in what each column adds to the fit."""
    for units in (1.0, np.abs(X).max(axis=0)):
        assert np.abs(units * (w - expected)).max() <= tolerance * np.abs(units * expected).max()

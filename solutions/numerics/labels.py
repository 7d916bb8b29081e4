"""Checks for the input of classifiers: labels, probabilities and points to classify."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from solutions.numerics import checks
from solutions.numerics.checks import Array, Matrix, Vector

Indices: TypeAlias = NDArray[np.intp]
Labels: TypeAlias = NDArray[Any]

SUM_TOLERANCE = 1e-6  # wide enough for probabilities that were stored as float32


def binary(values: ArrayLike, name: str, allowed: tuple[int, int] = (0, 1)) -> Vector:
    """Shape (n,), holding nothing but the two allowed labels.

    >>> binary([0, 1], "y", allowed=(-1, 1))
    Traceback (most recent call last):
    ValueError: y must hold the labels -1 and 1, but contains 0
    """
    result = checks.vector(values, name)
    first, second = allowed
    wrong = result[(result != first) & (result != second)]
    if wrong.size:
        raise ValueError(
            f"{name} must hold the labels {first} and {second}, but contains {wrong[0]:.16g}"
        )
    return result


def indices(values: ArrayLike, name: str, n_classes: int) -> Indices:
    """Shape (n,), holding class numbers from 0 to n_classes − 1.

    >>> indices([2.0, 0.0], "y", n_classes=3).tolist()
    [2, 0]
    """
    result = checks.vector(values, name)
    wrong = result[~np.isin(result, np.arange(n_classes))]
    if wrong.size:
        raise ValueError(
            f"{name} must hold the labels 0 to {n_classes - 1}, but contains {wrong[0]:.16g}"
        )
    return result.astype(np.intp)


def encode(values: ArrayLike, name: str) -> tuple[Labels, Indices]:
    """The sorted distinct labels (strings or whole numbers), and each entry's place among them.

    >>> [part.tolist() for part in encode(["spam", "ham", "spam"], "y")]
    [['ham', 'spam'], [1, 0, 1]]
    """
    entries = np.asarray(values, dtype=object)
    is_text = np.array([isinstance(entry, str) for entry in entries.flat])
    if is_text.any():
        checks.vector(np.zeros(entries.shape), name)
        if not is_text.all():
            raise ValueError(f"{name} mixes text labels with {entries.flat[is_text.argmin()]!r}")
    else:
        numbers = checks.vector(values, name)
        fractions = numbers[numbers % 1 != 0]
        if fractions.size:
            raise ValueError(f"{name} must hold class labels, but contains {fractions[0]:.16g}")
    return np.unique(entries.ravel().tolist(), return_inverse=True)


def classified(X: ArrayLike, y: ArrayLike) -> tuple[Matrix, Labels, Indices]:
    """Inputs of shape (n, d), the K sorted classes in y, and the class number of each row.

    >>> [part.tolist() for part in classified([0.5, 1.5], [7, 3])]
    [[[0.5], [1.5]], [3, 7], [1, 0]]
    """
    X = checks.matrix(X, "X")
    classes, index = encode(y, "y")
    checks.same_length(X=X, y=index)
    return X, classes, index


def probabilities(values: ArrayLike, name: str) -> Array:
    """Shape (K,) or (n, K): rows of numbers ≥ 0 that sum to 1, give or take rounding.

    >>> probabilities([0.7, 0.2], "posteriors")
    Traceback (most recent call last):
    ValueError: posteriors must sum to 1, not 0.9
    """
    result = checks.array(values, name)
    if result.ndim not in (1, 2):
        raise ValueError(f"{name} must have shape (K,) or (n, K), not {result.shape}")
    if result.min() < 0:
        raise ValueError(f"{name} must not be negative, got {result.min():g}")
    totals = result.sum(axis=-1, keepdims=True)
    wrong = totals[np.abs(totals - 1) > SUM_TOLERANCE]
    if wrong.size:
        raise ValueError(f"{name} must sum to 1, not {wrong[0]:.9g}")
    return np.asarray(result / totals)


def distribution(values: ArrayLike, name: str) -> Vector:
    """One probability vector, of shape (K,).

    >>> distribution([[0.25], [0.75]], "priors").tolist()
    [0.25, 0.75]
    """
    return probabilities(checks.vector(values, name), name)


def points(X: ArrayLike, d: int) -> Matrix:
    """Rows for a model that was fitted to d features; shape (n, d).

    >>> points([1, 2], d=2)
    Traceback (most recent call last):
    ValueError: X must have shape (n, 2), one point a row, not (2,)
    """
    result = checks.matrix(X, "X")
    if result.shape[1] != d:
        raise ValueError(f"X must have shape (n, {d}), one point a row, not {np.shape(X)}")
    return result

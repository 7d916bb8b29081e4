"""Measure arrays whose squares would overflow or underflow."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from solutions.numerics.checks import Array

EPSILON = math.ulp(1.0)


def exponents(A: Array) -> NDArray[np.intc]:
    """For each column, the e that puts its largest entry in [½, 1) × 2ᵉ.

    Scaling by a power of two, as in `np.ldexp(A, -e)`, rounds nothing.

    >>> exponents(np.array([[0.5, 3.0], [0.1, -9.0]])).tolist()
    [0, 4]
    """
    return np.asarray(np.frexp(np.abs(A).max(axis=0))[1])


def norms(A: Array) -> Array:
    """The length of each column, or of a vector.

    >>> f"{norms(np.array([3e200, 4e200])):.1e}"
    '5.0e+200'
    """
    e = exponents(A)
    with np.errstate(over="ignore"):
        return representable(np.ldexp(np.linalg.norm(np.ldexp(A, -e), axis=0), e), "a norm")


def unit_columns(A: Array) -> tuple[Array, Array]:
    """A with its columns scaled to length 1, and their lengths. Columns of zeros stay as they are.

    >>> [part.tolist() for part in unit_columns(np.array([[-4.0, 0.0]]))]
    [[[-1.0, 0.0]], [4.0, 0.0]]
    """
    lengths = norms(A)
    return A / np.where(lengths > 0, lengths, 1.0), lengths


def rounding_level(n: int, d: int) -> float:
    """What factorising an n × d matrix can leave of a unit column that depends on the others.

    >>> 1e-14 < rounding_level(100, 10) < 1e-13
    True
    """
    return 8 * math.sqrt(n + d) * EPSILON


def representable(result: ArrayLike, name: str) -> Array:
    """The result itself, unless computing it overflowed.

    >>> representable(np.array([np.inf]), "w")
    Traceback (most recent call last):
    ValueError: w is too large for float64: rescale the data
    """
    if not np.isfinite(result).all():
        raise ValueError(f"{name} is too large for float64: rescale the data")
    return np.asarray(result, dtype=np.float64)

"""Sums and products that keep the digits which cancellation would expose.

Near a least-squares solution both y − Xw and Xᵀ(y − Xw) are small differences of large numbers.
Here such a quantity is carried as a pair of floats, high + low, with about 28 digits between them.
"""

from collections.abc import Iterator

import numpy as np

from solutions.numerics.checks import Array, Matrix, Vector
from solutions.numerics.scaling import exponents


def row_blocks(rows: int, width: int) -> Iterator[slice]:
    """Cut rows of the given width into blocks small enough to stay in the processor's cache.

    >>> [block.start for block in row_blocks(1000, 64)]
    [0, 512]
    """
    size = max(64, 2**15 // width)
    return (slice(start, start + size) for start in range(0, rows, size))


def two_sum(a: Array, b: Array) -> tuple[Array, Array]:
    """The rounded a + b, and exactly what the rounding lost.

    >>> [part.tolist() for part in two_sum(np.array([1.0]), np.array([1e-20]))]
    [[1.0], [1e-20]]
    """
    total = a + b
    b_kept = total - a
    return total, (a - (total - b_kept)) + (b - b_kept)


def _split(A: Matrix, bits: int) -> tuple[Matrix, Matrix, Matrix]:
    """A = A₁ + A₂ + A₃: each column's leading bits, as many again, and the rest."""
    big = np.ldexp(0.75, exponents(A) + 53 - bits)  # adding this rounds all later bits away
    first = (A + big) - big
    rest = A - first
    big = np.ldexp(big, -bits)
    second = (rest + big) - big
    return first, second, rest - second


def inner_products(A: Matrix, B: Matrix) -> tuple[Matrix, Matrix]:
    """AᵀB as high + low, for entries far from overflow.

    The leading slices of A and B have so few bits that their products, and the sums of those,
    fit in 53 bits. An ordinary matrix product of them is therefore exact.

    >>> high, low = inner_products(np.array([[1e16], [1.0], [-1e16]]), np.ones((3, 1)))
    >>> (high + low).item()
    1.0
    """
    bits = (53 - len(A).bit_length()) // 2
    (A1, A2, A3), (B1, B2, B3) = _split(A, bits), _split(B, bits)
    high, lost = two_sum(A1.T @ B1, A1.T @ B2)
    high, lost_too = two_sum(high, A2.T @ B1)
    return high, lost + lost_too + (A1.T @ B3 + A2.T @ (B2 + B3) + A3.T @ B)


def residual_products(X: Matrix, y: Vector, W: Matrix, W_low: Matrix) -> Matrix:
    """Xᵀ(y − Xw) for each column w of W + W_low, rounded only at the end.

    >>> y, W = np.array([1e17, 1, -1e17]), np.ones((1, 1))
    >>> residual_products(np.ones((3, 1)), y, W, 0 * W).item()
    -2.0
    """
    e = exponents(X)
    W, W_low = np.ldexp(W, e[:, None]), np.ldexp(W_low, e[:, None])
    total, correction = np.zeros_like(W), np.zeros_like(W)
    for rows in row_blocks(len(X), max(W.shape)):
        block = np.ldexp(X[rows], -e)
        fitted, fitted_low = inner_products(block.T, W)
        residual, lost = two_sum(y[rows, None], -fitted)
        residual, residual_low = two_sum(residual, lost - fitted_low - block @ W_low)
        high, low = inner_products(block, residual)
        total, lost = two_sum(total, high)
        correction += lost + low + block.T @ residual_low
    return np.ldexp(total + correction, e[:, None])

"""How much a matrix can magnify relative errors, and so how slowly descent runs on it."""

import math

import numpy as np
from numpy.typing import ArrayLike

from solutions.numerics import checks


def condition_number(A: ArrayLike) -> float:
    """κ(A) = σ_max / σ_min, or infinity when A is singular to working precision.

    A may be rectangular: it has min(n, d) singular values.

    >>> condition_number([[1, 0], [0, 4]]), condition_number([[1, 2], [2, 4]])
    (4.0, inf)
    """
    A = checks.matrix(A, "A")
    _, exponent = np.frexp(np.abs(A).max())  # κ ignores scale, and σ_max could overflow
    s = np.linalg.svd(np.ldexp(A, -exponent), compute_uv=False)
    if s[-1] <= max(A.shape) * math.ulp(1.0) * s[0]:
        return math.inf
    return float(s[0] / s[-1])

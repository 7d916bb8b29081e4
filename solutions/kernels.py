"""Kernels, and ridge regression in their feature spaces.

A kernel maps X of shape (n, d) and Z of shape (m, d) to the n × m matrix of k(xᵢ, zⱼ).
Fix its parameters with `functools.partial(gaussian, length_scale=2)`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from solutions.numerics import checks, gram, symmetric
from solutions.numerics.checks import Matrix, Vector
from solutions.numerics.scaling import EPSILON

Kernel: TypeAlias = Callable[[Matrix, Matrix], ArrayLike]


def _points(X: ArrayLike, Z: ArrayLike, name: str = "Z") -> tuple[Matrix, Matrix]:
    X, Z = checks.matrix(X, "X"), checks.matrix(Z, name)
    checks.same_length(**{"a row of X": X[0], f"a row of {name}": Z[0]})
    return X, Z


def linear(X: ArrayLike, Z: ArrayLike) -> Matrix:
    """k(x, z) = xᵀz.

    >>> linear([[1, 2]], [[3, 4], [1, 0]]).tolist()
    [[11.0, 1.0]]
    """
    X, Z = _points(X, Z)
    return X @ Z.T


def polynomial(X: ArrayLike, Z: ArrayLike, degree: int = 2, offset: float = 1.0) -> Matrix:
    """k(x, z) = (xᵀz + c)ᵖ, with degree p and offset c ≥ 0.

    >>> polynomial([[1, 2]], [[3, 4], [1, 0]]).tolist()
    [[144.0, 4.0]]
    """
    degree, offset = checks.count(degree, "degree"), checks.non_negative(offset, "offset")
    base = linear(X, Z) + offset
    K = np.ones_like(base)
    for bit in f"{degree:b}":  # Repeated squaring is many times faster than a general power.
        K *= K
        if bit == "1":
            K *= base
    return K


def gaussian(X: ArrayLike, Z: ArrayLike, length_scale: float = 1.0) -> Matrix:
    """k(x, z) = exp(−‖x − z‖² / 2ℓ²), with length scale ℓ; right to about 1e-14 wherever x lies.

    >>> gaussian([1e9], [1e9, 1e9 + 1]).round(6).tolist()
    [[1.0, 0.606531]]
    """
    X, Z = _points(X, Z)
    scale = checks.positive(length_scale, "length_scale")
    centre = X.mean(axis=0)
    A, B = (X - centre) / scale, (Z - centre) / scale
    a, b = (A**2).sum(axis=1) / 2, (B**2).sum(axis=1) / 2
    # One product gives every xᵀz − ‖x‖²/2 − ‖z‖²/2, but with an error in proportion to `size`.
    exponent = np.column_stack([A, -a, np.ones_like(a)]) @ np.vstack([B.T, np.ones_like(b), -b])
    size = a.max() + b.max() + 1
    # Pairs close enough for that error to show are done again, by subtracting first.
    close = min(np.log(32 / size), 0) - 4 * (X.shape[1] + 2) * EPSILON * size
    for first in range(0, len(X), gram.BLOCK):
        block = exponent[first : first + gram.BLOCK]
        i, j = np.divmod(np.flatnonzero(block > close), len(Z))
        block[i, j] = -(((X[first + i] - Z[j]) / scale) ** 2).sum(axis=1) / 2
        np.exp(block, out=block)
    return np.asarray(exponent)


def evaluate(kernel: Kernel, X: ArrayLike, X_new: ArrayLike) -> Matrix:
    """The n × m matrix of k(xᵢ, x_newⱼ), checked to be finite and of that shape.

    >>> evaluate(linear, [1, 2], [3]).tolist()
    [[3.0], [6.0]]
    """
    X, X_new = _points(X, X_new, "X_new")
    if not callable(kernel):
        raise ValueError(f"kernel must be a function such as kernels.gaussian, not {kernel!r}")
    K = checks.array(kernel(X, X_new), "the result of kernel")
    if K.shape != (len(X), len(X_new)):
        raise ValueError(f"kernel must return shape {(len(X), len(X_new))}, not {K.shape}")
    return K


def gram_matrix(kernel: Kernel, X: ArrayLike) -> Matrix:
    """Gᵢⱼ = k(xᵢ, xⱼ), shape (n, n), checked to be symmetric.

    >>> gram_matrix(linear, [1, 2]).tolist()
    [[1.0, 2.0], [2.0, 4.0]]
    """
    G = evaluate(kernel, X, X)
    probe = np.cos(np.arange(len(G)))  # Gv = Gᵀv for an irregular v is far cheaper than G = Gᵀ.
    if abs(G @ probe - probe @ G).max() > 1e-6 * (abs(G.diagonal()).sum() + abs(G[0]).sum()):
        raise ValueError("kernel is not symmetric: k(x, z) differs from k(z, x)")
    return G


def is_positive_semidefinite(G: ArrayLike) -> bool:
    """Whether G is symmetric with vᵀGv ≥ 0 for every v, to rounding, as a kernel's must be.

    >>> is_positive_semidefinite([[1, 1], [1, 1]]), is_positive_semidefinite([[1, 2], [2, 1]])
    (True, False)
    """
    return symmetric.semidefinite_rank(symmetric.square(G, "G")) is not None


@dataclass(frozen=True)
class KernelRidge:
    """f(x) = Σᵢ αᵢk(xᵢ, x), for training inputs X of shape (n, d) and α of shape (n,)."""

    X: Matrix
    alpha: Vector
    kernel: Kernel

    def predict(self, X_new: ArrayLike) -> Vector:
        """f at each of the m rows of X_new, shape (m,)."""
        return self.alpha @ evaluate(self.kernel, self.X, X_new)


def fit(X: ArrayLike, y: ArrayLike, lam: float, kernel: Kernel = gaussian) -> KernelRidge:
    """Kernel ridge regression: α = (G + λI)⁻¹y.

    When G is singular and λ is zero or negligible, α omits its part in the null space of G,
    which changes no prediction.

    >>> fit([1, 2], [2, 4], lam=5, kernel=linear).predict([3]).round(12).tolist()
    [3.0]
    """
    X, y = checks.data(X, y)
    lam = checks.non_negative(lam, "lam")
    return KernelRidge(X.copy(), gram.solve(gram_matrix(kernel, X), lam, y), kernel)

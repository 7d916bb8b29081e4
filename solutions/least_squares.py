"""Least squares: the w that minimises ‖Xw − y‖².

`normal_equations` is the formula of the exercises. `fit` is the one to use on real data.
"""

import numpy as np
from numpy.typing import ArrayLike

from solutions.numerics import checks, regression
from solutions.numerics.checks import Matrix, Vector
from solutions.numerics.scaling import representable


def normal_equations(X: ArrayLike, y: ArrayLike) -> Vector:
    """Solve XᵀXw = Xᵀy as the textbook does, for X of shape (n, d) with independent columns.

    Forming XᵀX squares the condition number: by κ(X) = 10⁸ no digit of w can be trusted.

    >>> normal_equations([[1, 0], [1, 1], [1, 2]], [1, 3, 5]).round(12).tolist()
    [1.0, 2.0]
    """
    X, y = checks.data(X, y)
    try:
        return representable(np.linalg.solve(X.T @ X, X.T @ y), "w")
    except np.linalg.LinAlgError:
        raise ValueError("XᵀX is singular to rounding error: use fit") from None


def fit(X: ArrayLike, y: ArrayLike) -> Vector:
    """The w of shape (d,) that minimises ‖Xw − y‖²; the shortest such w if there are many.

    Whether columns are dependent is judged to rounding error, whatever their units.
    `solutions.numerics.regression` shows how the digits are kept.

    >>> (3 * fit([[1, 1, 0], [1, 0, 1], [1, 1, 0]], [1, 2, 3])).round(12).tolist()
    [4.0, 2.0, 2.0]
    """
    X, y = checks.data(X, y)
    return regression.solve(X, y, 0.0)


def residuals(y: ArrayLike, y_hat: ArrayLike) -> Vector:
    """y − ŷ, shape (n,), whether each is given as (n,) or as (n, 1).

    >>> residuals([1, 2, 3], [[1], [2], [5]]).tolist()
    [0.0, 0.0, -2.0]
    """
    y, y_hat = checks.vector(y, "y"), checks.vector(y_hat, "y_hat")
    checks.same_length(y=y, y_hat=y_hat)
    return y - y_hat


def mse(y: ArrayLike, y_hat: ArrayLike) -> float:
    """Mean squared error, ‖y − ŷ‖² / n.

    >>> mse([1, 2], [1, 5])
    4.5
    """
    with np.errstate(over="ignore"):
        return float(representable(np.mean(residuals(y, y_hat) ** 2), "the MSE of y_hat"))


def polynomial_features(x: ArrayLike, degree: int) -> Matrix:
    """The columns 1, x, x², … up to the given degree: shape (n, degree + 1).

    >>> polynomial_features([2, 3], 2).tolist()
    [[1.0, 2.0, 4.0], [1.0, 3.0, 9.0]]
    """
    x, degree = checks.vector(x, "x"), checks.count(degree, "degree")
    with np.errstate(over="ignore"):
        return representable(x[:, None] ** np.arange(degree + 1), f"x to the power {degree}")

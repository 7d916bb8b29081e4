"""Logistic regression: P(y = 1 | x) = σ(wᵀx), with labels 0 and 1.

Add a column of ones to X for an intercept. The penalty is (λ/2)‖w‖² on every column, so that λI
joins the Hessian as it joins XᵀX in ridge regression. scikit-learn's C is 1/λ.
"""

import numpy as np
from numpy.typing import ArrayLike

from solutions import least_squares
from solutions.network.losses import cross_entropy, cross_entropy_gradient
from solutions.numerics import checks, labels
from solutions.numerics.checks import Matrix, Vector
from solutions.numerics.iteration import Result
from solutions.numerics.probability import sigmoid
from solutions.numerics.scaling import EPSILON


def probabilities(X: ArrayLike, w: ArrayLike) -> Vector:
    """p = σ(Xw), shape (n,).

    >>> probabilities([0, 1000], w=[1]).tolist()
    [0.5, 1.0]
    """
    X, w = _model(X, w)
    return sigmoid(X @ w)


def loss(X: ArrayLike, y: ArrayLike, w: ArrayLike, lam: float = 0.0) -> float:
    """−Σᵢ [yᵢ log pᵢ + (1 − yᵢ) log(1 − pᵢ)] + (λ/2)‖w‖².

    >>> loss([1000], [0], w=[1], lam=2)
    1001.0
    """
    X, w = _model(checks.data(X, y)[0], w)
    return cross_entropy(X @ w, y) + float(checks.non_negative(lam, "lam") / 2 * w @ w)


def gradient(X: ArrayLike, y: ArrayLike, w: ArrayLike, lam: float = 0.0) -> Vector:
    """Xᵀ(p − y) + λw, shape (d,).

    >>> gradient([1, 3], [0, 1], w=[0]).tolist()
    [-1.0]
    """
    X, w = _model(checks.data(X, y)[0], w)
    return X.T @ cross_entropy_gradient(X @ w, y) + checks.non_negative(lam, "lam") * w


def hessian(X: ArrayLike, w: ArrayLike, lam: float = 0.0) -> Matrix:
    """XᵀSX + λI with S = diag(pᵢ(1 − pᵢ)), shape (d, d). It does not depend on y.

    >>> hessian([1, 3], w=[0]).tolist()
    [[2.5]]
    """
    X, w = _model(X, w)
    weighted = X * np.sqrt(_variances(X @ w))[:, None]
    return np.asarray(weighted.T @ weighted + checks.non_negative(lam, "lam") * np.eye(len(w)))


def irls(X: ArrayLike, y: ArrayLike, lam: float = 0.0, max_steps: int = 200) -> Result:
    """Newton's method from w = 0, each step solved as weighted least squares; returns its path.

    A step that would raise the loss is halved. With λ = 0 and separable classes, even if some
    points lie on the separating plane, no minimum exists and a ValueError says so.

    >>> irls([1, 1, 1, 1], [0, 1, 1, 1]).path[:4, 0].round(4).tolist()
    [0.0, 1.0, 1.0963, 1.0986]
    """
    X, y = checks.data(X, labels.binary(y, "y"))
    lam = checks.non_negative(lam, "lam")
    path, previous = [np.zeros(X.shape[1])], np.inf
    for _ in range(checks.count(max_steps, "max_steps")):
        w = path[-1]
        step = _newton_step(X, y, w, lam)
        if lam == 0 and (_separates(X, y, step) or _separates(X, y, w)):
            raise ValueError(
                "X separates the classes in y, so the loss keeps falling as w grows and has no "
                "minimum: pass lam > 0"
            )
        change = np.abs(X @ step).max()
        # A Newton step that moves no logit by more than 1 always lowers the loss.
        while np.abs(X @ step).max() > 1 and loss(X, y, w + step, lam) > loss(X, y, w, lam):
            step = step / 2
        path.append(w + step)
        # Small changes shrink quadratically, so one that fails to halve is rounding.
        if change < 1e-8 or previous / 2 < change < 1e-3:
            return Result(np.array(path), converged=True, diverged=False)
        previous = change
    return Result(np.array(path), converged=False, diverged=False)


def fit(X: ArrayLike, y: ArrayLike, lam: float = 0.0) -> Vector:
    """The w that minimises `loss`, shape (d,); the shortest one if columns are dependent.

    >>> fit([-1, 1], [0, 1], lam=1).round(4).tolist()
    [0.6748]
    """
    result = irls(X, y, lam)
    if not result.converged:
        raise ValueError("X is too nearly separable or collinear to fit: pass a larger lam")
    return result.w


def _model(X: ArrayLike, w: ArrayLike) -> tuple[Matrix, Vector]:
    w = checks.vector(w, "w")
    return labels.points(X, len(w)), w


def _variances(logits: Vector) -> Vector:
    return sigmoid(logits) * sigmoid(-logits)


def _newton_step(X: Matrix, y: Vector, w: Vector, lam: float) -> Vector:
    """argmin over Δ of ‖S^½XΔ − S^−½(y − p)‖² + λ‖w + Δ‖², which never forms the Hessian."""
    residuals = -cross_entropy_gradient(X @ w, y)
    # The floor keeps S^−½ finite. It can shorten a step, but cannot move the minimum.
    roots = np.sqrt(np.maximum(_variances(X @ w), EPSILON * np.abs(residuals) + 1e-300))
    rows, targets = X * roots[:, None], residuals / roots
    if lam > 0:
        rows = np.vstack([rows, lam**0.5 * np.eye(len(w))])
        targets = np.append(targets, -(lam**0.5) * w)
    return least_squares.fit(rows, targets)


def _separates(X: Matrix, y: Vector, direction: Vector) -> bool:
    """Whether moving w along `direction` helps some point and, to rounding, harms none."""
    gains = (2 * y - 1) * (X @ direction)
    units = np.where(X.any(axis=0), np.abs(X).max(axis=0), 1)
    rounding = 64 * EPSILON * np.abs(X / units).sum(axis=1) * np.abs(direction * units).max()
    return bool((gains >= -rounding).all() and (gains > 1e3 * rounding).any())

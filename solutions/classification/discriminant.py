"""Discriminant analysis: fit a Gaussian to each class, then apply the Bayes rule."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from solutions.classification import decision, priors
from solutions.numerics import checks, gaussian, labels, probability, symmetric
from solutions.numerics.checks import Array, Matrix, Vector
from solutions.numerics.labels import Labels


@dataclass(frozen=True)
class Discriminant:
    """K sorted classes with their priors (K,), means (K, d) and covariances (K, d, d).

    >>> model = lda([0, 2, 4, 6], ["a", "a", "b", "b"])
    >>> model.posteriors([3]).round(6).tolist(), model.predict([2.9, 1e30]).tolist()
    ([[0.5, 0.5]], ['a', 'b'])
    """

    classes: Labels
    priors: Vector
    means: Matrix
    covariances: Array

    def posteriors(self, X: ArrayLike) -> Matrix:
        """P(k | x) for each row of X; shape (n, K)."""
        return decision.gaussian_posteriors(X, self.means, self.covariances, self.priors)

    def predict(self, X: ArrayLike) -> Labels:
        """The most probable class for each row of X."""
        return self.classes[decision.bayes_rule(self.posteriors(X))]


def lda(X: ArrayLike, y: ArrayLike, extra_variance: float = 0.0) -> Discriminant:
    """Linear: all classes share Σ = Σₖ πₖΣₖ + extra_variance · I, by maximum likelihood.

    >>> lda([0, 2, 4, 10], [0, 0, 1, 1]).covariances.ravel().tolist()
    [5.0, 5.0]
    """
    return _fit(X, y, extra_variance, pooled=True)


def qda(X: ArrayLike, y: ArrayLike, extra_variance: float = 0.0) -> Discriminant:
    """Quadratic: class k has its own Σₖ + extra_variance · I, with Σₖ divided by Nₖ, not Nₖ − 1.

    >>> qda([0, 2, 4, 10], [0, 0, 1, 1]).covariances.ravel().tolist()
    [1.0, 9.0]
    """
    return _fit(X, y, extra_variance, pooled=False)


def linear_boundary(model: Discriminant) -> tuple[Vector, float]:
    """(w, b) with log odds wᵀx + b: w = Σ⁻¹(μ₁ − μ₀), b = log(π₁/π₀) − wᵀ(μ₀ + μ₁)/2.

    >>> w, b = linear_boundary(lda([0, 2, 4, 6], [0, 0, 1, 1]))
    >>> w.tolist(), b
    ([4.0], -12.0)
    """
    if len(model.classes) != 2 or not np.array_equal(*model.covariances):
        raise ValueError("model must have two classes that share a covariance, as lda gives")
    A = gaussian.whitener(model.covariances[0])
    w = A.T @ (A @ (model.means[1] - model.means[0]))
    log_priors = probability.log(model.priors)
    return w, float(log_priors[1] - log_priors[0] - w @ model.means.mean(axis=0))


def _fit(X: ArrayLike, y: ArrayLike, extra_variance: float, pooled: bool) -> Discriminant:
    X, classes, index = labels.classified(X, y)
    shares, d = priors.fit(index), X.shape[1]
    fits = [gaussian.fit(X[index == k]) for k in range(len(classes))]
    means, covariances = map(np.array, zip(*fits, strict=True))
    if pooled:
        covariances[:] = np.tensordot(shares, covariances, axes=1)
    covariances += checks.non_negative(extra_variance, "extra_variance") * np.eye(d)
    for label, covariance in zip(classes.tolist(), covariances, strict=True):
        if symmetric.semidefinite_rank(covariance) != d:
            raise ValueError(
                f"X gives class {label!r} a singular covariance (too few rows, or a constant or "
                "redundant column): pass a larger extra_variance"
            )
    return Discriminant(classes, shares, means, covariances)

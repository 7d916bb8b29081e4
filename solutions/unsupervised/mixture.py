"""Gaussian mixtures p(x) = Σₖ πₖ N(x; μₖ, Σₖ), fitted by expectation–maximisation."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from solutions.classification import decision
from solutions.numerics import checks, gaussian, labels, probability, symmetric
from solutions.numerics.checks import Matrix, Vector
from solutions.unsupervised import kmeans


class Mixture:
    """Weights π (K,), means (K, d) and covariances (K, d, d); with one feature, K variances do.

    >>> pair = Mixture(weights=[0.5, 0.5], means=[-1, 1], covariances=[1, 1])
    >>> pair.responsibilities([0]).round(6).tolist(), pair.log_density([0]).round(4).tolist()
    ([[0.5, 0.5]], [-1.4189])
    """

    def __init__(self, weights: ArrayLike, means: ArrayLike, covariances: ArrayLike) -> None:
        self.weights = labels.distribution(weights, "weights")
        self.means = checks.matrix(means, "means").copy()
        blocks = np.atleast_1d(checks.array(covariances, "covariances"))
        self.covariances = np.array([symmetric.square(S, "each of covariances") for S in blocks])
        checks.same_length(weights=self.weights, means=self.means, covariances=self.covariances)

    def __repr__(self) -> str:
        return f"<Mixture with weights {self.weights.round(3).tolist()}>"

    def log_density(self, X: ArrayLike) -> Vector:
        """log p(x) for each row of X; shape (n,)."""
        parts = zip(self.means, self.covariances, strict=True)
        scores = np.column_stack([gaussian.log_density(X, mean, S) for mean, S in parts])
        return probability.log_sum_exp(scores + probability.log(self.weights))

    def responsibilities(self, X: ArrayLike) -> Matrix:
        """The E step: rᵢₖ = P(k | xᵢ), shape (n, K)."""
        return decision.gaussian_posteriors(X, self.means, self.covariances, self.weights)


@dataclass(frozen=True)
class Run:
    """The mixtures that EM visited, starting point first, and the log-likelihood of each."""

    path: list[Mixture]
    log_likelihoods: Vector
    converged: bool

    @property
    def mixture(self) -> Mixture:
        """The final mixture."""
        return self.path[-1]


def maximise(X: ArrayLike, responsibilities: ArrayLike, min_variance: float = 0.0) -> Mixture:
    """The M step: πₖ = Σᵢ rᵢₖ / n, and μₖ and Σₖ are the mean and covariance weighted by rᵢₖ.

    Eigenvalues of Σₖ are raised to `min_variance`. That is the exact maximum under this bound.

    >>> maximise([0, 2, 10, 14], [[1, 0], [1, 0], [0, 1], [0, 1]]).means.tolist()
    [[1.0], [12.0]]
    """
    X, min_variance = checks.matrix(X, "X"), checks.non_negative(min_variance, "min_variance")
    shares = np.atleast_2d(labels.probabilities(responsibilities, "responsibilities"))
    checks.same_length(X=X, responsibilities=shares)
    means, covariances = [], []
    for k, share in enumerate(shares.T):
        if not share.any():
            raise ValueError(f"component {k} is responsible for no point: start it nearer to X")
        mean, covariance = gaussian.fit(X, share / share.sum())
        if min_variance > 0:
            variances, V = np.linalg.eigh(covariance)
            covariance += V * (min_variance - variances).clip(min=0) @ V.T
        if symmetric.semidefinite_rank(covariance) != len(mean):
            raise ValueError(
                f"component {k} has collapsed on to a flat part of X, where the likelihood is "
                "unbounded: pass a larger min_variance, or use fewer components"
            )
        means.append(mean)
        covariances.append(covariance)
    return Mixture(shares.mean(axis=0), np.array(means), np.array(covariances))


def em(
    X: ArrayLike, start: Mixture, min_variance: float = 0.0, max_steps: int = 500, tol: float = 1e-9
) -> Run:
    """Alternate E and M steps until the log-likelihood changes by less than `tol` a point.

    It never falls, provided that `start` itself respects `min_variance`.

    >>> run = em([0, 2, 10, 14], Mixture([0.5, 0.5], means=[0, 5], covariances=[4, 4]))
    >>> run.mixture.means.round(3).tolist(), bool(np.diff(run.log_likelihoods).min() > -1e-12)
    ([[1.0], [12.0]], True)
    """
    X, tol = checks.matrix(X, "X"), checks.non_negative(tol, "tol")
    max_steps = checks.count(max_steps, "max_steps")
    path, history, converged = [start], [start.log_density(X).sum()], False
    while len(path) <= max_steps and not converged:
        path.append(maximise(X, path[-1].responsibilities(X), min_variance))
        history.append(path[-1].log_density(X).sum())
        converged = bool(abs(history[-1] - history[-2]) < tol * len(X))
    return Run(path, np.array(history), converged)


def fit(X: ArrayLike, k: int, min_variance: float = 0.0, seed: int = 0) -> Run:
    """`em` with k components, started from the clusters that k-means finds.

    >>> sorted(fit([0, 2, 10, 14], k=2).mixture.covariances.ravel().round(3).tolist())
    [1.0, 4.0]
    """
    clusters = kmeans.fit(X, k, seed=seed)
    start = maximise(X, np.eye(len(clusters.centres))[clusters.assignments], min_variance)
    return em(X, start, min_variance)

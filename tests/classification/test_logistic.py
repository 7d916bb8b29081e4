from itertools import pairwise

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy.optimize import linprog
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression

from solutions.classification import logistic

rng = np.random.default_rng(0)
X = np.column_stack([np.ones(60), rng.integers(-8, 9, size=(60, 2)) / 4])
y = (X @ [0.5, 1, -1] + rng.logistic(size=60) > 0).astype(int)


def test_loss_derivatives_and_minimum_match_statsmodels():
    peer, w = sm.Logit(y, X), np.array([0.3, -1, 2])
    assert_allclose(logistic.loss(X, y, w, lam=3), 1.5 * w @ w - peer.loglike(w))
    assert_allclose(logistic.gradient(X, y, w, lam=3), 3 * w - peer.score(w))
    assert_allclose(logistic.hessian(X, w, lam=3), 3 * np.eye(3) - peer.hessian(w))
    assert_allclose(logistic.fit(X, y[:, None]), peer.fit(disp=0, tol=1e-14).params, rtol=1e-12)


def test_the_path_is_newtons():
    path = logistic.irls(X, y, lam=2).path
    for w, following in pairwise(path):
        step = np.linalg.solve(logistic.hessian(X, w, 2), logistic.gradient(X, y, w, 2))
        assert_allclose(following, w - step)
    assert not logistic.irls(X, y, max_steps=2).converged


def test_unscaled_separable_data_needs_a_penalty_and_then_matches_scikit_learn():
    X, y = load_breast_cancer(return_X_y=True)
    peer = LogisticRegression(C=0.5, fit_intercept=False, solver="newton-cholesky", tol=1e-12)
    assert_allclose(logistic.fit(X, y, lam=2), peer.fit(X, y).coef_[0], rtol=1e-6)
    with pytest.raises(ValueError, match="separates the classes"):
        logistic.fit(X, y)


def test_units_origins_and_repeated_columns_do_not_matter():
    w, units = logistic.fit(X, y), np.array([1, 1e-12, 1e12])
    assert_allclose(logistic.fit(X * units, y) * units, w, rtol=1e-10)
    assert_allclose(logistic.fit(X + np.array([0, 1e9, 0]), y)[1:], w[1:], rtol=1e-5)
    assert_allclose(logistic.fit(X[:, [0, 1, 2, 2]], y), [*w[:2], w[2] / 2, w[2] / 2])


@pytest.mark.parametrize("seed", range(40))
def test_separation_agrees_with_a_linear_programme(seed):
    rng = np.random.default_rng(seed)
    X = rng.integers(-2, 3, size=(rng.integers(3, 25), rng.integers(1, 5))).astype(float)
    y = (X.sum(axis=1) + rng.normal(size=len(X)) * rng.choice([0.1, 1]) > 0).astype(int)
    signed = (2 * y - 1)[:, None] * X
    if linprog(-signed.sum(axis=0), -signed, np.zeros(len(X)), bounds=(-1, 1)).fun < -1e-9:
        with pytest.raises(ValueError, match="separates the classes"):
            logistic.fit(X, y)
    else:
        assert_allclose(logistic.gradient(X, y, logistic.fit(X, y)), 0, atol=1e-12)


def test_a_tiny_penalty_tames_separable_data():
    w = logistic.fit([-1, 1], [0, 1], lam=1e-30).item()
    assert_allclose(2 / (1 + np.exp(w)), 1e-30 * w, rtol=1e-12)


def test_labels_of_the_svm_are_refused():
    with pytest.raises(ValueError, match="y must hold the labels 0 and 1, but contains -1"):
        logistic.fit(X, 2 * y - 1)

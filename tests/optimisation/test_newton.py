import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import rosen, rosen_der, rosen_hess
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from solutions.optimisation import newton
from tests.quadratics import quadratic

HYPERBOLA = (
    lambda w: np.sqrt(1 + w**2),
    lambda w: w / np.sqrt(1 + w**2),
    lambda w: (1 + w**2) ** -1.5,
)


def logistic_loss(A):
    return (
        lambda w: np.logaddexp(0, -A @ w).sum(),
        lambda w: -A.T @ expit(-A @ w),
        lambda w: A.T * (expit(A @ w) * expit(-A @ w)) @ A,
    )


@pytest.mark.parametrize("eigenvalues", [[1, 5, 9], [1e-8, 1, 9], [0, 1, 9]])
def test_a_quadratic_takes_one_step(eigenvalues):
    H, b, _ = quadratic(eigenvalues)
    run = newton.minimise(
        lambda w: w @ H @ w / 2 - b @ w, lambda w: H @ w - b, lambda _: H, [0, 0, 0]
    )
    assert run.converged
    assert run.steps <= 2
    assert_allclose(H @ run.path[1], b)


@pytest.mark.parametrize("start", [[-1.2, 1], [0, 5], [30, -40]])
def test_rosenbrock_is_minimised_downhill_all_the_way(start):
    run = newton.minimise(rosen, rosen_der, rosen_hess, start)
    assert run.converged
    assert_allclose(run.w, 1, rtol=1e-10)
    assert (np.diff(rosen(run.path.T)) <= 0).all()


@pytest.mark.parametrize("units", [[1, 1, 1], [1e-9, 1, 1e9]])
@pytest.mark.parametrize("seed", range(3))
def test_logistic_regression_agrees_with_scikit_learn_in_any_units(units, seed):
    rng = np.random.default_rng(seed)
    X, y = rng.normal(size=(60, 3)), rng.choice([-1, 1], 60)
    peer = LogisticRegression(C=np.inf, fit_intercept=False, solver="newton-cg", tol=1e-12)
    run = newton.minimise(*logistic_loss(X * y[:, None] * units), np.zeros(3))
    assert run.converged
    assert_allclose(run.w * units, peer.fit(X, y).coef_[0], atol=1e-9)


def test_a_minimum_that_is_never_reached_is_not_convergence():
    assert not newton.minimise(*logistic_loss(np.array([[1.0], [2.0]])), 0).converged


def test_full_steps_cube_the_error_and_damping_rescues_a_far_start():
    assert_allclose(
        newton.minimise(*HYPERBOLA, 0.5, damped=False).path[:3, 0], [0.5, -1 / 8, 8**-3]
    )
    assert newton.minimise(*HYPERBOLA, 2, damped=False).diverged
    run = newton.minimise(*HYPERBOLA, 2)
    assert run.converged
    assert run.w == pytest.approx([0])


@pytest.mark.parametrize(
    ("f", "gradient", "hessian", "start", "end"),
    [
        (lambda w: np.exp(w) - w, lambda w: np.exp(w) - 1, np.exp, 60, 0),
        (lambda w: np.exp(w) - w - 1, lambda w: np.exp(w) - 1, np.exp, 1, 0),
        (lambda w: w - np.log(w), lambda w: 1 - 1 / w, lambda w: w**-2, 50, 1),
        (lambda w: w - np.log(w) - 1, lambda w: 1 - 1 / w, lambda w: w**-2, 0.3, 1),
        (lambda w: w**4, lambda w: 4 * w**3, lambda w: 12 * w**2, 1, 0),
        (lambda w: w**4 - 4 * w, lambda w: 4 * w**3 - 4, lambda w: 12 * w**2, 0, 1),
        (np.cos, lambda w: -np.sin(w), lambda w: -np.cos(w), 0.1, np.pi),
    ],
)
def test_steep_flat_concave_and_partly_undefined_functions(f, gradient, hessian, start, end):
    run = newton.minimise(f, gradient, hessian, start)
    assert run.converged
    assert run.w == pytest.approx([end], abs=1e-10)


@pytest.mark.parametrize(
    ("f", "hessian", "message"),
    [
        (np.square, rosen_hess, "f must return one number"),
        (lambda _: np.nan, rosen_hess, "f at start contains NaN"),
        (rosen, lambda _: np.eye(3), "hessian has 3"),
    ],
)
def test_bad_functions_are_named(f, hessian, message):
    with pytest.raises(ValueError, match=message):
        newton.minimise(f, rosen_der, hessian, [0, 0])

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from solutions import descent
from solutions.optimisation import momentum
from tests.quadratics import quadratic

H, b, minimum = quadratic([1, 30, 400])


def run(step, beta, **options):
    return momentum.minimise(lambda w: H @ w - b, np.zeros(3), step, beta, **options)


@pytest.mark.parametrize(("step", "beta"), [(0.001, 0.2), (0.004, 0.95), (0.008, 0.5)])
def test_path_and_rate_agree_with_the_matrix_of_the_recurrence(step, beta):
    eye = np.eye(3)
    M = np.block([[(1 + beta) * eye - step * H, -beta * eye], [eye, 0 * eye]])
    error = np.linalg.matrix_power(M, 9) @ np.tile(-minimum, 2)
    assert_allclose(run(step, beta, max_steps=9).w, minimum + error[:3])
    assert momentum.rate(H, step, beta) == pytest.approx(abs(np.linalg.eigvals(M)).max())


def test_the_best_parameters_give_the_root_kappa_rate():
    step, beta = momentum.best_parameters(H)
    assert momentum.rate(H, step, beta) == pytest.approx(19 / 21)
    for a, c in np.random.default_rng(0).uniform(0.9, 1.1, size=(30, 2)):
        assert momentum.rate(H, a * step, c * beta) > 19 / 21
    assert_allclose(run(step, beta).w, minimum, rtol=1e-6)


@pytest.mark.parametrize("max_steps", [10, 30, 90])
def test_the_early_growth_under_the_best_parameters_is_not_divergence(max_steps):
    parameters = momentum.best_parameters(np.diag([1, 1e6]))
    assert not momentum.minimise(lambda w: w * [1, 1e6], [1, 1], *parameters, max_steps).diverged


@pytest.mark.parametrize("beta", [0.3, 0.9])
def test_the_stability_limit_is_sharp(beta):
    limit = momentum.stability_limit(H, beta)
    assert not run(limit * (1 - 1e-6), beta, max_steps=600).diverged
    assert run(limit * (1 + 1e-6), beta, max_steps=600).diverged


def test_no_momentum_is_gradient_descent():
    plain = descent.fixed(lambda w: H @ w - b, np.zeros(3), 0.004, max_steps=50)
    assert_array_equal(run(0.004, 0, max_steps=50).path, plain.path)


@pytest.mark.parametrize("beta", [-0.1, 1, np.nan])
def test_beta_is_checked(beta):
    with pytest.raises(ValueError, match="beta"):
        run(0.001, beta)

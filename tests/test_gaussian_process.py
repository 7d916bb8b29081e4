import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF

from solutions import bayesian, gaussian_process, kernels

rng = np.random.default_rng(1)
X, y, Z = rng.normal(size=(70, 2)), rng.normal(size=70), rng.normal(size=(5, 2))


@pytest.mark.parametrize("noise", [1e-6, 0.1, 50])
def test_agrees_with_scikit_learn(noise):
    peer = GaussianProcessRegressor(RBF(1), alpha=noise, optimizer=None).fit(X, y)
    ours = gaussian_process.posterior(X, y[:, None], Z, kernels.gaussian, noise)
    mean, covariance = peer.predict(Z, return_cov=True)
    assert_allclose(ours.mean, mean, rtol=1e-5)
    assert_allclose(ours.covariance, covariance, atol=1e-10)
    evidence = gaussian_process.log_evidence(X, y, kernels.gaussian, noise)
    assert evidence == pytest.approx(peer.log_marginal_likelihood_value_)


def test_the_linear_kernel_is_bayesian_linear_regression():
    mean, covariance = gaussian_process.posterior(X, y, Z, kernels.linear, 0.4)
    expected = bayesian.predict(bayesian.posterior(X, y, 0.4, 1), Z)
    assert_allclose([mean, covariance.diagonal() + 0.4], expected)


def test_without_noise_the_observed_points_are_certain():
    x = np.linspace(0, 5, 60)
    mean, covariance = gaussian_process.posterior(x, np.sin(x), x, kernels.gaussian, 0)
    assert_allclose(mean, np.sin(x), atol=1e-6)
    assert_allclose(np.sqrt(covariance.diagonal()), 0, atol=1e-6)


@pytest.mark.parametrize("noise", [0, 1e-15, -1])
def test_evidence_refuses_a_density_that_does_not_exist_or_is_all_rounding(noise):
    with pytest.raises(ValueError, match="noise_variance"):
        gaussian_process.log_evidence([1, 1], [0, 1], kernels.gaussian, noise)

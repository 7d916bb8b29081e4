from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import integrate, special, stats

from solutions.classification import decision


def test_gaussian_posteriors_match_scipy():
    rng = np.random.default_rng(0)
    X, means, roots = rng.normal(size=(30, 2)), rng.normal(size=(4, 2)), rng.normal(size=(4, 2, 5))
    covariances, priors = roots @ roots.mT, [0, 0.2, 0.3, 0.5]
    scores = np.transpose([g.logpdf(X) for g in map(stats.multivariate_normal, means, covariances)])
    expected = np.exp(scores) * priors / (np.exp(scores) @ priors)[:, None]
    assert_allclose(decision.gaussian_posteriors(X, means, covariances, priors), expected)
    assert_allclose(decision.posteriors(scores, priors), expected)


@pytest.mark.parametrize("x", [-1e300, -1e17, -300, 40, 1e17, 1e300])
def test_the_tails_follow_the_exact_log_odds(x):
    odds = 2 * x + np.log(3 / 7)
    found = decision.gaussian_posteriors([x], [-1, 1], [1, 1], [0.7, 0.3])
    assert_allclose(found, special.expit([[-odds, odds]]), rtol=1e-12)


@pytest.mark.parametrize("x", [1e3, 1e20, 1e200])
def test_the_widest_classes_share_the_tails(x):
    found = decision.gaussian_posteriors([-x, x], [0, -1, 1], [0.5, 1, 1], [0.8, 0.1, 0.1])
    assert found.tolist() == [[0, 1, 0], [0, 0, 1]]


def test_distance_along_the_boundary_changes_nothing():
    found = decision.gaussian_posteriors([[1, 1e30]], [[-1, 0], [1, 0]], [np.eye(2)] * 2, [0.5] * 2)
    assert_allclose(found, special.expit([[-2, 2]]))


def test_priors_survive_huge_log_likelihoods():
    assert_allclose(decision.posteriors([-1e20, -1e20, 0], [0.7, 0.3, 0]), [0.7, 0.3, 0])


def test_no_rule_has_less_risk():
    rng = np.random.default_rng(1)
    posteriors, loss = rng.dirichlet(np.ones(3) / 2, size=4), rng.uniform(size=(3, 4))
    best = min(product(range(4), repeat=4), key=lambda rule: (posteriors * loss.T[[rule]]).sum())
    assert decision.bayes_rule(posteriors, loss).tolist() == list(best)


def test_a_costly_miss_overturns_the_most_probable_class():
    assert decision.bayes_rule([0.7, 0.3]) == 0
    assert decision.bayes_rule([0.7, 0.3], loss=[[0, 1], [10, 0]]) == 1


def test_rejection_needs_a_risk_above_its_cost_by_more_than_rounding():
    assert decision.bayes_rule([0.7, 0.1, 0.2], reject_cost=0.3) == 0
    assert decision.bayes_rule([0.7, 0.1, 0.2], reject_cost=0.299) == decision.REJECT


@pytest.mark.parametrize("means", [[-1, 1], [4, 0.5]])
def test_threshold_and_error_match_integration(means):
    priors, sigma = np.array([0.7, 0.3]), 1.5
    t, error = decision.threshold(means, sigma, priors), decision.error_rate(means, sigma, priors)
    densities = stats.norm(means, sigma).pdf
    assert_allclose(*priors * densities(t))
    area = integrate.quad(lambda x: min(priors * densities(x)), -20, 20, points=[t])[0]
    assert error == pytest.approx(area)
    assert all(decision.error_rate(means, sigma, priors, t + s) > error for s in (-0.01, 0.01))


def test_a_certain_class_is_never_mistaken():
    assert decision.threshold([-1, 1], 1, [1, 0]) == np.inf
    assert decision.error_rate([-1, 1], 1, [1, 0]) == 0


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (decision.threshold, ([1, 1], 1, [0.5, 0.5]), "means must be two different"),
        (decision.threshold, ([0, 1], 0, [0.5, 0.5]), "sigma must be positive"),
        (decision.posteriors, ([0, -np.inf], [0, 1]), "every class probability 0"),
        (decision.posteriors, ([0], [0.5, 0.5]), "lengths differ"),
        (decision.risks, ([0.5, 0.5], np.ones((3, 3))), "loss has 3"),
        (decision.gaussian_posteriors, ([0], [0, 1], [1, 0], [0.5] * 2), r"covariances\[1\]"),
    ],
)
def test_bad_input_is_named(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)

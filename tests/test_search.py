from itertools import product

import numpy as np
import pytest
from scipy.stats import kstest, loguniform
from sklearn.linear_model import Lasso
from sklearn.model_selection import GridSearchCV

from solutions import lasso, search

rng = np.random.default_rng(0)
X = rng.normal(size=(40, 6))
y = X[:, 0] * 9 + rng.normal(size=40)
SPLIT = X[:20], y[:20], X[20:], y[20:]
SPACE = dict.fromkeys(["lam0", "lam1", "lam2"], (1, 2, 4))
TRIPLES = list(product(*SPACE.values()))


def test_grid_search_agrees_with_scikit_learn():
    lams = np.geomspace(0.1, 100, 6)
    peer = GridSearchCV(
        Lasso(fit_intercept=False, tol=1e-12),
        {"alpha": lams / 40},
        scoring="neg_mean_squared_error",
        cv=[(np.arange(20), np.arange(20, 40))],
    ).fit(X, y)
    found = search.grid(search.validation_loss(lasso.fit, *SPLIT), {"lam1": lams})
    assert found.losses == pytest.approx(-peer.cv_results_["mean_test_score"])
    assert found.best == {"lam1": lams[peer.best_index_]}
    assert found.best_loss == pytest.approx(-peer.best_score_)


def test_twins_on_the_grid_give_the_same_fit_and_continuous_draws_have_none():
    loss = search.validation_loss(lasso.fit_weighted, *SPLIT)
    assert len(set(search.grid(loss, SPACE).losses)) == len(search.distinct_problems(TRIPLES)) == 19
    continuous = dict.fromkeys(SPACE, search.log_uniform(1, 4))
    assert len(set(search.random(loss, continuous, 27).losses)) == 27


def test_twins_are_found_despite_rounding():
    assert len(search.distinct_problems([[0.1, 0.3], [1, 3]])) == 1


def test_expected_distinct_problems_agree_with_simulation():
    draws = search.random(lambda **_: 0, SPACE, 27 * 200).settings
    runs = np.reshape([list(setting.values()) for setting in draws], (200, 27, 3))
    average = np.mean([len(search.distinct_problems(run)) for run in runs])
    assert search.expected_distinct(TRIPLES, 27) == pytest.approx(average, abs=0.3)


def test_draws_are_log_uniform_and_set_by_the_seed():
    space = {"a": search.log_uniform(1e-3, 10)}
    first, again, other = (search.random(lambda a: a, space, 500, s).losses for s in (1, 1, 2))
    assert kstest(first, loguniform(1e-3, 10).cdf).pvalue > 0.01
    assert first.tolist() == again.tolist() != other.tolist()


def test_values_keep_their_type_and_a_failed_setting_loses():
    found = search.grid(lambda kind: {"a": np.inf, None: 1}[kind], {"kind": iter(["a", None])})
    assert found.best == {"kind": None}


@pytest.mark.parametrize(
    ("space", "message"),
    [
        ({}, "space is empty"),
        ({"a": []}, "must list between"),
        ({"a": 3}, "must be a list"),
        ({"a": "rbf"}, "must be a list"),
        ({"a": [1, np.nan]}, "loss at {'a': nan} contains NaN"),
        ({"a": [np.inf]}, "infinite at every setting"),
        (dict.fromkeys("abcdefg", range(10)), "the limit is 1,000,000"),
    ],
)
def test_bad_spaces_are_named(space, message):
    with pytest.raises(ValueError, match=message):
        search.grid(lambda a: a, space)

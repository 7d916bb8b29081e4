import numpy as np
import pytest
from scipy.special import xlogy

from solutions.classification import priors


def test_no_point_of_the_simplex_beats_the_frequencies():
    y, classes = [0, 0, 0, 1, 3, 3], range(4)
    counts = priors.counts(y, classes)
    best = priors.log_likelihood(priors.fit(y, classes), counts)
    assert best == pytest.approx(np.log(3**3 * 2**2 / 6**6))
    for rival in np.random.default_rng(0).dirichlet(np.ones(4), 100):
        assert priors.log_likelihood(rival, counts) == pytest.approx(xlogy(counts, rival).sum())
        assert priors.log_likelihood(rival, counts) < best


def test_smoothing_reaches_empty_classes_in_the_order_given():
    assert priors.fit(["a"], classes=["z", "b", "a"], smoothing=1).tolist() == [0.25, 0.25, 0.5]


def test_an_observed_class_with_prior_zero_is_impossible():
    assert priors.log_likelihood([1, 0], [3, 1]) == -np.inf


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"classes": [0, 1]}, "y contains 2"),
        ({"classes": [0, 2, 2]}, "classes lists a label twice"),
        ({"smoothing": -1}, "smoothing must not be negative"),
    ],
)
def test_bad_input_is_named(options, message):
    with pytest.raises(ValueError, match=message):
        priors.fit([0, 2], **options)

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.naive_bayes import BernoulliNB, MultinomialNB

from solutions.classification.naive_bayes import bernoulli, multinomial


@pytest.mark.parametrize(
    ("fit", "Peer", "most"), [(bernoulli, BernoulliNB, 1), (multinomial, MultinomialNB, 5)]
)
@pytest.mark.parametrize("words", [4, 3000])
@pytest.mark.parametrize("smoothing", [0.1, 1])
def test_matches_scikit_learn_even_when_the_product_underflows(fit, Peer, most, words, smoothing):
    rng = np.random.default_rng(0)
    X, new = rng.integers(0, most + 1, size=(2, 20, words))
    y = rng.choice(["a", "b", "c"], 20)
    model, peer = fit(X, y, smoothing), Peer(alpha=smoothing).fit(X, y)
    assert_allclose(model.posteriors(new), peer.predict_proba(new), rtol=1e-8, atol=1e-300)
    assert (model.predict(new) == peer.predict(new)).all()


@pytest.mark.parametrize("fit", [bernoulli, multinomial])
def test_without_smoothing_one_unseen_word_vetoes_a_class(fit):
    model = fit([[1, 0], [0, 1]], [0, 1], smoothing=0)
    assert model.posteriors([[1, 0]]).tolist() == [[1, 0]]
    with pytest.raises(ValueError, match="row 1 of X has probability 0 in every class"):
        model.posteriors([[1, 0], [1, 1]])


@pytest.mark.parametrize(
    ("fit", "X", "smoothing", "message"),
    [
        (bernoulli, [2, 0], 1, "X must hold"),
        (bernoulli, [1, 0], -1, "smoothing must not be negative"),
        (multinomial, [-1, 0], 1, "X must not be negative"),
        (multinomial, [1, 0], 0, "no counts at all"),
    ],
)
def test_bad_input_is_named(fit, X, smoothing, message):
    with pytest.raises(ValueError, match=message):
        fit(X, [0, 1], smoothing)

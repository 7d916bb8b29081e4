import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import multivariate_normal
from sklearn.datasets import load_wine
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from solutions.classification import discriminant

X, y = load_wine(return_X_y=True)


def test_lda_matches_scikit_learn():
    peer = LinearDiscriminantAnalysis(solver="lsqr").fit(X, y)
    assert_allclose(discriminant.lda(X, y).posteriors(X), peer.predict_proba(X), rtol=1e-7)
    peer.fit(X[y < 2], y[y < 2])
    w, b = discriminant.linear_boundary(discriminant.lda(X[y < 2], y[y < 2]))
    assert_allclose([*w, b], [*peer.coef_[0], *peer.intercept_], rtol=1e-7)


def test_qda_is_bayes_theorem_on_scipys_densities():
    groups = [X[y == k] for k in range(3)]
    joint = np.array(
        [len(G) * multivariate_normal(G.mean(0), np.cov(G.T, bias=True)).pdf(X) for G in groups]
    )
    assert_allclose(discriminant.qda(X, y).posteriors(X).T, joint / joint.sum(0), rtol=1e-6)


@pytest.mark.parametrize("fit", [discriminant.lda, discriminant.qda])
def test_units_origins_and_label_names_do_not_matter(fit):
    moved, names = (X + 1e4) * np.logspace(-20, 20, 13), np.array(["a", "b", "c"])
    model = fit(moved, names[y])
    assert_allclose(model.posteriors(moved), fit(X, y).posteriors(X), atol=1e-8)
    assert (model.predict(moved) == names[fit(X, y).predict(X)]).all()


@pytest.mark.parametrize("fit", [discriminant.lda, discriminant.qda])
@pytest.mark.parametrize("column", [np.full(len(X), 0.1), X[:, 0] + X[:, 1]])
def test_a_useless_column_needs_extra_variance(fit, column):
    wide = np.column_stack([X, column])
    with pytest.raises(ValueError, match="singular covariance"):
        fit(wide, y)
    assert (fit(wide, y, extra_variance=1e-6).predict(wide) == fit(X, y).predict(X)).all()


def test_qda_has_no_linear_boundary():
    with pytest.raises(ValueError, match="share a covariance"):
        discriminant.linear_boundary(discriminant.qda(X[y < 2], y[y < 2]))

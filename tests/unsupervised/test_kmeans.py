from itertools import combinations

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.cluster import KMeans

from solutions.unsupervised import kmeans


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("shift", [0, 1e9])
def test_lloyd_matches_scikit_learn_and_always_descends(seed, shift):
    X = np.random.default_rng(seed).normal(size=(60, 2))
    run, peer = kmeans.lloyd(X + shift, X[:4] + shift), KMeans(4, init=X[:4], tol=0).fit(X)
    assert run.converged
    assert (run.assignments == peer.labels_).all()
    assert (run.assignments == kmeans.assign(X + shift, run.centres)).all()
    assert_allclose(run.cost, peer.inertia_, rtol=1e-6)
    assert (np.diff(run.costs) < 0).all()


def test_restarts_find_the_best_split_of_a_line():
    x = np.sort(np.random.default_rng(0).normal(size=12))
    splits = (np.split(x, cuts) for cuts in combinations(range(1, 12), 2))
    best = min(sum(len(part) * part.var() for part in split) for split in splits)
    assert kmeans.fit(x, k=3).cost == pytest.approx(best)


def test_empty_clusters_are_refilled():
    run = kmeans.lloyd([0, 0, 5, 9, 9], centres=[4, 100, 100])
    assert sorted(run.centres.ravel()) == [0, 5, 9]


def test_a_run_cut_short_says_so():
    assert not kmeans.lloyd([0, 2, 10, 12], [0, 2], max_steps=1).converged


def test_too_few_distinct_rows_are_refused():
    with pytest.raises(ValueError, match="fewer than k = 3 distinct rows"):
        kmeans.fit([0.1, 0.1, 0.1, 2], k=3)
    with pytest.raises(ValueError, match="fewer than k = 3 distinct rows"):
        kmeans.lloyd([0.1, 0.1, 0.1, 2], centres=[0, 1, 5])

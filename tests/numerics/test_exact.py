import numpy as np
import pytest

from solutions.numerics import exact
from tests.rational import rational


@pytest.mark.parametrize("n", [1, 7, 511, 2048])
def test_inner_products_have_twice_the_usual_digits(n):
    rng = np.random.default_rng(n)
    A, B = rng.uniform(0.9, 1, (2, n, 2)) * [1e-40, -1e40]  # one sign: the sums grow fastest
    high, low = map(rational, exact.inner_products(A, B))
    assert np.abs((high + low) / (rational(A).T @ rational(B)) - 1).max() < 1e-27


def test_the_gradient_survives_cancellation_across_blocks():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(700, 2)) * [1e-3, 1e3], rng.normal(size=700)
    w = np.linalg.lstsq(X, y)[0]
    truth = (rational(X).T @ (rational(y) - rational(X) @ rational(w))).astype(float)
    W = np.tile(w[:, None], 200)
    gradients = exact.residual_products(X, y, W, 0 * W)
    np.testing.assert_allclose(gradients[:, -1], truth, rtol=1e-9)
    assert np.abs(X.T @ (y - X @ w) / truth - 1).max() > 1e-4

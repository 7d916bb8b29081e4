import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.linalg import hilbert
from scipy.sparse.linalg import cg

from solutions.optimisation import conjugate_gradients
from tests.quadratics import quadratic


def test_iterates_agree_with_scipy_and_steps_are_conjugate():
    H, b, _ = quadratic([1, 2, 4, 7, 9])
    iterates = [np.zeros(5)]
    cg(H, b, rtol=1e-10, callback=lambda w: iterates.append(w.copy()))
    path = conjugate_gradients.minimise(H, b, np.zeros(5)).path
    assert_allclose(path, iterates)
    moves = np.diff(path, axis=0)
    assert_allclose(np.triu(moves @ H @ moves.T, 1), 0, atol=1e-12)


@pytest.mark.parametrize("unit", [1e-150, 1, 1e150])
def test_one_step_for_each_distinct_eigenvalue_in_any_units(unit):
    H, b, minimum = quadratic([1, 5, 9] * 4)
    run = conjugate_gradients.minimise(H * unit, b * unit, np.zeros(12))
    assert (run.steps, run.converged) == (3, True)
    assert_allclose(run.w, minimum)


@pytest.mark.parametrize("tol", [1e-10, 0])
def test_a_singular_hessian_gives_the_minimum_norm_solution_from_zero(tol):
    H, b, _ = quadratic([0, 0, 1, 5])
    run = conjugate_gradients.minimise(H, b, np.zeros(4), tol=tol)
    assert_allclose(run.w, np.linalg.pinv(H, rcond=1e-10) @ b)


@pytest.mark.parametrize("H", [hilbert(7), np.diag([1e-12, 1, 1e12])])
@pytest.mark.parametrize("start", [0, 1e9])
def test_without_a_tolerance_ill_conditioned_systems_are_solved_to_rounding(H, start):
    run = conjugate_gradients.minimise(H, H.sum(axis=1), np.full(len(H), start), tol=0)
    assert run.converged
    assert_allclose(run.w, 1, rtol=1e-5)


def test_spikes_in_the_gradient_are_not_divergence():
    for seed in range(40):
        rng = np.random.default_rng(seed)
        X = rng.normal(size=(10, 8)) * 10.0 ** rng.integers(-6, 7, 8)
        assert not conjugate_gradients.minimise(X.T @ X, X[0], np.zeros(8), 60).diverged


def test_a_quadratic_with_no_minimum_is_refused():
    with pytest.raises(ValueError, match="no minimum"):
        conjugate_gradients.minimise(np.diag([1, 0]), [1, 1], [0, 0])

"""The benchmarks compare like with like. Nothing here is timed."""

import itertools

import numpy as np
import pytest

from tests import designs
from tests.benchmarks import accuracy, methods


def ticking():
    """A clock that advances a second whenever it is read, so that each route runs once."""
    return itertools.count().__next__


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("make_race", [task[1] for task in methods.TASKS])
def test_every_peer_gets_our_answer(make_race):
    *_, difference = methods.run(make_race(*designs.gaussian(60, 4)), ticking())
    assert difference < 1e-6  # one batch holds all 60 rows, so even the networks must agree


def test_a_different_answer_fails_the_benchmark():
    with pytest.raises(SystemExit, match="answers differ"):
        methods.run(methods.Race(lambda: [1.0], {"peer": lambda: [1.001]}), ticking())


def test_a_file_in_nists_layout_is_read(tmp_path):
    lines = [""] * 30 + ["  B0  1.0  0", "  B1  0.2E+01  0", "  B2  3  0"] + [""] * 27
    path = tmp_path / "Quadratic.dat"
    path.write_bytes("\r\n".join([*lines, "1 0", "6 1", "17 2", "34 3", ""]).encode())
    X, y, certified = accuracy.read(path)
    assert certified.tolist() == [1, 2, 3]
    assert np.array_equal(X @ certified, y)

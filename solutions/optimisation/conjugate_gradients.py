"""Conjugate gradients: exact steps along directions that never undo one another."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from solutions.numerics.checks import Vector
from solutions.numerics.iteration import Result, State, follow
from solutions.numerics.objectives import Quadratic, line_minimum


def minimise(
    hessian: ArrayLike, b: ArrayLike, start: ArrayLike, max_steps: int = 10_000, tol: float = 1e-10
) -> Result:
    """Minimise ½wᵀHw − bᵀw by exact steps along −p, with p ← g + βp and β = gᵀg / g_oldᵀg_old.

    In exact arithmetic this takes at most one step for each distinct eigenvalue of the (d, d)
    matrix H. Rounding adds steps when H is ill conditioned.

    >>> run = minimise(np.diag([1, 4]), b=[1, 2], start=[0, 0])
    >>> run.steps, run.w.round(12).tolist()
    (2, [1.0, 0.5])
    """
    f, w = Quadratic.checked(hessian, b, start)

    def states(w: Vector) -> Iterator[State]:
        state = f.state_at(w)
        yield state
        while True:
            g = p = state.gradient
            # Updating g keeps the directions conjugate. Restart once rounding has parted it from
            # the true gradient.
            while abs(g - state.gradient).max() < abs(g).max() * 1e3:
                t = line_minimum(f.hessian, g, p)
                w, g_new = w - t * p, g - t * (f.hessian @ p)
                state = f.state_at(w)
                yield state
                beta = (np.hypot.reduce(g_new) / np.hypot.reduce(g)) ** 2
                g, p = g_new, g_new + beta * p

    return follow(states(w), max_steps, tol, fixed_step=False)

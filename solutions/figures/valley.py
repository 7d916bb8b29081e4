"""Descent on ½eᵀHe, where e is the error: paths in the valley, and how the error falls."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from solutions.figures import contours
from solutions.figures.style import BLUE, COLOURS, panel
from solutions.numerics.checks import Matrix

DASHES = ("-", "--", ":", "-.")


def path(title: str, H: Matrix, errors: Matrix, view: ArrayLike, colour: str = BLUE) -> Axes:
    """The errors, shape (k, 2), over contours. The points of `view` fix the limits.

    >>> path("Bowl", np.eye(2), np.array([[1, 1], [0, 0]]), [[0, 0], [1, 1]]).get_title()
    'Bowl'
    """
    axes = panel(title, "error in the first weight", "error in the second weight")
    contours.frame(axes, view, margin=0.08)
    radius = np.sqrt(errors[0] @ H @ errors[0])
    contours.ellipses(axes, H, [0, 0], radius * np.arange(1, 7) / 4)
    contours.trail(axes, errors, colour)
    contours.optimum(axes, [0, 0])
    axes.locator_params(nbins=5)
    return axes


def decay(title: str, runs: Mapping[str, Matrix], floor: float) -> Axes:
    """The length of each row of each run, as a share of its first, on a log scale from `floor`.

    >>> decay("Error", {"halving": np.array([[4], [2]])}, 0.1).lines[0].get_ydata().tolist()
    [1.0, 0.5]
    """
    axes = panel(title, "step", "share of the first value", log="y")
    for (label, rows), colour, dashes in zip(runs.items(), COLOURS, DASHES, strict=False):
        lengths = np.linalg.norm(rows, axis=1)
        shares = np.maximum(lengths / lengths[0], floor / 100)  # zero has no logarithm
        axes.plot(shares, dashes, color=colour, label=label)
    axes.set_ylim(floor, 5)
    axes.locator_params(axis="x", integer=True, nbins=6)
    axes.legend(loc="lower left")
    return axes

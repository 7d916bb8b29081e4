"""Predictions along one input: observations, and a mean with its uncertainty."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from solutions.figures.style import BLUE, INK
from solutions.numerics.checks import Vector


def band(axes: Axes, x: Vector, mean: Vector, variance: Vector, label: str = "") -> None:
    """Draw the mean, and shade two standard deviations on each side of it.

    >>> from solutions.figures.style import panel
    >>> band(axes := panel("Band"), np.arange(2), np.ones(2), np.full(2, 9))
    >>> axes.dataLim.intervaly.tolist()
    [-5.0, 7.0]
    """
    reach = 2 * np.sqrt(variance)
    axes.fill_between(x, mean - reach, mean + reach, color=BLUE, alpha=0.18, lw=0, label=label)
    axes.plot(x, mean, color=BLUE)


def observations(axes: Axes, x: ArrayLike, y: ArrayLike) -> None:
    """Draw the data as dots, on top of any curves.

    >>> from solutions.figures.style import panel
    >>> observations(axes := panel("Data"), [0, 1], [2, 3])
    >>> axes.lines[0].get_xydata().tolist()
    [[0.0, 2.0], [1.0, 3.0]]
    """
    axes.plot(x, y, "o", color=INK, markersize=3.5, zorder=4)

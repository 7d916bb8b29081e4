"""Labelled points in the plane, and the regions and boundaries of a classifier.

Class k always gets the k-th colour and marker. Regions, boundaries and lines fill the axes'
current limits, so set those first, for instance with `contours.frame`.
"""

from collections.abc import Callable, Sequence

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from solutions.figures.style import COLOURS, INK
from solutions.numerics.checks import Array

MARKERS = "os^D"
Score = Callable[[Array], ArrayLike]


def scatter(
    axes: Axes, X: ArrayLike, y: ArrayLike, names: Sequence[str] = (), size: float = 5
) -> None:
    """Draw the rows of X, shape (n, 2), by class. `names` labels the sorted classes for a legend.

    >>> from solutions.figures.style import panel
    >>> scatter(axes := panel("Data"), [[0, 0], [1, 2]], [1, -1], names=["no", "yes"])
    >>> [(line.get_label(), line.get_xydata().tolist()) for line in axes.lines]
    [('no', [[1.0, 2.0]]), ('yes', [[0.0, 0.0]])]
    """
    for k, label in enumerate(np.unique(y)):
        points = np.asarray(X)[np.asarray(y) == label]
        name = names[k] if names else ""
        axes.plot(*points.T, MARKERS[k], color=COLOURS[k], markersize=size, label=name, zorder=3)


def rings(axes: Axes, X: ArrayLike, label: str = "") -> None:
    """Circle the rows of X, such as support vectors or mistakes.

    >>> from solutions.figures.style import panel
    >>> rings(axes := panel("Data"), [[1, 2]])
    >>> axes.lines[0].get_fillstyle()
    'none'
    """
    axes.plot(*np.transpose(X), "o", color=INK, fillstyle="none", markersize=11, label=label)


def regions(axes: Axes, score: Score) -> None:
    """Tint each class's region and draw the boundaries between them.

    `score` maps points (m, 2) to one value each, positive for the second of two classes, or to
    one column a class, largest for the winner. Smooth scores give smooth boundaries.

    >>> from solutions.figures.style import panel
    >>> regions(axes := panel("Halves"), lambda points: points.sum(axis=1) - 1)
    >>> np.allclose(axes.collections[-1].get_paths()[0].vertices.sum(axis=1), 1)
    True
    """
    x, y = np.meshgrid(np.linspace(*axes.get_xlim(), 90), np.linspace(*axes.get_ylim(), 90))
    scores = np.reshape(score(np.column_stack([x.ravel(), y.ravel()])), (*x.shape, -1))
    if scores.shape[-1] == 1:
        scores = np.concatenate([-scores, scores], axis=-1)
    for k in range(scores.shape[-1]):
        lead = scores[..., k] - np.delete(scores, k, axis=-1).max(axis=-1)
        if lead.max() > 0:
            axes.contourf(x, y, lead, [0, 2 * lead.max()], colors=COLOURS[k], alpha=0.12, zorder=0)
        if k > 0 and lead.min() < 0 < lead.max():
            axes.contour(x, y, lead, [0], colors=INK, linewidths=1.3, zorder=2)


def line(
    axes: Axes, w: ArrayLike, b: float, style: str = "-", colour: str = INK, label: str = ""
) -> None:
    """Draw the line wᵀx + b = 0 across the axes, for w ≠ 0.

    >>> from solutions.figures.style import panel
    >>> line(axes := panel("Boundary"), [2, 0], -1)
    >>> axes.lines[0].get_xy1()[0].item()
    0.5
    """
    w = np.asarray(w, dtype=float)
    nearest = -b * w / (w @ w)
    along = nearest + np.array([-w[1], w[0]])
    limits = {"xlim": axes.get_xlim(), "ylim": axes.get_ylim()}
    axes.axline(
        tuple(nearest), tuple(along), linestyle=style, color=colour, linewidth=1.2, label=label
    )
    axes.set(**limits)

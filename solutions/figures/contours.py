"""Contours of a function of two variables, and paths across them."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from solutions.figures.style import FAINT, INK
from solutions.numerics.checks import Array


def frame(axes: Axes, points: ArrayLike, margin: float = 0.15) -> None:
    """Show all the points, shape (k, 2), on equal scales, so that right angles look right.

    >>> from solutions.figures.style import panel
    >>> frame(axes := panel("Path"), [[0, 0], [1, 4]], margin=0.25)
    >>> [round(float(limit), 6) for limit in axes.get_ylim()]
    [-1.0, 5.0]
    """
    low, high = np.min(points, axis=0), np.max(points, axis=0)
    size = np.array(axes.bbox.size)
    half = size * np.max((high - low) / size) * (0.5 + margin)
    (left, bottom), (right, top) = (low + high) / 2 - half, (low + high) / 2 + half
    axes.set(xlim=(left, right), ylim=(bottom, top))


def ellipses(
    axes: Axes, matrix: ArrayLike, centre: ArrayLike, radii: ArrayLike, colour: str = FAINT
) -> None:
    """Draw the curves (w − c)ᵀA(w − c) = r² of a positive definite A, one for each radius r.

    >>> from solutions.figures.style import panel
    >>> ellipses(axes := panel("Bowl"), np.diag([1, 4]), [0, 0], radii=[2])
    >>> np.max(axes.lines[0].get_xydata(), axis=0).round(2).tolist()
    [2.0, 1.0]
    """
    angles = np.linspace(0, 2 * np.pi, 161)
    root = np.linalg.cholesky(np.asarray(matrix, dtype=float))
    unit = np.linalg.solve(root.T, [np.cos(angles), np.sin(angles)]).T
    for radius in np.asarray(radii):
        curve = np.asarray(centre) + radius * unit
        axes.plot(*curve.T, color=colour, linewidth=0.9, zorder=1, scalex=False, scaley=False)


def levels(
    axes: Axes, f: Callable[[Array], ArrayLike], heights: ArrayLike, colour: str = FAINT
) -> None:
    """Draw contours of f over the axes' limits; f maps points of shape (k, 2) to k values.

    >>> from solutions.figures.style import panel
    >>> levels(axes := panel("Line"), lambda points: points.sum(axis=1), heights=[1])
    >>> np.allclose(axes.collections[0].get_paths()[0].vertices.sum(axis=1), 1)
    True
    """
    x, y = np.meshgrid(np.linspace(*axes.get_xlim(), 80), np.linspace(*axes.get_ylim(), 80))
    z = np.reshape(f(np.column_stack([x.ravel(), y.ravel()])), x.shape)
    axes.contour(x, y, z, levels=heights, colors=colour, linewidths=0.9, zorder=1)


def trail(axes: Axes, path: ArrayLike, colour: str, label: str = "", marker: str = "o") -> None:
    """Draw the iterates of a method, shape (k, 2), joined in order.

    >>> from solutions.figures.style import BLUE, panel
    >>> trail(axes := panel("Path"), [[0, 0], [1, 2]], BLUE)
    >>> axes.lines[0].get_xydata().tolist()
    [[0.0, 0.0], [1.0, 2.0]]
    """
    x, y = np.transpose(path)
    axes.plot(x, y, color=colour, label=label, marker=marker, markersize=3.5, linewidth=1.4)


def optimum(axes: Axes, point: ArrayLike, label: str = "") -> None:
    """Mark a point with a star.

    >>> from solutions.figures.style import panel
    >>> optimum(axes := panel("Bowl"), [5, -3])
    >>> axes.lines[0].get_marker()
    '*'
    """
    axes.plot(*np.asarray(point), "*", color=INK, markersize=10, label=label, zorder=4)

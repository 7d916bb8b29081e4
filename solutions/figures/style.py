"""The look of every figure, and the panel that every figure function starts from.

A figure is a row of separate panels, so that a phone can stack them instead of shrinking them.
The colours are Okabe and Ito's colour-blind-safe ones, less those too pale to read on white.
The dark scheme inverts lightness and keeps hue: a caption may name a hue, but not light or dark.
"""

from typing import Any

from cycler import cycler
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, NullLocator

BLUE, ORANGE, GREEN, PURPLE = "#0072b2", "#d55e00", "#008f68", "#b8609a"
INK, GREY, FAINT = "#222222", "#777777", "#b4b4b4"
COLOURS = (BLUE, ORANGE, GREEN, PURPLE)

STYLE: dict[Any, Any] = {
    "axes.edgecolor": GREY,
    "axes.labelcolor": INK,
    "axes.prop_cycle": cycler(color=[*COLOURS, INK]),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 10.5,
    "axes.titley": 1.0,
    "contour.negative_linestyle": "solid",
    "figure.figsize": (4.6, 3.1),
    "font.size": 10,
    "image.cmap": "cividis",
    "legend.borderaxespad": 0.3,
    "legend.edgecolor": "none",
    "legend.fontsize": 9,
    "legend.framealpha": 0.85,
    "legend.handlelength": 1.6,
    "legend.labelspacing": 0.3,
    "lines.linewidth": 1.8,
    "lines.markersize": 5,
    "text.color": INK,
    "xtick.color": GREY,
    "xtick.labelcolor": INK,
    "xtick.labelsize": 9,
    "ytick.color": GREY,
    "ytick.labelcolor": INK,
    "ytick.labelsize": 9,
}

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def panel(title: str, x: str = "", y: str = "", *, log: str = "", wide: bool = False) -> Axes:
    """Empty axes with fixed margins. `log` names the logarithmic axes: "x", "y" or "xy".

    Two panels fit side by side; a panel that stands alone can be `wide`.

    >>> panel("Error", "step", "loss", log="y").get_yscale()
    'log'
    """
    width, height = (4.6 if wide else 3.6), 3.1
    left, bottom, right, top = 0.72, 0.5, 0.14, 0.3
    box = left / width, bottom / height, 1 - (left + right) / width, 1 - (bottom + top) / height
    axes = Figure(figsize=(width, height), dpi=72).add_axes(box)
    axes.set(title=title, xlabel=x, ylabel=y)
    axes.xaxis.set_label_coords(0.5, -0.125)
    for name in log:
        getattr(axes, f"set_{name}scale")("log")
        axis = getattr(axes, f"{name}axis")
        axis.set_major_formatter(FuncFormatter(lambda value, _: power_label(value)))
        axis.set_minor_locator(NullLocator())
    return axes


def power_label(value: float) -> str:
    """A tick label for a logarithmic axis, in Unicode, which draws faster than TeX.

    >>> [power_label(value) for value in (1e-6, 0.1, 30, 1e4)]
    ['10⁻⁶', '0.1', '30', '10⁴']
    """
    mantissa, exponent = f"{value:e}".split("e")
    if 0.01 <= value < 1e4 or float(mantissa) != 1:
        return f"{value:g}"
    return "10" + str(int(exponent)).translate(_SUPERSCRIPTS)

"""Give each page the same starting state, whatever the page before it did."""

import contextlib
import decimal
import os
import random
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path

import matplotlib
import numpy as np

from solutions.figures.style import STYLE
from solutions.site.execution import sources


@contextlib.contextmanager
def isolated() -> Iterator[None]:
    """Seed the global generators, and afterwards undo changes to global settings and imports.

    A `RuntimeWarning`, such as an overflow or a division by zero, is an error inside.
    """
    modules, path, environment = set(sys.modules), list(sys.path), dict(os.environ)
    random.seed(0)
    np.random.seed(0)  # noqa: NPY002
    with (
        contextlib.chdir(Path.cwd()),
        decimal.localcontext(),
        matplotlib.rc_context(STYLE),
        np.errstate(),
        np.printoptions(),
        warnings.catch_warnings(),
    ):
        warnings.simplefilter("ignore")
        warnings.simplefilter("error", RuntimeWarning)
        try:
            yield
        finally:
            sys.path[:] = path
            os.environ.clear()
            os.environ.update(environment)
            sources.forget(keep=modules)
            if pyplot := sys.modules.get("matplotlib.pyplot"):
                pyplot.close("all")

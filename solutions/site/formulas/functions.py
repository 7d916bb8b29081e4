"""The functions that every page has."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from solutions.site.formulas.errors import ShapeError
from solutions.site.formulas.values import (
    Value,
    blocks,
    describe,
    is_column,
    is_number,
    solid,
    square,
    tidy,
)

ENTRYWISE = ("log", "exp", "sin", "cos", "sinh", "cosh", "tanh", "sign")


def builtin(name: str, arguments: list[Value]) -> Value:
    """A standard function of its arguments.

    >>> float(builtin("tr", [np.eye(3)]))
    3.0
    """
    if name in ("max", "min"):
        values = [solid(argument) for argument in arguments]
        stack = np.array(np.broadcast_arrays(*values) if len(values) > 1 else values[0].ravel())
        return getattr(np, name)(stack.astype(float), axis=0)
    if name == "diag":
        matrix = np.atleast_2d(blocks([[argument] for argument in arguments]))
        return tidy(np.diag(matrix.ravel() if 1 in matrix.shape else square(matrix, "diag")))
    if len(arguments) != 1:
        raise ShapeError(f"{name} takes one argument, not {len(arguments)}")
    value = solid(arguments[0])
    if name in ENTRYWISE:
        return getattr(np, name)(value * 1.0)
    matrix = square(value, name).astype(float)
    return np.trace(matrix) if name == "tr" else np.linalg.det(matrix)


def norm(value: Value, order: Any = None) -> Value:
    """‖v‖, Euclidean by default. A matrix needs an order.

    >>> float(norm(np.array([[3.0], [-4.0]]), 1))
    7.0
    """
    if order is None and is_column(value):
        return np.sqrt((value.T @ value)[0, 0])
    matrix = np.atleast_2d(solid(value)).astype(float)
    if 1 in matrix.shape and order != "fro":
        return np.linalg.norm(matrix.ravel(), order)
    if order is None:
        raise ShapeError(f"say which norm of this {describe(value)} matrix: subscript 2 or F")
    return np.linalg.norm(matrix, order)


def absolute(value: Value) -> Value:
    """|x| of a number or of a vector's entries; the determinant of a square matrix.

    >>> absolute(-2)
    2
    """
    value = solid(value)
    return abs(value) if is_number(value) or 1 in value.shape else builtin("det", [value])


def gaussian_density(x: Any, mean: Any, covariance: Any) -> float:
    """𝒩(x | μ, Σ), where a number for Σ is a variance.

    >>> round(gaussian_density(0.0, 0.0, 1.0), 4)
    0.3989
    """
    gap = np.atleast_1d(x - mean)
    matrix = covariance if np.ndim(covariance) else covariance * np.eye(len(gap))
    exponent = -gap @ np.linalg.solve(matrix, gap) / 2
    return float(np.exp(exponent) / np.sqrt(np.linalg.det(2 * np.pi * matrix)))


CONSTANTS: dict[str, float | Callable[..., float]] = {
    "pi": math.pi,
    "e": math.e,
    "N_cal": gaussian_density,
}

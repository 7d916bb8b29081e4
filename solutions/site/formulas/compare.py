"""Decide whether two values are related, to a tolerance that is measured rather than guessed.

When two sides are not equal to 13 digits, they are evaluated again with small random errors put
into every operation. How far they move shows how much of their gap rounding could explain.
"""

import math
from collections.abc import Callable
from contextlib import suppress

import numpy as np

from solutions.site.formulas.errors import DomainError, FalseStepError, FormulaError
from solutions.site.formulas.nodes import Node, names, node, plain_name
from solutions.site.formulas.scope import Scope
from solutions.site.formulas.terms import unscripted
from solutions.site.formulas.values import Value, alike, everywhere, is_number, largest, solid

EXACT = 1e-13
MARGIN = 30  # the tolerance, as a multiple of the measured error
RELATIVE_LIMIT, ABSOLUTE_LIMIT = 1e-6, 1e-8  # no measured error excuses a larger gap
ORDERS = {"<": -1, r"\le": -1, ">": 1, r"\ge": 1}
STRICT = ("<", ">", r"\ne")

Sides = Callable[[Scope], tuple[Value, Value]]


def show(value: Value) -> str:
    """A value on one line.

    >>> show(np.array([[0.5], [2.0]]))
    '[0.5, 2]'
    """
    array = np.asarray(value, dtype=float)
    text = np.array2string(
        array[:, 0] if array.shape[1:] == (1,) else array,
        separator=", ",
        threshold=16,
        formatter={"float_kind": "{:.12g}".format},
    )
    return " ".join(text.split())


def comparable(a: Value, b: Value, relation: str) -> tuple[Value, Value]:
    """Two values of one shape. A 0 fits any shape, and an inequality may bound every entry.

    >>> comparable(np.ones((2, 1)), 0, "=")[1].tolist()
    [[0.0], [0.0]]
    """
    for flip, (one, other) in enumerate(((a, b), (b, a))):
        if is_number(one) and (relation in ORDERS or (isinstance(one, int) and one == 0)):
            other = solid(other)
            one = one if is_number(other) else np.full(other.shape, float(one))
            a, b = (other, one) if flip else (one, other)
            break
    a, b = alike(a, b, "compare")
    if not (math.isfinite(largest(a)) and math.isfinite(largest(b))):
        raise DomainError("a side is NaN or infinite")
    return a, b


def require(relation: str, sides: Sides, scope: Scope) -> None:
    """Raise FalseStepError unless the relation holds between the two sides."""
    a, b = comparable(*sides(scope), relation)
    gap, size = a - b, max(largest(a), largest(b))
    exact = isinstance(a, int) and isinstance(b, int)
    tolerance = 0.0 if exact else EXACT * size
    limit = RELATIVE_LIMIT * size + ABSOLUTE_LIMIT
    strict = relation in STRICT
    if _holds(relation, gap, limit if strict else tolerance):
        return
    for trial in range(3):
        with suppress(FormulaError, ArithmeticError, ValueError):
            left, right = comparable(*sides(scope.noisy(trial)), relation)
            tolerance = np.maximum(tolerance, MARGIN * abs(left - right - gap))
        if not strict and _holds(relation, gap, np.minimum(tolerance, limit)):
            return
    values = f"the left side is {show(a)} and the right side is {show(b)}"
    if not _holds(relation, gap, tolerance):
        raise FalseStepError(values)
    if not strict:
        raise FormulaError(f"rounding error is too large to tell: {values}")


def require_digits(value: Value, written: Node, scope: Scope) -> None:
    """Raise FalseStepError unless the value rounds to the number as it is written."""
    value, shown = comparable(value, scope(written), r"\approx")
    half_unit = np.abs(scope(_half_units(written)))
    if np.any(np.abs(value - shown) > half_unit * (1 + 1e-9) + 1e-12 * np.max(np.abs(shown * 1.0))):
        raise FalseStepError(f"the value is {show(value)}, which does not round to {show(shown)}")


def is_rounded(tree: Node) -> bool:
    """Whether a tree is a number that has digits to be correct to, or an array of numbers."""
    return not names(tree) and _half_units(tree) != node("number", "0")


def _half_units(tree: Node) -> Node:
    """The tree with each written number replaced by half a unit in its last place."""
    kind, parts = tree
    if kind == "number":
        return node("value", 0.5 * 10.0 ** -len(parts[0].partition(".")[2]))
    if kind == "add" and len(parts) == 1:
        return _half_units(parts[0][1])
    if kind == "brackets":
        return node(kind, parts[0], tuple(map(_entry_units, parts[1])), parts[2])
    if kind == "matrix":
        return node(kind, *(tuple(map(_entry_units, row)) for row in parts))
    if kind == "scripts" and all(s.kind in ("transpose", "percent") for s in parts[1]):
        return node(kind, _half_units(parts[0]), parts[1])
    if kind == "product" and len(parts) == 2 and plain_name(unscripted(parts[1])[0]) == "10":
        return node(kind, _half_units(parts[0]), parts[1])
    if kind == "scripts" and plain_name(parts[0]) == "10":
        return node("product", node("value", 0.5), tree)
    return node("number", "0")


def _entry_units(tree: Node) -> Node:
    return node("product", node("value", 1.0), _half_units(tree))


def _holds(relation: str, gap: Value, tolerance: Value) -> bool:
    if relation in ORDERS:
        lead = ORDERS[relation] * gap
        return everywhere(lead > tolerance if relation in STRICT else lead >= -tolerance)
    return everywhere(abs(gap) <= tolerance) != (relation == r"\ne")

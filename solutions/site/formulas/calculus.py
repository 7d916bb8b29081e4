"""Derivatives by extrapolated central differences, and expectations as exact sums."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce

import numpy as np

from solutions.site.formulas import values
from solutions.site.formulas.draws import Random
from solutions.site.formulas.errors import DomainError, FormulaError, ShapeError
from solutions.site.formulas.indices import MAX_TERMS
from solutions.site.formulas.nodes import Node, base_of_square, spelling
from solutions.site.formulas.scope import Place, Scope
from solutions.site.formulas.symbols import NeedsOutcome, locate, read, unknown
from solutions.site.formulas.values import Value, describe, is_column, is_number, solid, tidy

HALVINGS = 24


def slope(function: Callable[[float], Value], step: float) -> tuple[Value, Value]:
    """f′(0) and a bound on its error, by Richardson extrapolation over ever smaller steps.

    >>> round(float(slope(np.exp, 0.1)[0]), 10)
    1.0
    """
    best: tuple[Value, Value] = (None, np.inf)
    previous: list[Value] = []
    for h in step / 2.0 ** np.arange(HALVINGS):
        try:
            above, below = solid(function(h)), solid(function(-h))
        except (DomainError, ArithmeticError, ValueError):  # the step has left the domain
            previous = []
            continue
        row = [(above - below) / (2 * h)]
        for order, coarser in enumerate(previous[:4], start=1):
            row.append(row[-1] + (row[-1] - coarser) / (4**order - 1))
        if previous:
            size = np.max(np.abs(above) + np.abs(below)) / h
            error = np.max(np.abs(row[-1] - row[-2])) + 1e-14 * size
            if error < best[1]:
                best = row[-1], error
            if error <= 1e-12 * size or best[1] < 1e-13 * size:
                break
        previous = row
    if best[0] is None:
        raise DomainError("the function is not defined on both sides of the point")
    return best


def differentiate(function: Callable[[Value, Scope], Value], point: Value, scope: Scope) -> Value:
    """The derivative of `function(step, scope)` at step 0, for steps shaped like `point`.

    That of a number has the shape of the point; that of a vector by a vector is the Jacobian.
    """
    quiet = scope.changed(noise=None)
    slopes = []
    for at in np.ndindex(np.shape(solid(point))):
        unit = np.zeros(np.shape(point))
        unit[at] = 1
        size = max(1.0, abs(float(np.asarray(point)[at])))
        found, error = slope(partial(_along, function, unit, quiet), size / 32)
        slopes.append(found + error * scope.noise.normal() if scope.noise else found)
    if is_number(point):
        return slopes[0]
    if is_number(slopes[0]):
        return np.reshape(slopes, point.shape)
    if is_column(slopes[0]) and 1 in point.shape:
        return np.hstack(slopes)
    raise ShapeError(f"cannot differentiate {describe(slopes[0])} by {describe(point)}")


def _along(function: Callable[[Value, Scope], Value], unit: Value, scope: Scope, h: float) -> Value:
    return function(tidy(np.asarray(h * unit)), scope)


def variable(tree: Node, scope: Scope) -> Place:
    """The place of the symbol that a derivative or an optimum varies."""
    if tree.kind != "symbol":
        raise FormulaError("only a symbol, or the square of one, can be a variable")
    place = locate(tree, scope)
    if place is None:
        raise unknown(tree)
    return place


def derivative(body: Node, variables: Sequence[Node], scope: Scope) -> Value:
    """The derivative of a tree by each of the variables in turn."""
    if not variables:
        return scope(body)
    tree = variables[-1]
    if tree.kind == "scripts" and [script.kind for script in tree.parts[1]] == ["transpose"]:
        found = derivative(body, [*variables[:-1], tree.parts[0]], scope)
        return values.transpose(found) if len(variables) == 1 and is_column(found) else found
    root = base_of_square(tree)
    place = variable(root or tree, scope)
    point = read(place, scope)

    def moved(step: Value, quiet: Scope) -> Value:
        return derivative(body, variables[:-1], quiet.nudged(place, step))

    found = differentiate(moved, point, scope)
    return values.divide(found, 2 * point) if root else found


def moment(name: str, over: Sequence[Node], arguments: Sequence[Node], scope: Scope) -> Value:
    """E, Var or Cov over the random variables in `over`, or over all that the arguments use."""
    if len(arguments) > (2 if name == "Cov" else 1):
        raise FormulaError(f"{name} takes no condition; name what is random in its subscript")
    chosen = [spelling(tree) for tree in over if tree.kind == "symbol"]
    chosen = [found for found in chosen if isinstance(scope.find(found), Random)]
    if chosen:
        table = list(_outcomes(arguments, scope, chosen, scope.averaging))
    else:
        table = list(_outcomes(arguments, scope.changed(outcomes={}, averaging=True), [], False))
    if len(table) == 1 and not _has_random(scope):
        raise FormulaError(f"{name} needs a random variable; bind one with noise or outcomes")

    def mean(terms: Sequence[Value]) -> Value:
        return reduce(values.add, map(values.multiply, (w for w, _ in table), terms))

    columns = [[solid(row[at]) for _, row in table] for at in (0, -1)]
    if name == "E":
        return mean(columns[0])
    first, second = (np.array(column) - mean(column) for column in columns)
    return mean(
        [values.multiply(a, values.transpose(b)) for a, b in zip(first, second, strict=True)]
    )


def _has_random(scope: Scope) -> bool:
    return any(isinstance(found, Random) for found in scope.draw.bound.values())


def _outcomes(
    arguments: Sequence[Node], scope: Scope, names: list[str], nested: bool, count: int = 1
) -> Iterator[tuple[float, list[Value]]]:
    """The arguments' values and their probability, for each joint outcome."""
    if not names:
        try:
            yield 1.0, [scope(argument) for argument in arguments]
            return
        except NeedsOutcome as need:
            if nested:  # the variable belongs to an enclosing expectation
                raise
            names = [need.args[0]]
    random = scope.find(names[0])
    count *= len(random.values)
    if count > MAX_TERMS:
        raise FormulaError(f"an expectation may have at most {MAX_TERMS} outcomes")
    for value, weight in zip(random.values, random.weights, strict=True):
        inner = scope.changed(outcomes={**scope.outcomes, names[0]: value})
        for rest, row in _outcomes(arguments, inner, names[1:], nested, count):
            yield weight * rest, row

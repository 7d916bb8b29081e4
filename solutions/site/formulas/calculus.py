"""Derivatives of a tree by a symbol, and of a function by an argument."""

from collections.abc import Callable, Hashable, Sequence

import numpy as np

from solutions.site.formulas import values
from solutions.site.formulas.differences import differentiate
from solutions.site.formulas.errors import FormulaError
from solutions.site.formulas.functions import builtin
from solutions.site.formulas.indices import Probe
from solutions.site.formulas.nodes import Node, base_of_square, node
from solutions.site.formulas.scope import Place, Scope
from solutions.site.formulas.symbols import call, locate, read, unknown
from solutions.site.formulas.terms import unscripted
from solutions.site.formulas.values import Value, is_column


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
    *inner, tree = variables
    base, scripts = unscripted(tree)
    if scripts == (node("transpose"),):
        found = derivative(body, [*inner, base], scope)
        return values.transpose(found) if not inner and is_column(found) else found
    root = base_of_square(tree)
    place = variable(root or tree, scope)
    point = read(place, scope)
    is_second = inner and inner[-1].kind == "symbol" and locate(inner[-1], scope) == place
    order = 2 if is_second and not root else 1
    quiet = scope.changed(noise=None)

    def moved(step: Value) -> Value:
        return derivative(body, variables[:-order], quiet.nudged(place, step))

    found = _remembered((body, *variables, *scope.indices.items()), moved, point, order, scope)
    return values.divide(found, 2 * point) if root else found


def by_argument(
    place: Place, arguments: list[Value], at: int, order: int, scope: Scope, entrywise: bool = False
) -> Value:
    """The derivative of a function by its argument number `at`; f′ acts entry by entry."""
    if order > 2:
        raise FormulaError("only first and second derivatives can be evaluated")
    quiet = scope.changed(noise=None)

    def moved(step: Value) -> Value:
        return call(place, [*arguments[:at], arguments[at] + step, *arguments[at + 1 :]], quiet)

    point = 0.0 if entrywise else arguments[at]
    if not all(isinstance(argument, int | float | np.ndarray) for argument in arguments):
        return differentiate(moved, point, order).disturbed(scope.noise)
    key = place, at, order, entrywise, *(np.asarray(a, dtype=float).tobytes() for a in arguments)
    return _remembered(key, moved, point, order, scope)


def slope_of_builtin(name: str, point: Value, scope: Scope) -> Value:
    """tanh′(x) and the like, entry by entry."""
    return differentiate(lambda step: builtin(name, [point + step]), 0.0).disturbed(scope.noise)


def _remembered(
    key: Hashable, moved: Callable[[Value], Value], point: Value, order: int, scope: Scope
) -> Value:
    """A derivative, worked out once for as long as the symbols have the draw's own values."""
    is_probing = any(isinstance(at, Probe) for at in scope.indices.values())
    is_changed = scope.arguments or scope.nudges or scope.outcomes or scope.averaging
    known = {} if is_changed or is_probing else scope.memory
    if key not in known:
        known[key] = differentiate(moved, point, order)
    return known[key].disturbed(scope.noise)

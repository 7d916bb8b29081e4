"""Derivatives of a tree by a symbol, and of a function by an argument."""

from collections.abc import Callable, Hashable, Sequence

from solutions.site.formulas import values
from solutions.site.formulas.differences import differentiate
from solutions.site.formulas.errors import FormulaError
from solutions.site.formulas.nodes import Node, base_of_square, node
from solutions.site.formulas.scope import Place, Scope, fingerprint
from solutions.site.formulas.symbols import call, locate, read, unknown
from solutions.site.formulas.values import Value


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
    root = base_of_square(tree)
    place, quiet = variable(root or tree, scope), scope.noisy(None)
    point = read(place, quiet)
    is_second = inner and inner[-1].kind == "symbol" and locate(inner[-1], scope) == place
    order = 2 if is_second and not root else 1

    def moved(step: Value) -> Value:
        return derivative(body, variables[:-order], quiet.nudged(place, step))

    trees = node("all", body, *variables).identity
    key = "derivative", trees[0], *map(scope.indices.get, trees[1])
    found = _remembered(key, moved, point, order, scope)
    return values.divide(found, 2 * point) if root else found


def by_argument(
    place: Place, arguments: list[Value], at: int, order: int, scope: Scope, entrywise: bool = False
) -> Value:
    """The derivative of a function by its argument number `at`; f′ acts entry by entry."""
    if order > 2:
        raise FormulaError("only first and second derivatives can be evaluated")
    quiet = scope.noisy(None)

    def moved(step: Value) -> Value:
        return call(place, [*arguments[:at], arguments[at] + step, *arguments[at + 1 :]], quiet)

    point = 0.0 if entrywise else arguments[at]
    key = place, at, order, entrywise, *map(fingerprint, arguments)
    return _remembered(key, moved, point, order, scope)


def _remembered(
    key: Hashable, moved: Callable[[Value], Value], point: Value, order: int, scope: Scope
) -> Value:
    """A derivative, worked out once with or without noise."""
    scope.shared.touches += 1
    if key not in scope.world:
        scope.world[key] = differentiate(moved, point, order)
    return scope.world[key].disturbed(scope.noise)

"""Decide whether f(x) is a call or a product, and take gradients of functions."""

from collections.abc import Sequence

from solutions.site.formulas.calculus import by_argument, derivative
from solutions.site.formulas.errors import FormulaError
from solutions.site.formulas.nodes import Node, names, node, spelling, symbol
from solutions.site.formulas.scope import Place, Scope
from solutions.site.formulas.symbols import STANDARD, call, locate, parameters
from solutions.site.formulas.terms import unscripted
from solutions.site.formulas.values import Value, blocks, is_number

DENSITIES = ("p", "P", "Pr", "q")

Scripts = tuple[Node, ...]


def density(head: Node, brackets: Node) -> tuple[str, list[Node]]:
    """The name `p_y_given_x` for p(y = 1 | x), and its arguments 1 and x; or else no name."""
    _, items, before = brackets.parts
    pairs = [
        item.parts[0] if item.kind == "relation" and item.parts[1:] == ("=",) else (item, item)
        for item in items
    ]
    words = [subject.parts[0] for subject, _ in pairs if subject.kind == "symbol"]
    is_named = len(words) == len(items) and (head.parts[0] in DENSITIES or before < len(items))
    words[before:before] = ["given"] * (before < len(items))
    return "_".join([head.parts[0], *words]) if is_named else "", [value for _, value in pairs]


def callee(head: Node, brackets: Node, scope: Scope) -> tuple[Place, list[Node]] | None:
    """The function that `head(…)` calls and its arguments, or None if it is a product."""
    name, upper, lower = head.parts
    named, items = density(head, brackets)
    is_conditional = brackets.parts[2] < len(items)
    is_index = name in scope.indices and len(items) == 1
    place = None if is_index or (name in STANDARD and name != "delta") else locate(head, scope)
    is_function = parameters(place, scope)
    if scope.has(named) and not (is_function and (upper or lower)):
        return Place(named), items
    if place and is_function:
        return place, items
    if name in DENSITIES and not (place or is_index or is_conditional or upper or lower):
        own = [n for n in scope.draw.defined if n == "_".join([name, *parameters(Place(n), scope)])]
        if len(own) == 1:  # q(w) is the only q that is defined, so q(v) calls it
            return Place(own[0]), items
    if named and not is_index and (place is None or is_conditional):
        raise FormulaError(f"unknown function: bind `{named}` or `{spelling(head)}`")
    return None


def factors(
    scope: Scope, head: Node, own: Scripts, brackets: Node, after: Scripts
) -> list[tuple[Value, Scripts]]:
    """`head(…)` as one factor if it is a call, or else two; with their scripts."""
    name, upper, lower = head.parts
    if name.endswith("_prime") and not scope.has(name):
        order = name.count("_prime")
        plain = node("symbol", name.replace("_prime", ""), upper, lower)
        if found := callee(plain, brackets, scope):
            value = by_argument(found[0], [scope(a) for a in found[1]], 0, order, scope, True)
            return [(value, own + after)]
    if found := callee(head, brackets, scope):
        place, arguments = found
        values = [scope(argument) for argument in arguments]
        return [(call(place, values, scope) if values else scope(symbol(place.name)), own + after)]
    if own and name == "e":
        return [(scope(node("scripts", head, own)), ()), (scope(brackets), after)]
    return [(scope(head), own), (scope(brackets), after)]


def gradient(
    scope: Scope, below: Sequence[Node], order: int, body: Node
) -> tuple[Value, Scripts, list[Node]]:
    """∇ or ∇², with the scripts and factors that follow it.

    Before a function it takes that function alone, and otherwise the whole term.
    """
    first, *rest = body.parts if body.kind == "product" else (body,)
    head, after = unscripted(first)
    found = None
    if first.kind == "apply" and not first.parts[1]:
        head, _, brackets, after = first.parts
        found = callee(head, brackets, scope)
    elif head.kind == "symbol" and (place := locate(head, scope)) and parameters(place, scope):
        found = place, [symbol(name) for name in parameters(place, scope)]
    if below and (found is None or any(script.kind == "power" for script in after)):
        return derivative(body, [*below] * order, scope), (), []
    if found is None:
        raise FormulaError("\\nabla needs a subscript, or a function such as f(w) after it")
    place, arguments = found
    wanted = parameters(place, scope)
    if below and (spelling(below[0]) not in wanted or _is_composite(below[0], arguments)):
        whole = node("apply", head, (), brackets, ()) if first.kind == "apply" else head
        value = derivative(whole, [*below] * order, scope)
    else:
        quiet = scope.noisy(None)  # the same point, to reuse
        values, at = [quiet(a) for a in arguments], wanted.index(spelling(below[0])) if below else 0
        if not below and len(values) > 1 and all(map(is_number, values)):
            values = [blocks([[value] for value in values])]
        value = by_argument(place, values, at, order, scope)
    return value, after, rest


def _is_composite(variable: Node, arguments: list[Node]) -> bool:
    """Whether the variable is inside an argument, as in ∇_w f(Xw), rather than being one."""
    return any(
        variable.parts[0] in names(argument) and argument.kind != "symbol" for argument in arguments
    )

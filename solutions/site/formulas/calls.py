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


def density_names(head: Node, brackets: Node) -> list[tuple[str, list[Node]]]:
    """Names for p(y = 1 | x), most specific first, each with its arguments.

    They are `p_y_1_given_x` of x, then `p_y_given_x` of 1 and x.
    """
    _, items, before = brackets.parts
    if head.parts[0] not in DENSITIES and before == len(items):
        return []
    found = []
    for fix_numbers in (True, False):
        words, arguments = [head.parts[0]], []
        for at, item in enumerate(items):
            subject, value = item.parts[0] if item.parts[1:] == ("=",) else (item, item)
            if subject.kind != "symbol":
                return []
            words += ["given"] * (at == before) + [subject.parts[0]]
            if fix_numbers and value.kind == "number":
                words.append(value.parts[0])
            else:
                arguments.append(value)
        found.append(("_".join(words), arguments))
    return found


def callee(head: Node, brackets: Node, scope: Scope) -> tuple[Place, list[Node]] | None:
    """The function that `head(…)` calls and its arguments, or None if it is a product."""
    items = [item.parts[0][1] if item.parts[1:] == ("=",) else item for item in brackets.parts[1]]
    densities = density_names(head, brackets)
    for name, arguments in densities:
        if scope.has(name):
            return Place(name), arguments
    is_index = head.parts[0] in scope.indices and len(items) == 1
    place = None if is_index or head.parts[0] in STANDARD - {"delta"} else locate(head, scope)
    if place and parameters(place, scope):
        return place, items
    is_conditional = brackets.parts[2] < len(items)
    if densities and not is_index and (place is None or is_conditional):
        raise FormulaError(f"unknown function: bind `{densities[1][0]}` or `{spelling(head)}`")
    return None


def factors(
    scope: Scope, head: Node, own: tuple[Node, ...], brackets: Node, after: tuple[Node, ...]
) -> list[Node]:
    """`head(…)` as one factor if it is a call or an indicator, and otherwise as two."""
    name, upper, lower = head.parts
    if name in ("ones", "I") and brackets.parts[1][0].kind == "relation":
        return [node("scripts", brackets, after)]
    if name.endswith("_prime") and not scope.has(name):
        order = name.count("_prime")
        plain = node("symbol", name.replace("_prime", ""), upper, lower)
        if found := callee(plain, brackets, scope):
            value = by_argument(found[0], [scope(a) for a in found[1]], 0, order, scope, True)
            return [node("scripts", node("value", value), own + after)]
    if found := callee(head, brackets, scope):
        place, arguments = found
        values = [scope(argument) for argument in arguments]
        value = call(place, values, scope) if values else scope(symbol(place.name))
        return [node("scripts", node("value", value), own + after)]
    return [node("scripts", head, own), node("scripts", brackets, after)]


def gradient(scope: Scope, below: Sequence[Node], order: int, body: Node) -> Value:
    """∇ or ∇². Before a function it takes that function alone, and otherwise the whole term."""
    first, *rest = body.parts if body.kind == "product" else (body,)
    head, after = unscripted(first)
    found = None
    if first.kind == "apply" and not first.parts[1]:
        head, _, brackets, after = first.parts
        found = callee(head, brackets, scope)
    elif head.kind == "symbol" and (place := locate(head, scope)) and parameters(place, scope):
        found = place, [symbol(name) for name in parameters(place, scope)]
    if below and (found is None or any(script.kind == "power" for script in after)):
        return derivative(body, [*below] * order, scope)
    if found is None:
        raise FormulaError("\\nabla needs a subscript, or a function such as f(w) after it")
    place, arguments = found
    wanted = parameters(place, scope)
    if below and (spelling(below[0]) not in wanted or _is_composite(below[0], arguments)):
        whole = node("apply", head, (), brackets, ()) if first.kind == "apply" else head
        value = derivative(whole, [*below] * order, scope)
    else:
        quiet = scope.changed(noise=None) if scope.noise else scope  # the same point, to reuse
        values, at = [quiet(a) for a in arguments], wanted.index(spelling(below[0])) if below else 0
        if not below and len(values) > 1 and all(map(is_number, values)):
            values = [blocks([[value] for value in values])]
        value = by_argument(place, values, at, order, scope)
    return scope(node("product", node("scripts", node("value", value), after), *rest))


def _is_composite(variable: Node, arguments: list[Node]) -> bool:
    """Whether the variable is inside an argument, as in ∇_w f(Xw), rather than being one."""
    return any(
        variable.parts[0] in names(argument) and argument.kind != "symbol" for argument in arguments
    )

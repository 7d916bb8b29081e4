"""The value of each kind of node."""

import math
from collections.abc import Callable, Sequence
from functools import reduce
from itertools import pairwise
from operator import eq, ge, gt, le, lt
from typing import Any

import numpy as np

from solutions.site.formulas import calls, functions, values
from solutions.site.formulas.calculus import derivative
from solutions.site.formulas.dots import written_out
from solutions.site.formulas.draws import Draw
from solutions.site.formulas.errors import DomainError, FormulaError
from solutions.site.formulas.expectations import moment
from solutions.site.formulas.indices import Probe, assignments, entry, members
from solutions.site.formulas.nodes import Node, names, node, plain_name, spelling, symbol
from solutions.site.formulas.optima import optimum
from solutions.site.formulas.scope import Scope, Shared
from solutions.site.formulas.symbols import keys_of, value_of
from solutions.site.formulas.terms import AMBIGUOUS_SLASH
from solutions.site.formulas.values import Value, is_column, is_number, solid

ONE, E = node("number", "1"), symbol("e")
TESTS = {"<": lt, ">": gt, r"\le": le, r"\ge": ge}
SLACK = 1e-9  # conditions, unlike claims, treat numbers this close as equal


def scope_of(draw: Draw) -> Scope:
    """A scope for a draw's symbols and definitions as they are now."""
    table = {**functions.CONSTANTS, **draw.bound, **draw.defined}
    return Scope(Shared(draw, RULES), table)


def _add(scope: Scope, *signed: tuple[str, Node]) -> Value:
    parts = [scope(t) if sign == "+" else values.multiply(-1, scope(t)) for sign, t in signed]
    if len(set(map(type, parts))) > 1:
        shape = next((part.shape for part in parts if isinstance(part, np.ndarray)), ())
        for at, (_, tree) in enumerate(signed if shape else ()):
            fills = plain_name(tree) in ("0", "const", "constant")
            if fills or (tree == ONE and shape[1:] == (1,)):  # 1 − h, for a vector h
                parts[at] = np.full(shape, float(parts[at]))
    return reduce(values.add, parts)


def _product(scope: Scope, *factors: Node, total: Value = None) -> Value:
    for factor in factors:
        divisor = factor.kind == "over"
        tree = factor.parts[0] if divisor else factor
        parts = _apply(scope, *tree.parts) if tree.kind == "apply" else [scope(tree)]
        if divisor and len(parts) > 1:
            raise FormulaError(AMBIGUOUS_SLASH)
        for part in parts:
            if divisor:
                total = values.divide(1 if total is None else total, part)
            else:
                total = part if total is None else values.multiply(total, part)
    return total


def _apply(scope: Scope, *parts: Any) -> list[Value]:
    """f(x) as one factor if it is a call, and otherwise as two."""
    found = calls.factors(scope, *parts)
    return [scope.jittered(_scripted(scope, value, scripts)) for value, scripts in found]


def _gradient(scope: Scope, below: Sequence[Node], order: int, body: Node) -> Value:
    value, scripts, rest = calls.gradient(scope, below, order, body)
    return _product(scope, *rest, total=_scripted(scope, value, scripts))


def _scripts(scope: Scope, base: Node, scripts: Sequence[Node]) -> Value:
    if base == E and scripts and scripts[0].kind == "power" and scope.table["e"] is math.e:
        return _scripted(scope, functions.builtin("exp", [scope(scripts[0].parts[0])]), scripts[1:])
    return _scripted(scope, scope(base), scripts)


def _scripted(scope: Scope, value: Value, scripts: Sequence[Node]) -> Value:
    for kind, parts in scripts:
        match kind:
            case "transpose":
                value = values.transpose(value)
            case "power" | "layer":
                value = values.power(value, scope(parts[0]))
            case "entry":
                value = entry(value, keys_of(parts, scope, split_digits=not is_column(value)))
            case "pseudoinverse":
                value = values.tidy(np.linalg.pinv(np.atleast_2d(solid(value)), rtol=1e-10))
            case "positive":
                value = np.maximum(solid(value), 0.0)
            case "factorial":
                value = np.float64(math.gamma(value + 1))
            case "percent":
                value = values.divide(value, 100)
            case _:
                raise FormulaError(f"only a symbol can carry the label `{parts[0]}`")
    return value


def _brackets(scope: Scope, _: str, items: Sequence[Node], before_bar: int) -> Value:
    if before_bar < len(items):
        raise FormulaError("a bar can stand only among a function's arguments")
    if len(items) == 1:
        return scope(items[0])
    return values.blocks([[scope(item)] for item in written_out(items, scope)])


def _matrix(scope: Scope, *rows: Sequence[Node]) -> Value:
    cells = [written_out(row, scope) for row in written_out(rows, scope)]
    return values.blocks([[scope(cell) for cell in row] for row in cells])


def _call(scope: Scope, name: str, below: Sequence[Node], arguments: Sequence[Node]) -> Value:
    if name in ("E", "Var", "Cov"):
        return moment(name, below, arguments, scope)
    if below and name != "log":
        raise FormulaError(f"{name} takes no subscript")
    value = functions.builtin(name, [scope(item) for item in written_out(arguments, scope)])
    return values.divide(value, np.log(scope(below[0]))) if below else value


def _series(scope: Scope, name: str, below: Sequence[Node], above: Node, body: Node) -> Value:
    terms = [inner(body) for inner, _ in assignments(below, above, body, scope)]
    if name == "prod":
        return reduce(values.multiply, terms, 1)
    return reduce(values.add, terms) if terms else 0


def _norm(scope: Scope, tree: Node, order: Node | None = None) -> Value:
    if order is None:
        return functions.norm(scope(tree))
    named = {"F": "fro", "infinity": np.inf}
    label = order.parts[0] if order.kind == "label" else plain_name(order)
    return functions.norm(scope(tree), named.get(label) or scope(order))


def _relation(scope: Scope, sides: Sequence[Node], *relations: str) -> int:
    """1 if a condition holds, and 0 if not."""
    for (left, right), relation in zip(pairwise(sides), relations, strict=True):
        if relation == r"\in":
            holds = _belongs(solid(scope(left)), right, scope)
        else:
            a, b = solid(scope(left)), solid(scope(right))
            if not (is_number(a) or is_number(b)):
                values.alike(a, b, "compare")
            gap = (a - b) * ((abs(a - b) > SLACK * abs(a)) & (abs(a - b) > SLACK * abs(b)))
            holds = values.everywhere(TESTS.get(relation, eq)(gap, 0)) != (relation == r"\ne")
        if not holds:
            return 0
    return 1


def _belongs(value: Value, where: Node, scope: Scope) -> bool:
    if where.kind == "brackets" and where.parts[0] != "{}":
        (opening, closing), (low, high), _ = where.parts
        signs = ["<" if end in "()" else r"\le" for end in (opening, closing)]
        return bool(_relation(scope, [low, node("value", value), high], *signs))
    return bool(
        np.isclose(np.reshape(value, (-1, 1)), members(where, scope), SLACK, 0).any(1).all()
    )


def _cases(scope: Scope, *cases: tuple[Node, Sequence[Node]]) -> Value:
    """The value of the case that applies; cases that overlap must agree."""
    if any(test.kind != "relation" for _, tests in cases for test in tests):
        raise FormulaError("each case needs a relation, or the word otherwise")
    applying = [case for case in cases if case[1] and all(map(scope, case[1]))]
    applying = applying or [case for case in cases if not case[1]]
    if not (scope.noise or any(isinstance(scope.indices.get(n), Probe) for n in names(cases))):
        scope.shared.reached.update((cases, case) for case in applying)
    found = [scope(value) for value, _ in applying]
    if not found:
        raise DomainError("none of the cases applies")
    if not all(np.allclose(found[0], other, rtol=SLACK) for other in found[1:]):
        raise DomainError("two cases apply, and they disagree")
    return found[0]


def _at(scope: Scope, tree: Node, settings: Sequence[Node]) -> Value:
    if not all(item.parts[1:] == ("=",) and item.parts[0][0].kind == "symbol" for item in settings):
        raise FormulaError("the subscript of an evaluation bar must read symbol = value")
    return scope.given({spelling(s.parts[0][0]): scope(s.parts[0][1]) for s in settings})(tree)


RULES: dict[str, Callable[..., Value]] = {
    "number": lambda _, text: np.float64(text) if "." in text else int(text),
    "symbol": value_of,
    "dotted": lambda scope, tree: scope(Node(tree.kind, (*written_out(tree.parts, scope),))),
    "all": lambda scope, *trees: [scope(tree) for tree in trees],
    "add": _add,
    "product": _product,
    "apply": lambda scope, *parts: reduce(values.multiply, _apply(scope, *parts)),
    "fraction": lambda scope, a, b: values.divide(scope(a), scope(b)),
    "hadamard": lambda scope, a, b: np.multiply(*values.alike(scope(a), scope(b), "⊙")) * 1.0,
    "scripts": _scripts,
    "brackets": _brackets,
    "matrix": _matrix,
    "root": lambda scope, tree: values.power(scope(tree), 0.5),
    "absolute": lambda scope, tree: functions.absolute(scope(tree)),
    "norm": _norm,
    "call": _call,
    "series": _series,
    "optimum": optimum,
    "gradient": _gradient,
    "derivative": lambda scope, body, *variables: derivative(body, variables, scope),
    "relation": _relation,
    "cases": _cases,
    "at": _at,
}

"""The value of each kind of node."""

import math
from collections.abc import Callable, Sequence
from functools import reduce
from itertools import pairwise

import numpy as np

from solutions.site.formulas import calls, functions, values
from solutions.site.formulas.calculus import derivative, slope_of_builtin
from solutions.site.formulas.dots import written_out
from solutions.site.formulas.errors import DomainError, FormulaError, ShapeError
from solutions.site.formulas.expectations import moment
from solutions.site.formulas.indices import assignments, entry, free_indices, key_of, members
from solutions.site.formulas.nodes import Node, node, plain_name, spelling, symbol
from solutions.site.formulas.optima import optimum
from solutions.site.formulas.scope import JITTER, Place, Scope
from solutions.site.formulas.symbols import call, keys_of, value_of
from solutions.site.formulas.terms import AMBIGUOUS_SLASH, unscripted
from solutions.site.formulas.values import Value, is_column, is_number, solid

ONE = node("number", "1")
SLACK = 1e-9  # conditions, unlike claims, treat numbers this close as equal


def evaluate(tree: Node, scope: Scope) -> Value:
    """The value of a tree."""
    if tree.kind == "symbol":
        return scope.jittered(value_of(tree, scope))
    if tree.kind not in RULES:
        raise FormulaError(f"cannot evaluate `{tree.kind}` here")
    value = RULES[tree.kind](scope, *tree.parts)
    is_sum = tree.kind in ("add", "brackets")  # its terms have errors already; it adds few
    return scope.jittered(value, JITTER / 1000 if is_sum else JITTER)


def _add(scope: Scope, *signed: tuple[str, Node]) -> Value:
    terms = written_out(signed, scope)
    parts = [scope(t) if sign == "+" else values.multiply(-1, scope(t)) for sign, t in terms]
    shape = next((part.shape for part in parts if isinstance(part, np.ndarray)), None)
    for at, (_, tree) in enumerate(terms):
        fills = plain_name(tree) in ("0", "const", "constant")
        if shape and (fills or (tree == ONE and shape[1:] == (1,))):  # 1 − h, for a vector h
            parts[at] = np.full(shape, float(parts[at]))
    return reduce(values.add, parts)


def _product(scope: Scope, *factors: Node) -> Value:
    total: Value = 1
    for factor in written_out(factors, scope):
        divisor = factor.kind == "over"
        tree = factor.parts[0] if divisor else factor
        parts = calls.factors(scope, *tree.parts) if tree.kind == "apply" else [tree]
        if divisor and len(parts) > 1:
            raise FormulaError(AMBIGUOUS_SLASH)
        for part in parts:
            total = (values.divide if divisor else values.multiply)(total, scope(part))
    return total


def _scripts(scope: Scope, base: Node, scripts: Sequence[Node]) -> Value:
    if base == symbol("e") and scripts and scripts[0].kind == "power" and scope.find("e") is math.e:
        value, scripts = functions.builtin("exp", [scope(scripts[0].parts[0])]), scripts[1:]
    elif base.kind == "call" and scripts[:1] == (node("label", "prime"),):
        value, scripts = (
            slope_of_builtin(base.parts[0], scope(base.parts[2][0]), scope),
            scripts[1:],
        )
    else:
        value = scope(base)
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
    parts = [scope(item) for item in written_out(items, scope)]
    if len(items) == 1:
        return parts[0]
    return values.blocks([[part] for part in parts])


def _matrix(scope: Scope, *rows: Sequence[Node]) -> Value:
    cells = [written_out(row, scope) for row in written_out(rows, scope)]
    return values.blocks([[scope(cell) for cell in row] for row in cells])


def _call(scope: Scope, name: str, below: Sequence[Node], arguments: Sequence[Node]) -> Value:
    if callable(scope.find(name)) and name in ("E", "Var", "Cov"):
        return call(Place(name), [scope(argument) for argument in arguments], scope)
    if name in ("E", "Var", "Cov"):
        return moment(name, below, arguments, scope)
    if name == "diag" and len(letters := free_indices((*arguments,), scope)) == 1:  # diag(s_j)
        terms = assignments([symbol(letters[0])], None, arguments[0], scope)
        arguments = [node("value", inner(arguments[0])) for inner, _ in terms]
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
    named = {"F": "fro", "infinity": np.inf, "star": "nuc", "op": 2}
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
            gap = np.where(np.abs(a - b) <= SLACK * np.maximum(abs(a), abs(b)), 0, a - b)
            tests = {"<": gap < 0, ">": gap > 0, r"\le": gap <= 0, r"\ge": gap >= 0}
            holds = bool(np.all(tests.get(relation, gap == 0))) != (relation == r"\ne")
        if not holds:
            return 0
    return 1


def _belongs(value: Value, where: Node, scope: Scope) -> bool:
    base, scripts = unscripted(where)
    if base == symbol("reals"):
        size = scripts[0].parts[0] if scripts else ONE
        sizes = keys_of(size.parts if size.kind == "product" else (size, ONE), scope)
        return np.atleast_2d(value).shape == sizes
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
    found = [scope(value) for value, tests in cases if tests and all(map(scope, tests))]
    found = found or [scope(value) for value, tests in cases if not tests]
    if not found:
        raise DomainError("none of the cases applies")
    if not all(np.allclose(found[0], other, rtol=SLACK) for other in found[1:]):
        raise DomainError("two cases apply, and they disagree")
    return found[0]


def _at(scope: Scope, tree: Node, settings: Sequence[Node]) -> Value:
    if not all(item.parts[1:] == ("=",) and item.parts[0][0].kind == "symbol" for item in settings):
        raise FormulaError("the subscript of an evaluation bar must read symbol = value")
    return scope.given({spelling(s.parts[0][0]): scope(s.parts[0][1]) for s in settings})(tree)


def _inner(scope: Scope, left: Node, right: Node) -> Value:
    a, b = values.alike(scope(left), scope(right), "take the inner product of")
    return np.sum(a * b * 1.0)


def _whole(value: Value, rounding: Callable[[float], int]) -> int:
    if not is_number(value):
        raise ShapeError(f"cannot round {values.describe(value)}")
    return round(value) if abs(value - round(value)) < SLACK else rounding(value)


RULES: dict[str, Callable[..., Value]] = {
    "number": lambda _, text: np.float64(text) if "." in text else int(text),
    "value": lambda _, value: value,
    "all": lambda scope, *trees: [scope(tree) for tree in trees],
    "add": _add,
    "product": _product,
    "apply": lambda scope, *parts: _product(scope, Node("apply", parts)),
    "fraction": lambda scope, a, b: values.divide(scope(a), scope(b)),
    "hadamard": lambda scope, a, b: np.multiply(*values.alike(scope(a), scope(b), "⊙")) * 1.0,
    "scripts": _scripts,
    "brackets": _brackets,
    "matrix": _matrix,
    "root": lambda scope, *p: values.power(scope(p[-1]), 1 / (scope(p[0]) if p[1:] else 2)),
    "binomial": lambda scope, n, k: math.comb(key_of(scope(n)), key_of(scope(k))),
    "absolute": lambda scope, tree: functions.absolute(scope(tree)),
    "norm": _norm,
    "inner": _inner,
    "ceiling": lambda scope, tree: _whole(scope(tree), math.ceil),
    "floor": lambda scope, tree: _whole(scope(tree), math.floor),
    "call": _call,
    "series": _series,
    "optimum": optimum,
    "gradient": calls.gradient,
    "derivative": lambda scope, body, *variables: derivative(body, variables, scope),
    "relation": _relation,
    "cases": _cases,
    "at": _at,
}

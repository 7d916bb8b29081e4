"""Fill in the dots of 1, …, n and x₁² + … + xₙ²."""

from collections.abc import Sequence
from typing import Any

from solutions.site.formulas.errors import FormulaError
from solutions.site.formulas.indices import key_of
from solutions.site.formulas.nodes import Node, node
from solutions.site.formulas.scope import Scope

DOTS = node("dots", "dots")
MAX_FILLED = 1000


def marked(tree: Node) -> Node:
    """A sum or product, wrapped if it has dots, so that the others need not be searched.

    >>> marked(node("product", DOTS)).kind
    'dotted'
    """
    return node("dotted", tree) if any(map(_is_dots, tree.parts)) else tree


def written_out(items: Sequence[Any], scope: Scope) -> list[Any]:
    """The items, with dots replaced by counting from the item before them to the item after.

    An item is a node, a signed term or the row of a matrix.
    """
    if len(items) < 3:
        return list(items)
    at = next((at for at, item in enumerate(items[1:-1], 1) if _is_dots(item)), None)
    if at is None:
        return list(items)
    first, last = items[at - 1], items[at + 1]
    ends = set(_differences(first, last))
    if len(ends) != 1:
        raise FormulaError("the terms on each side of the dots must differ in one index only")
    start, stop = ends.pop()
    span = range(key_of(scope(start)), key_of(scope(stop)) + 1)
    if len(span) > MAX_FILLED:
        raise FormulaError(f"dots may stand for at most {MAX_FILLED} terms")
    filled = [_between(first, last, node("number", str(key))) for key in span]
    return written_out([*items[: at - 1], *filled, *items[at + 2 :]], scope)


def _is_dots(item: Any) -> bool:
    return bool(item.kind == "dots" if isinstance(item, Node) else {*item} <= {DOTS, "+"})


def _forks(a: Any, b: Any) -> bool:
    return bool(isinstance(a, Node) and a.kind == "number" and a != b)


def _differences(a: Any, b: Any) -> list[tuple[Any, Any]]:
    if _forks(a, b):
        return [(a, b)]
    if isinstance(a, tuple) and isinstance(b, tuple) and len(a) == len(b):
        return [pair for x, y in zip(a, b, strict=True) for pair in _differences(x, y)]
    if a != b:
        raise FormulaError("the terms on each side of the dots differ in form")
    return []


def _between(a: Any, b: Any, key: Node) -> Any:
    if _forks(a, b) or not isinstance(a, tuple):
        return key if _forks(a, b) else a
    parts = [_between(x, y, key) for x, y in zip(a, b, strict=True)]
    return Node(*parts) if isinstance(a, Node) else tuple(parts)

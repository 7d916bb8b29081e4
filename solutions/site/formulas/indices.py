"""Indices: entries counted from 1, and the range that an index runs over."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import Any

import numpy as np

from solutions.site.formulas.errors import FormulaError, NoEntryError, OutOfRangeError, ShapeError
from solutions.site.formulas.nodes import Node, names, node, plain_name, spelling, walk
from solutions.site.formulas.scope import Scope
from solutions.site.formulas.values import Value, describe, from_python, is_number, solid, tidy

EVERY = ":"
MAX_TERMS = 10_000


class Probe(int):
    """An index that reports the range of the first thing it is used to index."""

    def __hash__(self) -> int:
        return hash("probe")  # so that it never finds the remembered value for a real index


class _Found(Exception):
    """A probe has met an array."""


def key_of(value: Value) -> Any:
    """A value as a key: whole numbers become integers.

    >>> key_of(2.0)
    2
    """
    if not is_number(value):
        raise ShapeError(f"an index must be a number, not {describe(value)}")
    return int(value) if isinstance(value, float) and value.is_integer() else value


def entry(value: Value, keys: Sequence[Any], name: str = "the value") -> Value:
    """One part of a value: an entry, a member of a family, or a row written as a column.

    >>> entry(np.array([[1.0, 2.0], [3.0, 4.0]]), [2]).tolist()
    [[3.0], [4.0]]
    """
    if not keys:
        return value
    if isinstance(value, np.ndarray) and value.ndim == 2 and all(type(k) is int for k in keys):
        rows, columns = value.shape  # the commonest case, quickly
        if len(keys) == 2 and 0 < keys[0] <= rows and 0 < keys[1] <= columns:
            return value[keys[0] - 1, keys[1] - 1]
        if len(keys) == 1 and 0 < keys[0] <= rows > 1:
            return tidy(value[keys[0] - 1])
    if isinstance(value, dict):
        return entry(from_python(value[_within(keys[0], list(value), name)]), keys[1:], name)
    if isinstance(value, (list, tuple)) or getattr(value, "ndim", 0) > 2:
        at = _within(keys[0], range(1, len(value) + 1), name)
        return entry(from_python(value[at - 1]), keys[1:], name)
    if is_number(solid(value)) or len(keys) > 2:
        raise ShapeError(f"{name} is {describe(value)}, and cannot take {len(keys)} indices")
    array = solid(value)
    array = array.ravel() if len(keys) == 1 and 1 in array.shape else array
    at = [
        slice(None) if key is EVERY else _within(key, range(1, size + 1), name, NoEntryError) - 1
        for key, size in zip(keys, array.shape, strict=False)
    ]
    return tidy(array[tuple(at)])


def stack(parts: list[Value]) -> Value:
    """The vector of these numbers, or the matrix with these vectors as its rows.

    >>> stack([np.ones((3, 1)), np.ones((3, 1))]).shape
    (2, 3)
    """
    array = np.array([solid(part) for part in parts], dtype=float)
    return tidy(array[:, :, 0] if array.shape[2:] == (1,) else array)


def extent(letter: str, tree: Node, scope: Scope, default: range | None = None) -> Sequence[Any]:
    """The values of an index: the range it is bound to, or that of the first thing it indexes."""
    bound = scope.table.get(letter)
    if isinstance(bound, range):
        return bound
    tag, used = tree.identity
    shapes = [(name, getattr(value, "shape", ())) for name, value in scope.arguments.items()]
    key = letter, tag, *map(scope.indices.get, used), *shapes
    if key not in scope.shared.memory:
        held = {n: int(at) if isinstance(at, Probe) else at for n, at in scope.indices.items()}
        scope.shared.memory[key] = _probe(letter, tree, scope.noisy(None).indexed(held))
    if scope.shared.memory[key]:
        return list(scope.shared.memory[key])
    if default is None:
        raise FormulaError(
            f"cannot tell the range of `{letter}`; write limits, or bind {letter} = range(1, n + 1)"
        )
    return default


def free_indices(tree: tuple[Any, ...], scope: Scope) -> list[str]:
    """The letters that a tree uses as indices without giving them a value, layers first."""
    found = dict(_letters(tree, scope, frozenset(), False))
    return sorted(found, key=lambda letter: len(found) > 1 and letter not in layers(tree))


def layers(tree: tuple[Any, ...]) -> frozenset[str]:
    """The letters in the tree's upper indices, such as the l of W^{(l)}.

    >>> layers(node("number", "2"))
    frozenset()
    """
    return names(tuple(found.parts[1] for found in walk(tree) if found.kind == "symbol"))


def assignments(
    below: Sequence[Node], above: Node | None, body: Node, scope: Scope
) -> Iterator[tuple[Scope, tuple[Any, ...]]]:
    """A scope for each term of a sum with these limits, and the values of its indices."""
    letters = counters(below, scope)
    conditions = [item for item in below if item.kind == "relation"]
    spans: dict[str, Sequence[Any]] = {}
    first = conditions[0].parts if conditions else ()
    if first[1:] == ("=",) and above is not None and plain_name(first[0][0]) in letters:
        start, stop = key_of(scope(first[0][1])), key_of(scope(above))
        spans = dict.fromkeys(letters, range(start, stop + 1))
        del conditions[0]
    elif above is not None:
        spans = dict.fromkeys(letters, range(1, key_of(scope(above)) + 1))
    elif first[1:] == (r"\in",) and plain_name(first[0][0]) in letters:
        spans = {plain_name(first[0][0]): members(first[0][1], scope)}
        del conditions[0]
    for letter in letters:
        if letter not in spans:
            hidden = scope.counting(dict.fromkeys(letters, 1))
            spans[letter] = extent(letter, node("all", body, *conditions), hidden)
    if math.prod(map(len, spans.values())) > MAX_TERMS:
        raise FormulaError(f"a sum or product may have at most {MAX_TERMS} terms")
    for values in product(*map(spans.__getitem__, letters)):
        inner = scope.counting(dict(zip(letters, values, strict=True)))
        if all(map(inner, conditions)):
            yield inner, values


def members(tree: Node, scope: Scope) -> list[Any]:
    """The numbers in a set, which is written out or bound to a list."""
    return [key_of(value) for value in np.ravel(solid(scope(tree))).tolist()]


def counters(below: Sequence[Node], scope: Scope) -> list[str]:
    """The letters that a subscript such as `i, j`, `i = 1`, `j ≠ i` or `i : y_i = k` runs over."""
    letters = [plain_name(item) for item in below if item.kind == "symbol"]
    letters += [plain_name(f) for item in below if item.kind == "product" for f in item.parts]
    for item in below:
        if item.kind == "relation":
            sides = [plain_name(side) for side in item.parts[0] if side.kind == "symbol"]
            if item.parts[1:] == ("<",):
                letters += [side for side in sides[1:] if side and scope.is_free(side)]
            if sides and sides[0] and (item.parts[1] == "=" or not letters or item.parts[1] == "<"):
                letters.append(sides[0])
    if not letters or not all(letters):
        raise FormulaError("cannot tell which index this subscript runs over")
    return list(dict.fromkeys(letters))


def _probe(letter: str, tree: Node, scope: Scope) -> Sequence[Any]:
    """The range of the first thing that the letter indexes, or nothing."""
    for part in (tree, *_indexed(tree)):
        if letter in names(part):
            others = dict.fromkeys(free_indices(part, scope), 1)
            try:
                with suppress(FormulaError, ArithmeticError):
                    scope.counting({**others, letter: Probe(1)})(part)
            except _Found as found:
                return list(found.args[0])
    return ()


def _within(
    key: Any, span: Sequence[Any], name: str, error: type[FormulaError] = OutOfRangeError
) -> Any:
    if isinstance(key, Probe):
        raise _Found(span)
    if key not in span:
        raise error(f"{name} has no index {key}; it runs from {span[0]} to {span[-1]}")
    return key


def _indexed(tree: Node) -> list[Node]:
    return [found for found in walk(tree) if found.kind == "symbol" and any(found.parts[1:])]


def _letters(
    tree: tuple[Any, ...], scope: Scope, taken: frozenset[str], is_key: bool
) -> Iterator[tuple[str, None]]:
    if not isinstance(tree, Node):
        for part in tree:
            if part and isinstance(part, tuple):
                yield from _letters(part, scope, taken, is_key)
    elif tree.kind == "symbol":
        name, upper, lower = tree.parts
        ranged = isinstance(scope.table.get(name), range)
        is_index = (is_key or ranged) and plain_name(tree) and name not in ("every", *taken)
        if is_index and scope.is_free(name):
            yield name, None
        is_size = name in ("I", "ones", "zeros")
        is_label = lower and spelling(tree) != name and scope.has(spelling(tree))
        yield from _letters(upper if is_label or is_size else upper + lower, scope, taken, True)
    elif tree.kind in ("series", "optimum"):
        with suppress(FormulaError):
            taken |= set(counters(tree.parts[1], scope))
        yield from _letters(tree.parts, scope, taken, False)
    else:
        yield from _letters(tree.parts, scope, taken, is_key or tree.kind == "entry")

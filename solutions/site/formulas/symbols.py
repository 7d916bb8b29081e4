"""Find the value of a symbol, with its indices and arguments."""

import inspect
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from solutions.site.formulas.draws import Random
from solutions.site.formulas.errors import FormulaError, OutOfRangeError, ShapeError
from solutions.site.formulas.indices import EVERY, Probe, entry, extent, key_of, stack
from solutions.site.formulas.nodes import Node, names, plain_name, spelling, symbol
from solutions.site.formulas.scope import Clause, Definition, Place, Scope
from solutions.site.formulas.values import (
    Unsized,
    Value,
    blocks,
    from_python,
    is_column,
    is_number,
    to_python,
)

STANDARD = {"I", "ones", "zeros", "delta", "const", "constant"}


class NeedsOutcome(Exception):
    """An expectation has met a random variable that it is not yet summing over."""


def locate(tree: Node, scope: Scope) -> Place | None:
    """Where a symbol's value is kept, or None if nothing is bound there."""
    name, upper, lower = tree.parts
    if not (upper or lower):
        return (
            Place(name)
            if scope.has(name)
            else Place(f"{name}_sub")
            if scope.has(f"{name}_sub")
            else None
        )
    tag, used = tree.identity
    key = tag, *map(scope.indices.get, used), *scope.arguments
    if isinstance(known := scope.shared.memory.get(key), Place):
        return known
    place = _search(name, upper, lower, scope)
    if all(letter in scope.indices or not scope.has(letter) for letter in names(upper + lower)):
        scope.shared.memory[key] = place  # its keys are indices and labels, the same in every world
    return place


def _search(name: str, upper: Sequence[Node], lower: Sequence[Node], scope: Scope) -> Place | None:
    keys = keys_of(upper, scope)
    if keys and scope.has(f"{name}{keys[0]}") and not isinstance(keys[0], Probe):
        name, keys = f"{name}{keys[0]}", ()
    suffix = "_sup" if keys else "_sub"
    homes = [name + suffix, name, name[0].upper() + name[1:]]
    home = next((n for n in homes if scope.has(n)), None)
    labels = list(map(plain_name, lower))
    is_counted = home is not None and any(label in scope.indices for label in labels)
    labelled = f"{name}_{''.join(labels)}"
    if lower and all(labels) and not (keys or is_counted) and scope.has(labelled):
        return Place(labelled)
    if home is None and not any(n.startswith(f"{name}_") for n in scope.table):
        return None
    below = keys_of(lower, scope, split_digits=name[0].isupper())
    is_numbered = below and not keys and not (home and isinstance(below[0], Probe))
    if is_numbered and scope.has(f"{name}_{below[0]}"):
        return Place(f"{name}_{below[0]}", below[1:])
    return Place(home, keys + below) if home else None


def keys_of(trees: Sequence[Node], scope: Scope, split_digits: bool = False) -> tuple[Any, ...]:
    """The values of indices; A_{12} may be entry (1, 2)."""
    text = plain_name(trees[0]) if len(trees) == 1 else ""
    if split_digits and len(text) == 2 and text.isdigit() and "0" not in text:
        return int(text[0]), int(text[1])
    return tuple(EVERY if tree == symbol("every") else key_of(scope(tree)) for tree in trees)


def value_of(scope: Scope, tree: Node) -> Value:
    """The value of a symbol. A function without brackets takes the symbols that it names."""
    if tree.parts[0] in STANDARD and (standard := _standard(tree, scope)) is not None:
        return standard
    place = locate(tree, scope)
    if place is None:
        raise unknown(tree)
    return read(place, scope)


def unknown(tree: Node) -> FormulaError:
    """The error for a symbol that is not bound."""
    choices = " or ".join(f"`{name}`" for name in dict.fromkeys([spelling(tree), tree.parts[0]]))
    return FormulaError(f"unknown symbol: bind {choices} in a symbols block, or define it")


def read(place: Place, scope: Scope) -> Value:
    """The value at a place, with the nudges that reach it."""
    value = _fetch(place, scope)
    for (name, keys), step in scope.nudges:
        common = min(len(keys), len(place.keys))
        if name == place.name and keys[:common] == place.keys[:common]:
            value = _add_at(value, keys[common:], entry(step, place.keys[common:]))
            scope.shared.touches += 1
    return value


def parameters(place: Place | None, scope: Scope) -> tuple[str, ...]:
    """The names of the arguments that the function at a place still needs; () for a value."""
    found = scope.table.get(place.name) if place else None
    if isinstance(found, Definition):
        return found[0].parameters
    return _signature(found)[len(place.keys) :] if place and callable(found) else ()


def call(place: Place, arguments: list[Value], scope: Scope) -> Value:
    """A function's value. f(a, b) and f(v) are the same when v = (a, b)."""
    wanted = parameters(place, scope)
    found = scope.table.get(place.name)
    if len(arguments) == 1 < len(wanted) and np.shape(arguments[0]) == (len(wanted), 1):
        arguments = list(arguments[0][:, 0])
    elif len(wanted) == 1 < len(arguments) and all(map(is_number, arguments)):
        packs = not (callable(found) and _accepts(found, len(place.keys) + len(arguments)))
        arguments = [blocks([[argument] for argument in arguments])] if packs else arguments
    if callable(found):
        return _run(place.name, found, [*place.keys, *arguments])
    if len(arguments) != len(wanted):
        raise ShapeError(f"`{place.name}` takes {len(wanted)} arguments, not {len(arguments)}")
    try:
        return _expand(place, scope.given(dict(zip(wanted, arguments, strict=True))))
    except ShapeError as error:
        if len(arguments) > 1 or not is_column(arguments[0]):
            raise
        try:  # a function of a number acts on each entry of a vector
            return blocks([[call(place, [number], scope)] for number in arguments[0][:, 0]])
        except FormulaError:
            raise error from None


def _standard(tree: Node, scope: Scope) -> Value:
    """I, 𝟏, 0 with a size, Kronecker's delta and "const"; None if the page means its own."""
    name, upper, lower = tree.parts
    if name == "delta":
        if upper or len(lower) != 2:
            return None
        first, second = keys_of(lower, scope)
        return int(first == second)
    if upper or scope.has(name) or scope.has(f"{name}_sub") or scope.has(spelling(tree)):
        return None
    if name.startswith("const"):
        return 0
    rows = scope.table.get("n")
    scope.shared.touches += "n" in scope.arguments
    default = rows if name == "ones" and isinstance(rows, int) else None
    unsized = Unsized("identity" if name == "I" else "column", int(name != "zeros"), default)
    return unsized.sized(*keys_of(lower, scope)) if lower else unsized


def _fetch(place: Place, scope: Scope) -> Value:
    name, keys = place
    found = scope.table.get(name)
    if isinstance(found, Definition):
        return _expand(place, scope)
    if callable(found):
        arity = len(_signature(found))
        named = [scope.indexed({})(symbol(parameter)) for parameter in parameters(place, scope)]
        return entry(_run(name, found, [*keys[:arity], *named]), keys[arity:])
    if isinstance(found, range):
        raise FormulaError(f"the index `{name}` has no value here")
    is_changed = name in scope.arguments or isinstance(found, Random)
    scope.shared.touches += is_changed
    if isinstance(found, Random):
        if scope.averaging and name not in scope.outcomes:
            raise NeedsOutcome(name)
        found = scope.outcomes.get(name, found.usual)
    if name not in scope.arguments:
        memory, key = scope.shared.memory, (name, id(found))  # the draw keeps `found` alive
        try:
            found = memory[key] if key in memory else memory.setdefault(key, from_python(found))
        except FormulaError as error:
            raise type(error)(f"`{name}`: {error}") from None
    return entry(scope.jittered(found), keys, name) if keys else found


def _expand(place: Place, scope: Scope) -> Value:
    """Evaluate the first clause of a definition that fits the keys."""
    name, keys = place
    for clause in scope.table[name]:
        indices = _match(clause, keys)
        if indices is None:
            continue
        inner = scope.indexed(indices)
        inner.optimum = None
        if len(keys) >= len(clause.keys):
            return entry(inner(clause.body), keys[len(clause.keys) :], name)
        letter = clause.keys[len(keys)][0]
        if letter is not None:
            others = {other: 1 for other, _ in clause.keys[len(keys) :] if other}
            span = extent(letter, clause.body, inner.counting(others))
            return stack([_expand(Place(name, (*keys, key)), scope) for key in span])
    raise OutOfRangeError(f"`{name.removesuffix('_sub').removesuffix('_sup')}` has no {keys}")


def _match(clause: Clause, keys: tuple[Any, ...]) -> dict[str, Any] | None:
    indices: dict[str, Any] = {}
    for (letter, offset), key in zip(clause.keys, keys, strict=False):
        if letter is None:
            fits = key == offset and not isinstance(key, Probe)
        else:
            at = key - offset if offset else key
            fits = at >= 0 and indices.setdefault(letter, at) == at
        if not fits:
            return None
    return indices


def _add_at(value: Value, keys: tuple[Any, ...], step: Value) -> Value:
    if not keys:
        return value + step
    if isinstance(value, np.ndarray) and value.ndim == 2:
        changed = value.copy()
        part = changed.reshape(-1) if len(keys) == 1 and 1 in value.shape else changed
        part[tuple(slice(None) if key is EVERY else key - 1 for key in keys)] += to_python(step)
        return changed
    family: Any = dict(value) if isinstance(value, dict) else list(value)
    at = keys[0] if isinstance(value, dict) else keys[0] - 1
    family[at] = to_python(_add_at(from_python(family[at]), keys[1:], step))
    return family


@lru_cache(maxsize=1024)
def _signature(function: Callable[..., Any]) -> tuple[str, ...]:
    if isinstance(function, np.ufunc):
        return ("x", "y")[: function.nin]
    found = inspect.signature(function).parameters.values()
    return tuple(p.name for p in found if p.default is p.empty and p.kind < p.KEYWORD_ONLY)


def _accepts(function: Callable[..., Any], count: int) -> bool:
    return not isinstance(function, np.ufunc) and count <= len(
        inspect.signature(function).parameters
    )


def _run(name: str, function: Callable[..., Any], arguments: list[Value]) -> Value:
    """Call a page's Python function, with I sized to fit the first array among the arguments."""
    size = next((len(a) for a in arguments if isinstance(a, np.ndarray)), 1)
    plain = [to_python(a.sized(size) if isinstance(a, Unsized) else a) for a in arguments]
    try:
        with np.errstate(under="ignore"):
            return from_python(function(*plain))
    except (IndexError, KeyError) as error:
        raise OutOfRangeError(f"`{name}` raised {error!r}") from error
    except (TypeError, NameError, AttributeError) as error:
        raise FormulaError(f"`{name}` raised {error!r}") from error

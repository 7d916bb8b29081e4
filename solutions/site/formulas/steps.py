"""Test one step of a chain, for every value of its free indices."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from solutions.site.formulas import values
from solutions.site.formulas.calculus import variable
from solutions.site.formulas.compare import ORDERS, is_rounded, require, require_digits, show
from solutions.site.formulas.errors import (
    FalseStepError,
    FormulaError,
    NoEntryError,
    OutOfRangeError,
)
from solutions.site.formulas.indices import MAX_TERMS, extent, free_indices, members
from solutions.site.formulas.nodes import Node, names, node, plain_name, symbol, walk
from solutions.site.formulas.optima import is_discrete
from solutions.site.formulas.scope import Scope
from solutions.site.formulas.symbols import read
from solutions.site.formulas.values import Value, is_number, solid

ITERATES = range(1, 5)  # for an index that nothing limits, such as the k of w_k


@dataclass(frozen=True)
class Step:
    """One relation of a chain, with what it needs to know of the rest."""

    left: Node
    relation: str
    right: Node
    chain: tuple[Node, ...]
    varying: tuple[Node, ...]
    text: str
    line: int


def instances(
    trees: tuple[Node, ...], context: tuple[Node, ...], conditions: Sequence[Node], scope: Scope
) -> Iterator[Scope]:
    """A scope for each value of the free indices in `trees` that meets the conditions."""
    spans = {
        plain_name(c.parts[0][0]): c.parts[0][1]
        for c in conditions
        if c.parts[1:] == (r"\in",) and c.parts[0][1].parts[0] == "{}" and plain_name(c.parts[0][0])
    }
    used = names((*trees, *conditions))
    letters = [x for x in dict.fromkeys([*spans, *free_indices(context, scope)]) if x in used]
    whole = node("all", *trees, *context)

    def fill(rest: list[str], inner: Scope) -> Iterator[Scope]:
        if not rest:
            if all(inner(condition) for condition in conditions):
                yield inner
            return
        letter = rest[0]
        span = members(spans[letter], inner) if letter in spans else None
        for key in span or extent(letter, whole, inner, ITERATES):
            yield from fill(rest[1:], inner.counting({letter: key}))

    for count, instance in enumerate(fill(letters, scope)):
        if count == MAX_TERMS:
            raise FormulaError(f"the free indices may take at most {MAX_TERMS} values")
        yield instance


def over_instances(
    test: Callable[[Scope], None],
    trees: tuple[Node, ...],
    context: tuple[Node, ...],
    conditions: Sequence[Node],
    scopes: Sequence[Scope],
) -> None:
    """Run a test on each instance of each draw; an index such as k + 1 may run off the end."""
    symbols = [found.parts for found in walk(trees) if found.kind == "symbol"]
    shifted = any(key.kind == "add" for _, _, lower in symbols for key in lower)
    layered = any(upper for _, upper, _ in symbols)
    problem = FormulaError("its conditions hold on no draw, so nothing was tested")
    tested = False
    for scope in scopes:
        for instance in instances(trees, context, conditions, scope):
            try:
                test(instance)
                tested = True
            except FormulaError as error:
                may_end = shifted or (layered and not isinstance(error, NoEntryError))
                if isinstance(error, OutOfRangeError) and may_end and instance.indices:
                    problem = error
                    continue
                where = "".join(f", {letter} = {at}" for letter, at in instance.indices.items())
                raise type(error)(f"{error} (draw {scope.draw.number + 1}{where})") from None
    if not tested:
        raise problem


def require_step(step: Step, scope: Scope) -> None:
    """Raise FalseStepError unless the step holds in this scope."""
    left, relation, right = step.left, step.relation, step.right
    if is_argument(left, scope) or is_argument(right, scope):
        stated = [side for side in (left, right, *step.chain) if not is_argument(side, scope)]
        scope = scope.changed(optimum=scope(stated[0]) if stated else None)
        relation = "=" if relation == r"\in" else relation
    if relation == r"\approx":
        if not (is_rounded(left) or is_rounded(right)):
            raise FormulaError("≈ means correct to the digits shown, so one side must be a number")
        exact, written = (left, right) if is_rounded(right) else (right, left)
        require_digits(scope(exact), written, scope)
    elif relation == r"\in":
        if not scope(node("relation", (left, right), relation)):
            raise FalseStepError(f"the left side is {show(solid(scope(left)))}")
    elif relation == r"\perp":
        require("=", lambda s: (values.multiply(values.transpose(s(left)), s(right)), 0), scope)
    elif relation == r"\parallel" or (relation == r"\propto" and not is_number(scope(left))):
        require("=", lambda s: _directions(s(left), s(right)), scope)
    elif relation == r"\propto" or (
        relation == "=" and names((left, right)) & {"const", "constant"}
    ):
        _require_up_to_constant(step, scope)
    elif relation in ("=", r"\ne", *ORDERS):
        require(relation, lambda s: (s(left), s(right)), scope)
    else:
        raise FormulaError(f"cannot test `{relation}`; mark it <!-- unchecked: reason -->")


def is_argument(tree: Node, scope: Scope) -> bool:
    """Whether the tree is an arg min or arg max over a real variable."""
    is_arg = tree.kind == "optimum" and tree.parts[0].startswith("arg")
    return is_arg and not is_discrete(tree.parts[1], tree.parts[2], scope)


def shaken(varying: Sequence[Node], scope: Scope, seed: int, spread: float) -> Scope:
    """A scope with each entry of the varying symbols scaled at random, by up to e^spread."""
    rng = np.random.default_rng([scope.draw.number, seed])
    for tree in varying:
        place = variable(tree, scope)
        value = solid(read(place, scope.changed(noise=None)))
        change = np.expm1(spread * rng.uniform(-1, 1, np.shape(value)))
        scope = scope.nudged(place, values.tidy(np.where(value == 0, 1.0, value) * change))
    return scope


def _require_up_to_constant(step: Step, scope: Scope) -> None:
    """The difference of the sides, or for ∝ their ratio, must not depend on the variables."""
    varying = step.varying or _subject(step.chain[0])
    ratio = step.relation == r"\propto"

    def changes(seed: int, inner: Scope) -> tuple[Value, Value]:
        moved = shaken(varying, inner, seed, 0.25)
        left, right = (
            values.divide(moved(side), inner(side))
            if ratio
            else values.add(moved(side), values.multiply(-1, inner(side)))
            for side in (step.left, step.right)
        )
        return left, right

    if ratio and np.sign(scope(step.left)) != np.sign(scope(step.right)):
        raise FalseStepError("the two sides have opposite signs")
    if all(np.all(change == ratio) for change in changes(0, scope)):
        raise FormulaError("neither side depends on the symbols that vary")
    try:
        for seed in range(2):
            require("=", partial(changes, seed), scope)
    except FalseStepError as error:
        raise FalseStepError(f"the sides change differently; in that change, {error}") from None


def _subject(tree: Node) -> tuple[Node, ...]:
    """The w of a chain that starts with f(w) or log p(w | y)."""
    for found in walk(tree):
        if found.kind == "apply":
            _, items, before_bar = found.parts[2].parts
            if all(item.kind == "symbol" for item in items[:before_bar]):
                return tuple(items[:before_bar])
    raise FormulaError("say what the constant does not depend on, as in <!-- vary: w -->")


def _directions(a: Value, b: Value) -> tuple[Value, Value]:
    a, b = values.alike(a, b, "compare")
    return a / np.linalg.norm(a), b / np.linalg.norm(b) * (-1 if np.sum(a * b) < 0 else 1)


def variables(listed: str) -> tuple[Node, ...]:
    """The symbols named in a `vary:` marker.

    >>> len(variables("w, lam"))
    2
    """
    return tuple(symbol(name) for name in listed.replace(",", " ").split())

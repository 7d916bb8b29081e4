"""Test one step of a chain, for every value of its free indices."""

from collections.abc import Iterator, Sequence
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
from solutions.site.formulas.indices import MAX_TERMS, extent, free_indices, layers, members
from solutions.site.formulas.nodes import Node, names, node, plain_name, symbol, walk
from solutions.site.formulas.optima import is_discrete
from solutions.site.formulas.scope import Scope, fingerprint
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


def require_everywhere(step: Step, conditions: Sequence[Node], scopes: Sequence[Scope]) -> None:
    """Test a step on each instance of each draw, and see that each of its cases applies on one."""
    trees = step.left, step.right
    whole = node("all", *trees, *step.chain, *conditions)
    spans = {
        plain_name(c.parts[0][0]): c.parts[0][1]
        for c in conditions
        if c.parts[1:] == (r"\in",) and c.parts[0][1].parts[0] == "{}" and plain_name(c.parts[0][0])
    }
    free, used = free_indices((*step.chain, *conditions), scopes[0]), names((*trees, *conditions))
    letters = [letter for letter in dict.fromkeys([*spans, *free]) if letter in used]

    def instances(rest: list[str], scope: Scope) -> Iterator[Scope]:
        if rest:
            letter = rest[0]
            span = members(spans[letter], scope) if letter in spans else None
            for key in span or extent(letter, whole, scope, ITERATES):
                yield from instances(rest[1:], scope.counting({letter: key}))
        elif all(map(scope, conditions)):
            yield scope

    counts = [_require_on_draw(step, instances(letters, scope)) for scope in scopes]
    if not any(counts):
        raise FormulaError("its conditions hold on no draw, so nothing was tested")
    for cases in (found.parts for found in walk(trees) if found.kind == "cases"):
        for number, case in enumerate(cases, start=1):
            if not any((cases, case) in scope.shared.reached for scope in scopes):
                raise FormulaError(
                    f"case {number} applies on no draw, so it was not tested; "
                    "bind a value for each case, as in z = each(-2, 0.5, 2)"
                )


def _require_on_draw(step: Step, instances: Iterator[Scope]) -> int:
    """Test the instances of one draw, and count them."""
    tested: list[Scope] = []
    missing: list[tuple[Scope, FormulaError]] = []
    for count, instance in enumerate(instances):
        if count == MAX_TERMS:
            raise FormulaError(f"the free indices may take at most {MAX_TERMS} values")
        try:
            require_step(step, instance)
            tested.append(instance)
        except OutOfRangeError as error:
            missing.append((instance, error))
        except FormulaError as error:
            raise _located(error, instance) from None
    for instance, problem in missing:
        if not _is_off_the_end(step, instance, problem, tested):
            raise _located(problem, instance)
    return len(tested)


def _is_off_the_end(step: Step, instance: Scope, error: FormulaError, tested: list[Scope]) -> bool:
    """Whether a layer, or the k of k + 1, is just past the values for which the step was tested."""
    trees = step.left, step.right
    keys = [key for f in walk(trees) if f.kind == "symbol" for key in f.parts[1] + f.parts[2]]
    reach = dict.fromkeys(() if isinstance(error, NoEntryError) else layers(trees), 1)
    for key in (key for key in keys if key.kind == "add"):
        shift = sum(int(term.parts[0]) for _, term in key.parts if plain_name(term).isdigit())
        reach |= {letter: max(shift, reach.get(letter, 0)) for letter in names(key)}
    for letter, at in instance.indices.items():
        done = [scope.indices[letter] for scope in tested]
        if done and 0 < max(min(done) - at, at - max(done)) <= reach.get(letter, 0):
            return True
    return False


def _located(error: FormulaError, instance: Scope) -> FormulaError:
    where = "".join(f", {letter} = {at}" for letter, at in instance.indices.items())
    return type(error)(f"{error} (draw {instance.draw.number + 1}{where})")


def require_step(step: Step, scope: Scope) -> None:
    """Raise FalseStepError unless the step holds in this scope."""
    left, relation, right = step.left, step.relation, step.right
    if is_argument(left, scope) or is_argument(right, scope):
        stated = [side for side in (left, right, *step.chain) if not is_argument(side, scope)]
        claimed = scope(stated[0]) if stated else None
        scope = scope.after(("optimum", fingerprint(claimed)))
        scope.optimum = claimed
        relation = "=" if relation == r"\in" else relation
    if relation == r"\approx":
        if not (is_rounded(left) or is_rounded(right)):
            raise FormulaError("≈ means correct to the digits shown, so one side must be a number")
        exact, written = (left, right) if is_rounded(right) else (right, left)
        require_digits(scope(exact), written, scope)
    elif relation == r"\in":
        if not scope(node("relation", (left, right), relation)):
            raise FalseStepError(f"the left side is {show(solid(scope(left)))}")
    elif relation == r"\propto" and not is_number(scope(left)):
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


def _shaken(varying: Sequence[Node], scope: Scope, seed: int) -> Scope:
    """A scope with each entry of the varying symbols scaled at random, by up to about a quarter."""
    rng = np.random.default_rng([scope.draw.number, seed])
    for tree in varying:
        place = variable(tree, scope)
        value = solid(read(place, scope.noisy(None)))
        change = np.expm1(0.25 * rng.uniform(-1, 1, np.shape(value)))
        scope = scope.nudged(place, values.tidy(np.where(value == 0, 1.0, value) * change))
    return scope


def _require_up_to_constant(step: Step, scope: Scope) -> None:
    """The difference of the sides, or for ∝ their ratio, must not depend on the variables."""
    varying = step.varying or _subject(step.chain[0])
    ratio = step.relation == r"\propto"

    def changes(seed: int, inner: Scope) -> tuple[Value, Value]:
        moved = _shaken(varying, inner, seed)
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

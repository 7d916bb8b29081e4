"""max, min, arg max and arg min: exact over an index, tested by search over a real variable."""

from collections.abc import Iterator, Sequence

import numpy as np

from solutions.site.formulas.compare import show
from solutions.site.formulas.errors import DomainError, FalseStepError, FormulaError, ShapeError
from solutions.site.formulas.indices import assignments, counters, free_indices
from solutions.site.formulas.nodes import Node, base_of_square, spelling
from solutions.site.formulas.scope import Scope
from solutions.site.formulas.values import Value, describe, is_number, largest, solid, tidy

DISTANCES = (1e-6, 1e-4, 1e-2, 0.1, 0.5, 2.0, 8.0)


def optimum(scope: Scope, name: str, below: Sequence[Node], body: Node) -> Value:
    """The best value of `body`, or with "arg" the place where it is reached."""
    sign = -1 if name.endswith("max") else 1
    if is_discrete(below, body, scope):
        table = [(_number(s(body)), at) for s, at in assignments(below, None, body, scope)]
        value, at = min(table, key=lambda row: sign * row[0])
        return (at[0] if len(at) == 1 else tidy(np.array(at))) if name[:3] == "arg" else value
    if name[:3] != "arg" or scope.optimum is None:
        raise FormulaError("over a real variable, only point = arg min or arg max can be tested")
    if not all(base_of_square(item) or item.kind == "symbol" for item in below):
        raise FormulaError("an optimum under a constraint cannot be tested")
    if scope.noise is None:
        _confirm(below, body, sign, scope)
    return scope.optimum


def is_discrete(below: Sequence[Node], body: Node, scope: Scope) -> bool:
    """Whether the subscript names an index rather than a real variable."""
    if any(item.kind == "relation" and item.parts[1:] == (r"\in",) for item in below):
        return True
    try:
        letters = counters(below, scope)
    except FormulaError:
        return False
    free = free_indices(body, scope.indexed({}))
    return all(letter in free or isinstance(scope.table.get(letter), range) for letter in letters)


def _number(value: Value) -> Value:
    if not is_number(value):
        raise ShapeError(f"an objective must be a number, not {describe(value)}")
    return value


def _confirm(variables: Sequence[Node], body: Node, sign: int, scope: Scope) -> None:
    """Raise unless no trial point beats the claimed one, which stacks all the variables."""
    claimed = solid(scope.optimum)
    cuts = np.cumsum([np.size(scope(tree)) for tree in variables[:-1]], dtype=int).tolist()
    roots = list(map(base_of_square, variables))
    names = [spelling(root or tree) for root, tree in zip(roots, variables, strict=True)]

    def objective(point: Value) -> Value:
        parts = map(tidy, np.split(np.ravel(point), cuts)) if cuts else [point]
        values = [np.sqrt(part) if root else part for root, part in zip(roots, parts, strict=True)]
        there = scope.given(dict(zip(names, values, strict=True)))
        there.optimum = None
        return _number(there(body))

    best, rises = objective(claimed), []
    for point in _trials(claimed, scope.draw.number):
        try:
            value = objective(point)
        except (DomainError, ArithmeticError, ValueError):  # outside the objective's domain
            continue
        rises.append((sign * (value - best), value, point))
    if len(rises) < 4 or max(abs(rise) for rise, _, _ in rises) <= 1e-12 * abs(best):
        raise FormulaError("the objective does not change nearby; define it from the variable")
    rise, value, point = min(rises, key=lambda row: row[0])
    if rise < -1e-13 * abs(best) - 1e-12 * np.median([abs(row[0]) for row in rises]):
        raise FalseStepError(
            f"the objective is {best:.12g} at the claimed optimum {show(claimed)}, "
            f"but {value:.12g} at {show(point)}"
        )


def _trials(centre: Value, seed: int) -> Iterator[Value]:
    rng, size = np.random.default_rng(seed), largest(centre) or 1.0
    for distance in DISTANCES:
        axes = rng.permutation(np.eye(np.size(centre)))[:6]
        for direction in (*axes, *rng.normal(size=(2, np.size(centre)))):
            step = tidy(distance * size * direction.reshape(np.shape(centre)))
            yield from (centre + step, centre - step)

"""max, min, arg max and arg min: exact over an index, tested by search over a real variable."""

from collections.abc import Iterator, Sequence

import numpy as np

from solutions.site.formulas.errors import DomainError, FalseStepError, FormulaError, ShapeError
from solutions.site.formulas.indices import assignments, counters, free_indices
from solutions.site.formulas.nodes import Node, base_of_square, names, spelling, symbol, walk
from solutions.site.formulas.scope import Place, Scope
from solutions.site.formulas.symbols import call
from solutions.site.formulas.values import Value, blocks, describe, is_number, solid, tidy

DISTANCES = (1e-6, 1e-4, 1e-2, 0.1, 0.5, 2.0, 8.0)


def optimum(scope: Scope, name: str, below: Sequence[Node], body: Node) -> Value:
    """The best value of `body`, or with "arg" the place where it is reached."""
    sign = -1 if name.endswith("max") else 1
    if is_discrete(below, body, scope):
        table = [(_number(s(body)), at) for s, at in assignments(below, None, body, scope)]
        value, at = min(table, key=lambda row: sign * row[0])
        return (at[0] if len(at) == 1 else tidy(np.array(at))) if name[:3] == "arg" else value
    variables = _variables(below)
    claimed = scope.optimum if name[:3] == "arg" else None
    shapes = variables if claimed is not None else [symbol(f"best_{_name(v)}") for v in variables]
    if claimed is None:
        claimed = blocks([[scope(best)] for best in shapes])
    problem = _Problem(variables, shapes, [c for c in below if c.kind == "relation"], body, scope)
    if scope.noise is None:
        problem.confirm(solid(claimed), sign)
    return claimed if name[:3] == "arg" else problem.at(claimed)(body)


def is_discrete(below: Sequence[Node], body: Node, scope: Scope) -> bool:
    """Whether the subscript names an index rather than a real variable."""
    if any(
        c.kind == "relation" and c.parts[1:] == (r"\in",) and "reals" not in names(c) for c in below
    ):
        return all(
            c.parts[0][1].parts[0] not in ("[]", "()") for c in below if c.kind == "relation"
        )
    try:
        letters = counters(below, scope)
    except FormulaError:
        return False
    free = free_indices(body, scope.changed(indices={}))
    return all(letter in free or isinstance(scope.find(letter), range) for letter in letters)


def _variables(below: Sequence[Node]) -> list[Node]:
    listed = [item for item in below if item.kind != "relation"]
    if not listed:
        sides = below[0].parts[0]
        side = next(side for side in sides if names(side))
        first = next(found for found in walk(side) if found.kind == "symbol")
        listed = [side if base_of_square(side) else first]
    if not all(base_of_square(item) or item.kind == "symbol" for item in listed):
        raise FormulaError("cannot tell which variable this optimum is over")
    return listed


def _name(variable: Node) -> str:
    return spelling(base_of_square(variable) or variable)


def _number(value: Value) -> Value:
    if not is_number(value):
        raise ShapeError(f"an objective must be a number, not {describe(value)}")
    return value


class _Problem:
    """An objective and its constraints, as functions of all the variables stacked in one column."""

    def __init__(
        self, variables: list[Node], like: list[Node], limits: list[Node], body: Node, scope: Scope
    ) -> None:
        self.variables, self.limits, self.body = variables, limits, body
        self.scope = scope.changed(optimum=None)
        sizes = [np.size(scope(tree)) for tree in like[:-1]]
        self.cuts = np.cumsum(sizes, dtype=int)

    def at(self, point: Value) -> Scope:
        """The scope in which the variables are at this point."""
        parts = np.split(np.ravel(point), self.cuts) if len(self.cuts) else [point]
        arguments = {}
        for variable, part in zip(self.variables, map(tidy, parts), strict=True):
            name = _name(variable)
            if self.scope.has(f"project_{name}"):
                part = call(Place(f"project_{name}"), [part], self.scope)
            arguments[name] = np.sqrt(part) if base_of_square(variable) else part
        return self.scope.given(arguments)

    def confirm(self, claimed: Value, sign: int) -> None:
        """Raise unless the claimed point is feasible and no trial point is better."""
        there = self.at(claimed)
        reached = np.concatenate([np.ravel(there(variable)) for variable in self.variables])
        feasible = np.allclose(reached, np.ravel(claimed), rtol=1e-9, atol=1e-12)
        if not (feasible and all(there(limit) for limit in self.limits)):
            raise FalseStepError(f"the claimed optimum {_show(claimed)} breaks the constraint")
        best = _number(there(self.body))
        rises = []
        for point in self._trials(claimed):
            try:
                trial = self.at(point)
                if not all(trial(limit) for limit in self.limits):
                    continue
                value = trial(self.body)
            except (DomainError, ArithmeticError, ValueError):  # outside the objective's domain
                continue
            rises.append((sign * (value - best), value, point))
        if len(rises) < 4 or max(abs(rise) for rise, _, _ in rises) <= 1e-12 * abs(best):
            raise FormulaError(
                "the objective does not change at any feasible point nearby; define it from the "
                f"variable, or for an equality constraint bind project_{_name(self.variables[0])}"
            )
        rise, value, point = min(rises, key=lambda row: row[0])
        if rise < -1e-13 * abs(best) - 1e-12 * np.median([abs(row[0]) for row in rises]):
            raise FalseStepError(
                f"the objective is {best:.12g} at the claimed optimum {_show(claimed)}, "
                f"but {value:.12g} at {_show(point)}"
            )

    def _trials(self, centre: Value) -> Iterator[Value]:
        rng = np.random.default_rng(self.scope.draw.number)
        size = np.max(np.abs(centre)) or 1.0
        for distance in DISTANCES:
            count = 12 if self.limits else 2
            axes = rng.permutation(np.eye(np.size(centre)))[:6]
            for direction in (*axes, *rng.normal(size=(count, np.size(centre)))):
                step = tidy(distance * size * direction.reshape(np.shape(centre)))
                yield from (centre + step, centre - step)


def _show(point: Value) -> str:
    return np.array2string(np.ravel(point), precision=6, threshold=12)

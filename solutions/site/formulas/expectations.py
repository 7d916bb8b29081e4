"""Expectations, variances and covariances, as exact sums over outcomes."""

from collections.abc import Iterator, Sequence
from functools import reduce

import numpy as np

from solutions.site.formulas import values
from solutions.site.formulas.draws import Random
from solutions.site.formulas.errors import FormulaError
from solutions.site.formulas.indices import MAX_TERMS
from solutions.site.formulas.nodes import Node, spelling
from solutions.site.formulas.scope import Scope
from solutions.site.formulas.symbols import NeedsOutcome
from solutions.site.formulas.values import Value, solid


def moment(name: str, over: Sequence[Node], arguments: Sequence[Node], scope: Scope) -> Value:
    """E, Var or Cov over the random variables in `over`, or over all that the arguments use."""
    if len(arguments) > (2 if name == "Cov" else 1):
        raise FormulaError(f"{name} takes no condition; name what is random in its subscript")
    chosen = [spelling(tree) for tree in over if tree.kind == "symbol"]
    chosen = [found for found in chosen if isinstance(scope.find(found), Random)]
    if chosen:
        table = list(_outcomes(arguments, scope, chosen, scope.averaging))
    else:
        table = list(_outcomes(arguments, scope.changed(outcomes={}, averaging=True), [], False))
    if len(table) == 1 and not _has_random(scope):
        raise FormulaError(f"{name} needs a random variable; bind one with noise or outcomes")

    def mean(terms: Sequence[Value]) -> Value:
        return reduce(values.add, map(values.multiply, (w for w, _ in table), terms))

    columns = [[solid(row[at]) for _, row in table] for at in (0, -1)]
    if name == "E":
        return mean(columns[0])
    first, second = (np.array(column) - mean(column) for column in columns)
    return mean(
        [values.multiply(a, values.transpose(b)) for a, b in zip(first, second, strict=True)]
    )


def _has_random(scope: Scope) -> bool:
    return any(isinstance(found, Random) for found in scope.draw.bound.values())


def _outcomes(
    arguments: Sequence[Node], scope: Scope, names: list[str], nested: bool, count: int = 1
) -> Iterator[tuple[float, list[Value]]]:
    """The arguments' values and their probability, for each joint outcome."""
    if not names:
        try:
            yield 1.0, [scope(argument) for argument in arguments]
            return
        except NeedsOutcome as need:
            if nested:  # the variable belongs to an enclosing expectation
                raise
            names = [need.args[0]]
    random = scope.find(names[0])
    count *= len(random.values)
    if count > MAX_TERMS:
        raise FormulaError(f"an expectation may have at most {MAX_TERMS} outcomes")
    for value, weight in zip(random.values, random.weights, strict=True):
        inner = scope.changed(outcomes={**scope.outcomes, names[0]: value})
        for rest, row in _outcomes(arguments, inner, names[1:], nested, count):
            yield weight * rest, row

"""What the symbols mean at one moment of an evaluation."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from solutions.site.formulas.draws import Draw
from solutions.site.formulas.functions import CONSTANTS
from solutions.site.formulas.nodes import Node
from solutions.site.formulas.values import Value

JITTER = 1e-12


class Place(NamedTuple):
    """A bound name and the keys that lead to one part of it."""

    name: str
    keys: tuple[Any, ...] = ()


class Clause(NamedTuple):
    """One definition. Each key is (letter, offset) as in w_{k+1}, or (None, value) if fixed."""

    keys: tuple[tuple[str | None, int], ...]
    parameters: tuple[str, ...]
    body: Node


class Definition(tuple[Clause, ...]):
    """The clauses that define one name, those with fixed keys first."""


@dataclass
class Scope:
    """A draw, with the changes that sums, calls, derivatives and expectations make to it.

    Definitions are evaluated afresh in each scope, which is how a derivative sees through them.
    """

    draw: Draw
    rule: Callable[[Node, "Scope"], Value]
    indices: Mapping[str, Any] = field(default_factory=dict)  # hidden from definitions
    arguments: Mapping[str, Value] = field(default_factory=dict)  # seen by definitions
    nudges: tuple[tuple[Place, Value], ...] = ()
    outcomes: Mapping[str, Any] = field(default_factory=dict)
    averaging: bool = False
    optimum: Value = None  # what the chain claims an arg min or arg max to be
    noise: np.random.Generator | None = None
    cache: dict[Any, Value] = field(default_factory=dict)
    memory: dict[Any, Any] = field(default_factory=dict)  # what outlives a change: ranges, slopes

    def __call__(self, tree: Node) -> Value:
        """The value of a tree."""
        return self.rule(tree, self)

    def changed(self, **changes: Any) -> "Scope":
        """A scope in which definitions may have other values."""
        return Scope(**{**vars(self), "cache": {}, **changes})

    def counting(self, indices: Mapping[str, Any]) -> "Scope":
        """A scope with these indices set as well."""
        return self.changed(indices={**self.indices, **indices}, cache=self.cache)

    def given(self, arguments: Mapping[str, Value]) -> "Scope":
        """A scope in which these names have these values."""
        return self.changed(
            arguments={**self.arguments, **arguments},
            indices={name: at for name, at in self.indices.items() if name not in arguments},
            nudges=tuple(nudge for nudge in self.nudges if nudge[0].name not in arguments),
        )

    def nudged(self, place: Place, step: Value) -> "Scope":
        """A scope in which `step` is added to one symbol, or to one part of it."""
        return self.changed(nudges=(*self.nudges, (place, step)))

    def find(self, name: str) -> Any:
        """What a name is bound to, apart from being an index; None if nothing."""
        for table in (self.arguments, self.draw.defined, self.draw.bound):
            if name in table:
                return table[name]
        return CONSTANTS.get(name)

    def has(self, name: str) -> bool:
        """Whether the name is bound."""
        return self.find(name) is not None

    def is_free(self, name: str) -> bool:
        """Whether the name can run over values: it is unbound, a range or a function's name."""
        found = self.find(name)
        is_function = callable(found) or (isinstance(found, Definition) and found[0].parameters)
        return name not in self.indices and bool(
            found is None or isinstance(found, range) or is_function
        )

    def jittered(self, value: Value, amount: float = JITTER) -> Value:
        """The value, with simulated rounding error if this scope is measuring that."""
        if self.noise is None or not isinstance(value, float | np.ndarray):
            return value
        if np.all(value == np.round(value)):
            return value
        size = np.abs(value)
        return value + amount * (size + size.max() / 100) * self.noise.normal(size=size.shape)

"""What the symbols mean at one moment of an evaluation."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from solutions.site.formulas.draws import Draw
from solutions.site.formulas.errors import FormulaError
from solutions.site.formulas.nodes import Node
from solutions.site.formulas.values import Value, is_number

JITTER = 1e-12
SUMS = ("add", "brackets")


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


@dataclass(slots=True)
class Shared:
    """What all the scopes of one formula on one draw have in common."""

    draw: Draw
    rules: Mapping[str, Callable[..., Value]]
    memory: dict[Any, Any] = field(default_factory=dict)  # ranges, places and Python's values
    reached: set[tuple[Any, ...]] = field(default_factory=set)  # the cases that have applied
    touches: int = 0  # goes up whenever a changed value is used


@dataclass(slots=True)
class Scope:
    """A draw, with the changes that sums, calls, derivatives and expectations make to it.

    Definitions are evaluated afresh after each change, which is how a derivative sees through them.
    Scopes with the same changes share a `world`, in which nothing is evaluated twice. Those that
    change the same symbols, if to other values, are `kin`, and share what used no changed value.
    """

    shared: Shared
    table: Mapping[str, Any]  # what each name is bound to, apart from being an index
    indices: Mapping[str, Any] = field(default_factory=dict)  # hidden from definitions
    arguments: Mapping[str, Value] = field(default_factory=dict)  # seen by definitions
    nudges: tuple[tuple[Place, Value], ...] = ()
    outcomes: Mapping[str, Any] = field(default_factory=dict)
    averaging: bool = False
    optimum: Value = None  # what the chain claims an arg min or arg max to be
    noise: np.random.Generator | None = None
    world: dict[Any, Any] = field(default_factory=dict)  # values, and the worlds it leads to
    kin: dict[Any, Any] = field(default_factory=dict)  # the same, for its kin

    @property
    def draw(self) -> Draw:
        """The draw that the changes are made to."""
        return self.shared.draw

    def __call__(self, tree: Node) -> Value:
        """The value of a tree."""
        kind, parts = tree
        indices, shared = self.indices, self.shared
        if kind == "symbol" and not (parts[1] or parts[2]):
            if parts[0] in indices:
                return indices[parts[0]]
            if parts[0] in self.arguments and not (self.nudges or self.noise):
                shared.touches += 1
                return self.arguments[parts[0]]
        elif kind == "value":
            return parts[0]
        key, used = tree.identity
        if indices or self.noise:
            key = (key, self.noise, *map(indices.get, used))
        if (value := self.kin.get(key)) is not None:
            return value
        if (value := self.world.get(key)) is not None:
            shared.touches += 1
            return value
        rule, touches = shared.rules.get(kind), shared.touches
        if rule is None:
            raise FormulaError(f"cannot evaluate `{kind}` here")
        value = rule(self, tree) if kind == "symbol" else rule(self, *parts)
        if self.noise is not None:  # the terms of a sum have errors already; it adds few
            value = self.jittered(value, JITTER / 1000 if kind in SUMS else JITTER)
        (self.kin if shared.touches == touches else self.world)[key] = value
        return value

    def indexed(self, indices: Mapping[str, Any]) -> "Scope":
        """A copy with these indices alone."""
        return Scope(
            self.shared, self.table, indices, self.arguments, self.nudges, self.outcomes,
            self.averaging, self.optimum, self.noise, self.world, self.kin,
        )  # fmt: skip

    def counting(self, indices: Mapping[str, Any]) -> "Scope":
        """A scope with these indices set as well."""
        return self.indexed({**self.indices, **indices})

    def after(self, what: Hashable, how: Hashable = None) -> "Scope":
        """A copy, in the world that a change leads to. The caller then makes the change."""
        scope = self.indexed(self.indices)
        scope.world = self.world.setdefault((what, how), {})
        scope.kin = self.kin.setdefault(what, {})
        return scope

    def noisy(self, trial: int | None) -> "Scope":
        """A scope that simulates rounding error, or with None one that does not."""
        memory, scope = self.shared.memory, self.indexed(self.indices)
        if trial is not None and trial not in memory:
            memory[trial] = np.random.default_rng(trial)
        scope.noise = memory.get(trial)
        return scope

    def given(self, arguments: Mapping[str, Value]) -> "Scope":
        """A scope in which these names have these values."""
        scope = self.after(("given", *arguments), (*map(fingerprint, arguments.values()),))
        scope.arguments, scope.table = {**self.arguments, **arguments}, {**self.table, **arguments}
        scope.indices = {name: at for name, at in self.indices.items() if name not in arguments}
        scope.nudges = tuple([nudge for nudge in self.nudges if nudge[0].name not in arguments])
        return scope

    def nudged(self, place: Place, step: Value) -> "Scope":
        """A scope in which `step` is added to one symbol, or to one part of it."""
        scope = self.after(place, fingerprint(step))
        scope.nudges = (*self.nudges, (place, step))
        return scope

    def has(self, name: str) -> bool:
        """Whether the name is bound."""
        return self.table.get(name) is not None

    def is_free(self, name: str) -> bool:
        """Whether the name can run over values: it is unbound, a range or a function's name."""
        found = self.table.get(name)
        is_function = callable(found) or (isinstance(found, Definition) and found[0].parameters)
        return name not in self.indices and bool(
            found is None or isinstance(found, range) or is_function
        )

    def jittered(self, value: Value, amount: float = JITTER) -> Value:
        """The value, with simulated rounding error if this scope is measuring that."""
        if self.noise is None:
            return value
        if isinstance(value, float) and not value.is_integer():
            return value + amount * 1.01 * abs(value) * self.noise.standard_normal()
        if isinstance(value, np.ndarray) and np.count_nonzero(value != np.rint(value)):
            size = np.abs(value)
            return value + amount * (size + size.max() / 100) * self.noise.normal(size=size.shape)
        return value


def fingerprint(value: Value) -> Hashable:
    """A key that two values share only if they are the same.

    >>> fingerprint(np.ones((2, 1))) == fingerprint(np.ones((1, 2)))
    False
    """
    if isinstance(value, np.ndarray):
        return value.shape, value.tobytes()
    return (type(value), value) if is_number(value) else object()

"""What a practice question is made of, and the seeded draws that give it fresh numbers."""

import itertools
import math
import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

T = TypeVar("T")


class UnsuitableError(Exception):
    """These numbers make a poor question, so others are drawn."""


class Draw:
    """Random choices that a seed fixes, on every version of Python and NumPy.

    >>> draw = Draw(seed=0)
    >>> draw.integer(1, 6), draw.integers(-3, 3, 2).tolist(), draw.sample("abc", 2)
    (6, [2, -1], ['a', 'c'])
    """

    def __init__(self, seed: int) -> None:
        self._uniform = random.Random(seed).random  # the one method whose stream Python keeps

    def choice(self, options: Sequence[T]) -> T:
        return options[int(self._uniform() * len(options))]

    def integer(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        return self.choice(range(low, high + 1))

    def integers(self, low: int, high: int, *shape: int) -> NDArray[np.int64]:
        """An array of such numbers."""
        numbers = [self.integer(low, high) for _ in range(math.prod(shape))]
        return np.array(numbers, dtype=np.int64).reshape(shape)

    def sample(self, options: Iterable[T], count: int) -> list[T]:
        """`count` of the options, none taken twice."""
        left = list(options)
        return [left.pop(self.integer(0, len(left) - 1)) for _ in range(count)]

    def require(self, condition: object, reason: str = "a requirement failed") -> None:
        """Give up these numbers unless `condition` holds."""
        if not condition:
            raise UnsuitableError(reason)


@dataclass(frozen=True)
class Answer:
    """A number, vector or matrix to type. `mistakes` maps feedback to the value that earns it.

    An entry is right if it rounds to the same `decimals` places; 0 asks for a whole number.

    >>> Answer("$t$", 0.25, {"You doubled it.": 0.5}).tolerance
    0.0005
    """

    label: str
    value: ArrayLike
    mistakes: Mapping[str, ArrayLike] = field(default_factory=dict)
    decimals: int = 3

    @property
    def tolerance(self) -> float:
        return 0.5 / 10.0**self.decimals if self.decimals else 0.0

    def validate(self) -> None:
        """Raise `UnsuitableError` unless any typed entry can match at most one listed value."""
        listed = {"the answer": self.value, **self.mistakes}
        values = {name: np.asarray(value, dtype=float) for name, value in listed.items()}
        right = values["the answer"]
        if right.ndim > 2 or not right.size or not np.isfinite(right).all():
            raise ValueError(f"{self.label} must be a finite number, vector or matrix: {right}")
        if not self.decimals and np.abs(right - right.round()).max() > 1e-9:
            raise ValueError(f"{self.label} has decimals=0, but {right} is not whole")
        for name, value in values.items():
            if value.shape != right.shape:
                raise ValueError(f"'{name}' has shape {value.shape}, the answer {right.shape}")
            if not np.isfinite(value).all():
                raise UnsuitableError(f"'{name}' is not finite")
        for first, second in itertools.combinations(values, 2):
            if np.abs(values[first] - values[second]).max() <= 4 * self.tolerance + 1e-6:
                raise UnsuitableError(f"'{second}' coincides with '{first}'")


@dataclass(frozen=True)
class Choice:
    """One of several `options` to pick. `mistakes` maps feedback to the option that earns it.

    >>> Choice("Class", "cat", ["cat", "dog"], {"You ignored the prior.": "dog"}).validate()
    """

    label: str
    value: str
    options: Sequence[str]
    mistakes: Mapping[str, str] = field(default_factory=dict)

    def validate(self) -> None:
        """Raise `UnsuitableError` if two of the answer and the mistakes are the same option."""
        listed = [self.value, *self.mistakes.values()]
        if not set(listed) <= set(self.options) or len(set(self.options)) < len(self.options):
            raise ValueError(f"{listed} must be among different options, not {self.options}")
        if len(set(listed)) < len(listed):
            raise UnsuitableError(f"a mistake for '{self.label}' coincides with another option")


@dataclass(frozen=True)
class Question:
    """One variant. Its texts are Markdown in which `@name` stands for `values[name]`."""

    prompt: str
    solution: str
    values: Mapping[str, Any]
    answers: Sequence[Answer | Choice]

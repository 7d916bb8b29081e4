"""Run symbols blocks: one namespace and one seeded generator for each draw."""

import builtins
import re
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from types import CodeType, SimpleNamespace
from typing import Any

import numpy as np

_hermite = cache(np.polynomial.hermite_e.hermegauss)


@dataclass(frozen=True)
class Random:
    """A random variable with finitely many outcomes, so that its expectations are exact sums."""

    values: list[Any]
    weights: list[float]
    usual: Any  # the outcome that it has outside an expectation


class Helpers:
    """The short functions that a symbols block can call."""

    def __init__(self, rng: np.random.Generator, draw: int) -> None:
        self.rng, self._draw = rng, draw

    def each(self, *choices: Any) -> Any:
        """The first choice on the first draw, the second on the second, and so on."""
        return choices[self._draw % len(choices)]

    def normal(self, *shape: int) -> Any:
        """Standard normal entries."""
        return self.rng.standard_normal(shape or None)

    def uniform(self, low: float, high: float, *shape: int) -> Any:
        """Entries between `low` and `high`."""
        return self.rng.uniform(low, high, shape or None)

    def positive(self, *shape: int) -> Any:
        """Entries between 0.3 and 3."""
        return np.exp(self.uniform(np.log(0.3), np.log(3), *shape))

    def simplex(self, size: int) -> Any:
        """Positive entries that sum to 1."""
        weights = self.positive(size)
        return weights / weights.sum()

    def orthogonal(self, size: int) -> Any:
        """An orthogonal matrix."""
        return np.linalg.qr(self.normal(size, size))[0]

    def spd(self, size: int) -> Any:
        """A symmetric positive definite matrix with eigenvalues between 0.3 and 3."""
        root = self.orthogonal(size) * np.sqrt(self.positive(size))
        return root @ root.T

    def outcomes(self, values: Iterable[Any], probabilities: Iterable[float] = ()) -> Random:
        """A random variable with these outcomes, equally likely by default."""
        listed = list(values)
        weights = list(probabilities) or [1 / len(listed)] * len(listed)
        if len(weights) != len(listed) or min(weights) < 0 or abs(sum(weights) - 1) > 1e-12:
            raise ValueError("probabilities must be one for each value, and sum to 1")
        return Random(listed, weights, listed[self.rng.choice(len(listed), p=weights)])

    def noise(self, mean: Any, covariance: Any) -> Random:
        """A Gaussian: exact for polynomials of degree 39 if a number, of degree 3 if an array."""
        if np.ndim(mean) == np.ndim(covariance) == 0:
            points, weights = _hermite(20)
            return self.outcomes(mean + np.sqrt(covariance) * points, weights / weights.sum())
        matrix = covariance if np.ndim(covariance) else covariance * np.eye(np.size(mean))
        size = len(matrix)
        spokes = np.sqrt(size) * (np.linalg.cholesky(matrix) @ self.orthogonal(size)).T
        shape = np.shape(mean) or size
        return self.outcomes(mean + spoke.reshape(shape) for spoke in (*spokes, *-spokes))


class Draw:
    """One random instance of a page's symbols, and the definitions that its formulas have made."""

    def __init__(self, number: int, page: Mapping[str, object]) -> None:
        self.number = number
        self.page = page
        self.visible: dict[str, Any] = {}  # what a block can read without making it a symbol
        self.bound: dict[str, Any] = {"__builtins__": self.visible}
        self.defined: dict[str, Any] = {}
        self.given: set[str] = set()  # the bound names that a formula gave, rather than a block
        self.blocks = 0

    def run(self, code: CodeType, assigned: set[str], deleted: set[str]) -> None:
        """Run a symbols block; what it assigns or deletes loses its definition."""
        self.blocks += 1
        seed = zlib.crc32(" ".join(code.co_names).encode())
        helpers = Helpers(np.random.default_rng([self.number, self.blocks, seed]), self.number)
        self.visible |= {**vars(builtins), **self.page, "np": np}
        self.visible |= {name: getattr(helpers, name) for name in dir(helpers) if name[0] != "_"}
        self.visible["page"] = SimpleNamespace(**self.page)
        self.bound |= dict.fromkeys(deleted - set(self.bound))
        exec(code, self.bound)
        self.given -= assigned | deleted
        for name in assigned | deleted:
            self.forget(name, labels=name in deleted)

    def forget(self, name: str, labels: bool = False) -> None:
        """Drop what formulas said of h, h_i, h^{(l)} and h^{(0)}; with `labels`, of h_0 too."""
        number = r"(_?\d+)?" if labels else r"\d*"
        for key in [*self.defined, *self.given]:
            if key.startswith(name) and re.fullmatch(f"{number}(_sub|_sup)?", key[len(name) :]):
                self.defined.pop(key, None)
                if key in self.given:
                    self.given.remove(key)
                    del self.bound[key]

    def value_of(self, expression: str) -> Any:
        """A Python expression in the page's names and, failing those, the symbols."""
        return eval(expression, {"np": np, **self.bound, **self.page, "__builtins__": builtins})

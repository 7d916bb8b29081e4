"""Run symbols blocks: one namespace and one seeded generator for each draw."""

import builtins
import dis
import re
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from types import CodeType, SimpleNamespace
from typing import Any

import numpy as np


@dataclass(frozen=True)
class Random:
    """A random variable with finitely many outcomes, so that its expectations are exact sums."""

    values: list[Any]
    weights: list[float]
    usual: Any  # the outcome that it has outside an expectation


class Helpers:
    """The short functions that a symbols block can call."""

    def __init__(self, rng: np.random.Generator) -> None:
        self.rng = rng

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
            points, weights = np.polynomial.hermite_e.hermegauss(20)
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
        self.blocks = 0

    def run(self, code: CodeType) -> None:
        """Run a symbols block; what it assigns or deletes loses its definition."""
        self.blocks += 1
        seed = zlib.crc32(" ".join(code.co_names).encode())
        helpers = Helpers(np.random.default_rng([self.number, self.blocks, seed]))
        self.visible |= {**vars(builtins), **self.page, "np": np}
        self.visible |= {name: getattr(helpers, name) for name in dir(helpers) if name[0] != "_"}
        self.visible["page"] = SimpleNamespace(**self.page)
        for instruction in dis.get_instructions(code):
            if instruction.opname in ("STORE_NAME", "DELETE_NAME"):
                if instruction.opname == "DELETE_NAME":
                    self.bound.setdefault(instruction.argval, None)
                self.forget(instruction.argval)
        exec(code, self.bound)

    def forget(self, name: str) -> None:
        """Drop the definitions of a symbol, with those of h_i, h^{(l)} and h^{(0)}."""
        for key in list(self.defined):
            if re.fullmatch(rf"{re.escape(name)}\d*(_sub|_sup)?", key):
                del self.defined[key]

    def value_of(self, expression: str) -> Any:
        """A Python expression in the page's names and, failing those, the symbols."""
        return eval(expression, {"np": np, **self.bound, **self.page, "__builtins__": builtins})

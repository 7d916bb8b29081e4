"""A softmax that neither overflows nor underflows."""

import numpy as np

from solutions.numerics import probability
from solutions.numerics.checks import Matrix
from solutions.practice import inputs
from solutions.practice.task import Task

_QUIETLY = 'with np.errstate(all="ignore"): '  # these mistakes give NaN, and would warn


def _inputs(rng: np.random.Generator, size: int) -> tuple[Matrix]:
    """From size 3 the rows lie thousands apart, and from size 5 so do the entries of a row."""
    Z = inputs.numbers(rng, size, size + 1)
    if size >= 3:
        Z += 1000 * rng.permutation(np.arange(size) - 1)[:, None]
    if size >= 5:
        Z[:, rng.integers(size + 1)] -= 2000
    return (Z,)


TASK = Task(
    signature="softmax(Z)",
    prompt=(
        "Each row of `Z` holds the logits of one example. Return the probabilities of the classes, "
        "row by row. Logits may be in the thousands, of either sign."
    ),
    docstring="Z has shape (n, K). Return shape (n, K), with rows that sum to 1.",
    answer="""
        E = np.exp(Z - Z.max(axis=1, keepdims=True))
        return E / E.sum(axis=1, keepdims=True)
    """,
    inputs=_inputs,
    expected=probability.softmax,
    mistakes={
        _QUIETLY + "E = np.exp(Z); return E / E.sum(axis=1, keepdims=True)": (
            "Right on paper, but large logits overflow. What can you change without changing p?"
        ),
        _QUIETLY + "E = np.exp(Z - Z.max()); return E / E.sum(axis=1, keepdims=True)": (
            "One shift for the whole array turns a row far below it into 0/0. Shift each row."
        ),
        "E = np.exp(Z - Z.max(axis=1, keepdims=True))\nreturn E / E.sum()": (
            "The whole array sums to 1. Each row should."
        ),
    },
)

"""The redundant trials of a geometric grid."""

import itertools

from solutions import search
from solutions.practice.question import Answer, Draw, Question

PROMPT = r"""
A loss is a sum of $@p$ terms, and each has its own coefficient. A grid search lets every
coefficient take each of the values $@values$, and minimises the loss for every combination. How
many of these trials are redundant, and how many different problems are solved? Count two
combinations as one problem if they have the same minimiser whatever the terms are.
"""

SOLUTION = r"""
There are $m = @m$ values for each of $p = @p$ coefficients, so $m^p = @trials$ trials. Combinations
that are multiples of each other have the same minimiser, so keep the smallest of each family.

A combination is not the smallest when it can be divided by $@ratio$ and stay on the grid, which is
when none of its coefficients is $@first$. That leaves $m - 1$ choices for each:

$$
\text{redundant} = (m - 1)^p = @redundant, \qquad
\text{distinct} = @trials - @redundant = @distinct.
$$
"""


def question(draw: Draw) -> Question:
    p, m = draw.integer(2, 4), draw.integer(3, 5)
    first, ratio = draw.choice([1, 5]), draw.choice([2, 3])
    values = tuple(first * ratio**power for power in range(m))
    families = search.distinct_problems(list(itertools.product(values, repeat=p)))
    trials, distinct = families.total(), len(families)
    redundant = trials - distinct
    with_twin = sum(size for size in families.values() if size > 1)

    redundant_mistakes = {
        "That counts every trial with a twin. One of each family is still needed.": with_twin,
        "Combinations whose coefficients are not all equal can have twins too.": m - 1,
    }
    distinct_mistakes = {
        "That is every trial. Some of them are multiples of others.": trials,
        "Fixing one coefficient at a single value loses some of the ratios.": m ** (p - 1),
    }
    answers = [
        Answer("Redundant trials", redundant, redundant_mistakes, decimals=0),
        Answer("Different problems", distinct, distinct_mistakes, decimals=0),
    ]
    return Question(PROMPT, SOLUTION, locals(), answers)

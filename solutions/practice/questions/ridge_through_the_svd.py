"""Shrinkage factors and degrees of freedom from two singular values."""

import numpy as np

from solutions import ridge
from solutions.practice.question import Answer, Draw, Question

# (s₁, s₂, λ) for which both shrinkage factors are whole tenths
TENTHS = [(2, 1, 1), (3, 1, 1), (3, 2, 1), (4, 2, 4), (6, 2, 4), (3, 1, 9), (6, 3, 9), (4, 2, 16)]

PROMPT = r"""
The matrix $X$ has two columns, and singular values $s = @singular_values$. Along its two singular
directions, the least-squares weights have the coordinates $c = @coordinates$. Find the coordinates
of the ridge weights for $\lambda = @lam$, and the effective degrees of freedom.
"""

SOLUTION = r"""
The shrinkage factors are

$$
f_1 = \frac{s_1^2}{s_1^2 + \lambda} = @f1, \qquad f_2 = \frac{s_2^2}{s_2^2 + \lambda} = @f2.
$$

Each multiplies its own coordinate, which gives $(f_1 c_1, f_2 c_2) = @shrunk$. The degrees of
freedom are their sum, $f_1 + f_2 = @df$.
"""


def question(draw: Draw) -> Question:
    s1, s2, lam = draw.choice(TENTHS)
    s, c = np.array([s1, s2]), draw.integers(1, 6, 2)
    X = np.diag(s)
    shrunk, df = ridge.fit(X, X @ c, lam), ridge.degrees_of_freedom(X, lam)

    f = ridge.shrinkage_factors(X, lam)
    singular_values, coordinates, (f1, f2) = tuple(s), tuple(c), f
    not_squared = "Square the singular values before you compare them with the penalty."
    removed = "That is what ridge removes. Give what it keeps."
    coordinate_mistakes = {not_squared: c * s / (s + lam), removed: c * (1 - f)}
    df_mistakes = {
        not_squared: np.sum(s / (s + lam)),
        removed: 2 - df,
        "That is the number of weights. With a penalty, each counts for less than one.": 2,
    }
    answers = [
        Answer("Ridge coordinates", shrunk, coordinate_mistakes),
        Answer("Degrees of freedom", df, df_mistakes),
    ]
    return Question(PROMPT, SOLUTION, locals(), answers)

"""The LDA boundary of two equally likely classes in the plane."""

import numpy as np

from solutions.classification import discriminant
from solutions.practice.question import Answer, Draw, Question

PROMPT = r"""
Two equally likely Gaussian classes have the means $\mu_1 = @first$ and $\mu_2 = @second$, and share
the covariance $\Sigma = @Sigma$. Write the log-odds of class 2 as $w^\top x + b$.
"""

SOLUTION = r"""
Invert the covariance, and apply it to the difference of the means:

$$
w = \Sigma^{-1} (\mu_2 - \mu_1) = @inverse @gap = @w.
$$

With equal priors the log-odds are zero at the midpoint $m = @midpoint$, so

$$
b = -w^\top m = @b.
$$
"""


def question(draw: Draw) -> Question:
    (top, bottom), cross = draw.integers(1, 5, 2), draw.choice([-2, -1, 1, 2])
    draw.require(top * bottom - cross**2 in (1, 2), "the inverse is awkward")
    Sigma = np.array([[top, cross], [cross, bottom]])
    m, gap = draw.integers(-2, 2, 2), 2 * draw.integers(-1, 2, 2)
    mu = np.array([m - gap / 2, m + gap / 2])
    model = discriminant.Discriminant(np.arange(2), np.full(2, 0.5), mu, np.array([Sigma, Sigma]))
    w, b = discriminant.linear_boundary(model)
    first, second, midpoint, inverse = tuple(mu[0]), tuple(mu[1]), tuple(m), np.linalg.inv(Sigma)

    weight_mistakes = {
        "That is the difference of the means. The covariance turns it.": gap,
        r"You multiplied by $\Sigma$. The density uses its inverse.": Sigma @ gap,
        "Those are the log-odds of class 1. Subtract the means the other way round.": -w,
    }
    intercept_mistakes = {
        "Check the sign: $w^\\top x + b$ must be zero at the midpoint.": -b,
        "You used the sum of the means. The midpoint is half of it.": 2 * b,
    }
    answers = [
        Answer("Weights $w$", w, weight_mistakes, decimals=0),
        Answer("Intercept $b$", b, intercept_mistakes, decimals=0),
    ]
    return Question(PROMPT, SOLUTION, locals(), answers)

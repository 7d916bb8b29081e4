"""The first principal direction of a 2 × 2 covariance matrix."""

import numpy as np

from solutions.practice.question import Answer, Draw, Question
from solutions.unsupervised import pca

PROMPT = r"""
Points in the plane have the covariance matrix

$$
C = @C.
$$

PCA replaces each by the nearest point of one line. Find the variance along that line, the
reconstruction error, and the slope of the line.
"""

SOLUTION = r"""
The eigenvalues add up to $\operatorname{tr} C = @total$ and multiply to $\det C = @product$. The
larger one is $\mu_1 = @mu_1$, and that is the variance kept. The error is what is left:

$$
\operatorname{tr} C - \mu_1 = @mu_2.
$$

The line runs along an eigenvector $(1, t)$ of $\mu_1$. The first row of the eigenvector equation
is $C_{11} + C_{12} t = \mu_1$<!-- check -->, so the slope is

$$
t = \frac{@mu_1 - @c11}{@c12} = @t.
$$
"""


def question(draw: Draw) -> Question:
    a, b = draw.choice([(1, 2), (2, 1), (1, 3), (3, 1)])
    b *= draw.choice([-1, 1])
    low, high = sorted(draw.sample(range(1, 5), 2))
    # Two perpendicular arms and their negatives give a covariance of whole numbers.
    arms = np.sqrt([[2 * high], [2 * low]]) * [[a, b], [-b, a]]
    C = np.rint(arms.T @ arms / 2)
    components = pca.fit(np.vstack([arms, -arms]))
    mu_1, mu_2 = components.variances
    t = components.directions[1, 0] / components.directions[0, 0]

    total, product, (c11, c12) = np.trace(C), round(mu_1 * mu_2), C[0]
    best_axis, other_axis = C.diagonal().max(), C.diagonal().min()
    variance_mistakes = {
        "That is the better of the two features. A slanted line keeps more.": best_axis,
        "That is the total variance. A line keeps only part of it.": total,
    }
    error_mistakes = {
        "That is the error from dropping a feature. A slanted line loses less.": other_axis,
        "That is the variance kept. The error is what is left.": mu_1,
    }
    slope_mistakes = {
        "That is the least-squares slope, which measures errors vertically.": c12 / c11,
        "That is the direction of least variance. Use the other eigenvalue.": -1 / t,
    }
    answers = [
        Answer("Variance", mu_1, variance_mistakes),
        Answer("Reconstruction error", mu_2, error_mistakes),
        Answer("Slope", t, slope_mistakes),
    ]
    return Question(PROMPT, SOLUTION, locals(), answers)

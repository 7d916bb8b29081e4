"""The predictive mean and variance of a line with a given posterior."""

import numpy as np

from solutions import bayesian
from solutions.practice.question import Answer, Draw, Question

PROMPT = r"""
The intercept and slope of a line have a Gaussian posterior with mean $m = @m$ and covariance
$\Sigma = @Sigma$. The noise variance is $\sigma^2 = @noise$. Find the mean and the variance of a
new target at the input $@t$.
"""

SOLUTION = r"""
The features are $x = @x$, so the mean is $x^\top m = @mean$. The doubt about the weights is

$$
x^\top \Sigma x = @a + 2 \cdot @b \cdot @t + @c \cdot @t^2 = @doubt.
$$

The noise adds to it: $x^\top \Sigma x + \sigma^2 = @variance$.
"""


def question(draw: Draw) -> Question:
    a, b, c = draw.integer(2, 5), draw.choice([-2, -1, 1]), draw.integer(1, 3)
    draw.require(a * c > b * b, "the covariance is not positive definite")
    m, t, noise = draw.integers(-3, 3, 2), draw.choice([-2, 2, 3]), draw.integer(2, 4)
    Sigma, x, sigma = np.array([[a, b], [b, c]]), np.array([1, t]), noise**0.5
    belief = bayesian.Posterior(m.astype(float), np.linalg.cholesky(Sigma), noise)
    (mean,), (variance,) = bayesian.predict(belief, [x])
    doubt = x @ Sigma @ x

    mean_mistakes = {"The intercept is missing. The first feature is 1.": m[1] * t}
    variance_mistakes = {
        "That is the variance of the line. A new target has noise as well.": doubt,
        r"The entries off the diagonal of $\Sigma$ count too.": variance - 2 * b * t,
        r"The entry off the diagonal appears twice in $x^\top \Sigma x$.": variance - b * t,
    }
    answers = [
        Answer("Predictive mean", mean, mean_mistakes, decimals=0),
        Answer("Predictive variance", variance, variance_mistakes, decimals=0),
    ]
    return Question(PROMPT, SOLUTION, locals(), answers)

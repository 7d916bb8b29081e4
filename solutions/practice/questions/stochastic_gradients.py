"""The noise floor of stochastic gradient descent when it estimates a mean."""

import numpy as np

from solutions.optimisation import stochastic
from solutions.practice.question import Answer, Draw, Question

PROMPT = r"""
SGD minimises the average of $\frac12 (w - y_i)^2$ over the targets $y = @targets$. It uses the
fixed step size $\eta = @eta$, and batches of $B = @B$ independent draws. Find the variance
$\sigma^2$ of a single draw, and the limit of the expected value of $(w_k - \bar y)^2$.
"""

SOLUTION = r"""
The mean is $\bar y = @y_bar$. Each of the four targets is equally likely, so

$$
\sigma^2 = \frac14 \sum_{i=1}^4 (y_i - \bar y)^2 = @variance.
$$

A batch divides the variance by $B$. What a step removes balances the noise that it adds at

$$
\frac{\eta \sigma^2}{B (2 - \eta)} = \frac{@eta \cdot @variance}{@B \cdot (2 - @eta)} = @floor.
$$
"""


def question(draw: Draw) -> Question:
    y = np.sort(draw.integers(0, 9, 4))
    draw.require(y.sum() % 4 == 0, "the mean is not whole")
    eta, B = 1 / draw.integer(2, 5), draw.integer(2, 4)
    targets, y_bar, sigma, variance = tuple(y), y.mean(), y.std(), y.var()
    floor = 2 * stochastic.noise_floor(np.ones(4), y, eta, B)

    variance_mistakes = {
        "Divide by $n$, not $n - 1$: the draws come from exactly these targets.": y.var(ddof=1),
        "Subtract the mean before you square.": np.mean(y**2),
    }
    floor_mistakes = {
        "That is the floor for single draws. A batch has less variance.": floor * B,
        "That is the noise of one step. Earlier noise has not all gone.": eta**2 * variance / B,
        "That is the floor of the loss, which is half the squared error.": floor / 2,
    }
    answers = [
        Answer(r"Variance $\sigma^2$", variance, variance_mistakes),
        Answer("Limit", floor, floor_mistakes),
    ]
    return Question(PROMPT, SOLUTION, locals(), answers)

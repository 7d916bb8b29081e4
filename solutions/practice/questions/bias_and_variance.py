"""The bias, variance and expected error of a shrunken mean."""

import numpy as np

from solutions import selection
from solutions.practice.question import Answer, Draw, Question

PROMPT = r"""
You take $@n$ independent measurements of the true value $f_* = @f_star$, each with noise variance
$\sigma^2 = @noise$. You predict their mean times $c = @c$. Find the bias and the variance of your
prediction, and its expected squared error on a new measurement.
"""

SOLUTION = r"""
The mean has expectation $f_*$ and variance $\sigma^2 / n$. The factor $c$ multiplies the first,
and its square multiplies the second:

$$
\begin{aligned}
B &= (c - 1) f_* = (@c - 1) \cdot @f_star = @B \\
V &= \frac{c^2 \sigma^2}{n} = @c^2 \cdot \frac{@noise}{@n} = @V
\end{aligned}
$$

The new measurement brings noise of its own, so the expected squared error is

$$
\sigma^2 + B^2 + V = @noise + @B^2 + @V = @error.
$$
"""


def question(draw: Draw) -> Question:
    n, f_star = draw.integer(2, 5), draw.integer(2, 8)
    c, noise = draw.choice([1 / 4, 1 / 2, 3 / 4]), n * draw.choice([2, 4, 8])
    sigma = np.sqrt(noise)
    (B,), (V,) = selection.bias_variance(np.full((1, n), c / n), [f_star] * n, [f_star], noise)
    error = noise + B**2 + V

    bias_mistakes = {
        "The sign is wrong: subtract the truth from the average prediction.": -B,
    }
    variance_mistakes = {
        "A factor in front of a random variable is squared in its variance.": V / c,
        "That is for one measurement. Averaging several reduces the variance.": V * n,
    }
    error_mistakes = {
        "The new measurement is noisy too.": error - noise,
        "Square the bias before you add it.": noise + B + V,
    }
    answers = [
        Answer("Bias $B$", B, bias_mistakes),
        Answer("Variance $V$", V, variance_mistakes),
        Answer("Expected squared error", error, error_mistakes),
    ]
    return Question(PROMPT, SOLUTION, locals(), answers)

"""The unbiased noise variance, and the variance of a least-squares slope."""

from solutions import ridge
from solutions.practice.question import Answer, Draw, Question

PROMPT = r"""
Least squares fits the model $wx$, with one weight and no intercept, at the inputs $x = @inputs$.
The squared residuals add up to $\text{RSS} = @RSS$. Find the unbiased estimate of the noise
variance, and use it to estimate the variance of $\hat w$.
"""

SOLUTION = r"""
There are $n = @n$ observations and one weight, so the estimate of $\sigma^2$ is

$$
\frac{\text{RSS}}{n - 1} = @noise_variance.
$$

With one feature, the covariance $\sigma^2 (X^\top X)^{-1}$ is $\sigma^2$ over the sum of the
squared inputs, $x^\top x = @xx$. So its estimate is

$$
\frac{@noise_variance}{@xx} = @variance.
$$
"""


def question(draw: Draw) -> Question:
    n = draw.integer(3, 5)
    x, RSS = draw.integers(1, 3, n), (n - 1) * draw.integer(2, 9)
    noise_variance = RSS / (n - 1)
    variance = ridge.covariance(x, noise_variance=noise_variance).item()

    inputs, xx = tuple(x), x @ x
    biased = "You divided the RSS by $n$. The fit has absorbed part of the noise."
    noise_mistakes = {
        biased: RSS / n,
        "This model has no intercept. Count its weights again.": RSS / (n - 2),
    }
    variance_mistakes = {
        biased: RSS / n / xx,
        r"The covariance holds the inverse of $X^\top X$: divide by it.": noise_variance * xx,
        "That is the standard deviation. Give its square.": variance**0.5,
    }
    answers = [
        Answer(r"Estimate of $\sigma^2$", noise_variance, noise_mistakes),
        Answer(r"Estimated variance of $\hat w$", variance, variance_mistakes),
    ]
    return Question(PROMPT, SOLUTION, locals(), answers)

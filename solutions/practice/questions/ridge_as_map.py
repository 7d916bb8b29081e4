"""From a noise level and a prior to the penalty and the MAP weight."""

from solutions import ridge
from solutions.practice.question import Answer, Draw, Question

PROMPT = r"""
A model with one weight and no intercept predicts $wx$. You observe the points $@first$ and
$@second$. The noise is Gaussian with standard deviation $\sigma = @sigma$, and the prior on $w$ is
Gaussian with mean zero and standard deviation $\sigma_0 = @sigma_0$. Find the equivalent ridge
penalty and the MAP estimate.
"""

SOLUTION = r"""
The penalty is the ratio of the two variances:

$$
\lambda = \frac{\sigma^2}{\sigma_0^2} = \frac{@sigma^2}{@sigma_0^2} = @lam.
$$

With the inputs in a vector $x$ and the targets in $y$, the ridge formula is a single division:

$$
\hat w = \frac{x^\top y}{x^\top x + \lambda} = \frac{@xy}{@xx + @lam} = @w_hat.
$$
"""


def question(draw: Draw) -> Question:
    x, y = draw.integers(1, 3, 2), draw.integers(-2, 6, 2)
    sigma, sigma_0 = draw.choice([(2, 1), (3, 1), (4, 2), (6, 2), (1, 2), (3, 2), (1, 0.5)])
    lam = sigma**2 / sigma_0**2
    w_hat = ridge.fit(x, y, lam)[0]

    first, second = zip(x, y, strict=True)
    xx, xy = x @ x, x @ y
    upside_down = "The ratio is upside down: a wider prior must give a smaller penalty."
    not_squared = "The penalty is a ratio of variances. Square the standard deviations."
    penalty_mistakes = {upside_down: 1 / lam, not_squared: sigma / sigma_0}
    weight_mistakes = {
        "That is least squares, which ignores the prior.": xy / xx,
        upside_down: xy / (xx + 1 / lam),
        not_squared: xy / (xx + sigma / sigma_0),
    }
    answers = [
        Answer(r"Penalty $\lambda$", lam, penalty_mistakes),
        Answer(r"MAP estimate $\hat w$", w_hat, weight_mistakes),
    ]
    return Question(PROMPT, SOLUTION, locals(), answers)

"""Logistic regression with an intercept and one feature that is 0 or 1."""

import numpy as np

from solutions.classification import logistic
from solutions.practice.question import Answer, Draw, Question

PROMPT = r"""
Of @n_0 plants that got no fertiliser, @k_0 flowered. Of @n_1 that got some, @k_1 flowered. The
label is 1 for flowering, and the score is $w_1$ without fertiliser and $w_1 + w_2$ with it. Find
the gradient of the logistic loss, summed over the plants, when both weights are zero. Then find the
weights that minimise the loss.
"""

SOLUTION = r"""
At zero every prediction is one half. The first entry of the gradient sums prediction minus label
over all the plants, and the second over the fertilised ones:

$$
g = \begin{pmatrix} @total / 2 - @flowered \\ @n_1 / 2 - @k_1 \end{pmatrix} = @g.
$$

The gradient vanishes when each group's prediction is the share of it that flowered. The scores are
then the log-odds of those shares:

$$
\hat w_1 = \log \frac{@k_0}{@n_0 - @k_0}
$$

$$
\hat w_1 + \hat w_2 = \log \frac{@k_1}{@n_1 - @k_1}
$$

Subtract the first from the second to get $\hat w \approx @{w_hat:.3f}$.
"""


def question(draw: Draw) -> Question:
    n_0, n_1 = draw.sample(range(5, 11), 2)
    k_0, k_1 = draw.integer(2, n_0 - 1), draw.integer(2, n_1 - 1)
    total, flowered = n_0 + n_1, k_0 + k_1
    X = np.repeat([[1, 0], [1, 1]], [n_0, n_1], axis=0)
    y = np.repeat([1, 0, 1, 0], [k_0, n_0 - k_0, k_1, n_1 - k_1])
    g, w_hat = logistic.gradient(X, y, [0, 0]), logistic.fit(X, y)

    shares = np.array([k_0 / n_0, k_1 / n_1])
    gradient_mistakes = {
        "That is the gradient of the log-likelihood. The loss has the opposite sign.": -g,
        "A score of zero predicts one half, not zero.": -X.T @ y,
    }
    weight_mistakes = {
        "The second score is $w_1 + w_2$, so subtract $w_1$ from it.": w_hat.cumsum(),
        "A score is the logarithm of the odds, not of the probability.": np.diff(
            np.log(shares), prepend=0
        ),
    }
    answers = [
        Answer("Gradient at zero", g, gradient_mistakes),
        Answer("Best weights", w_hat, weight_mistakes),
    ]
    return Question(PROMPT, SOLUTION, locals(), answers)

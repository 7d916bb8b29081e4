"""The training error of least squares and of ridge, with one feature."""

from solutions import ridge
from solutions.practice.question import Answer, Draw, Question

PROMPT = r"""
A model with one weight and no intercept predicts $wx$. Fit it to the points $@first$ and $@second$
by least squares, and by ridge regression with $\lambda = @lam$. Find the training error, the sum of
the squared residuals, of each fit.
"""

SOLUTION = r"""
With the inputs in a vector $x$ and the targets in $y$, the two weights are

$$
w_{\text{ols}} = \frac{x^\top y}{x^\top x} = \frac{@xy}{@xx} = @w_ols, \qquad
w_{\text{ridge}} = \frac{@xy}{@xx + @lam} = @w_ridge.
$$

Least squares leaves the residuals $r = y - w_{\text{ols}} x = @r$, whose squares add up to
$r^\top r = @L_ols$. Ridge adds the squared distance between the two vectors of predictions:

$$
L_{\text{ols}} + (w_{\text{ridge}} - w_{\text{ols}})^2 x^\top x = @L_ols + @gap = @L_ridge.
$$
"""


def question(draw: Draw) -> Question:
    x = draw.integers(1, 3, 2)
    xx = float(x @ x)
    lam = draw.choice([xx, 3 * xx, xx / 2])
    y = draw.integer(2, 6) * x + draw.choice([-1, 1]) * x[::-1] * [1, -1]
    w_ols, w_ridge = ridge.path(x, y, [0, lam]).ravel()
    r = y - w_ols * x
    L_ols, L_ridge = r @ r, ((y - w_ridge * x) ** 2).sum()

    first, second = zip(x, y, strict=True)
    xy, gap = x @ y, xx * (w_ridge - w_ols) ** 2
    mean = "That is the mean of the squared residuals. Give their sum."
    ridge_mistakes = {
        "You included the penalty. The training error is the squared residuals alone.": (
            L_ridge + lam * w_ridge**2
        ),
        "That is only the gap between the two errors.": gap,
        mean: L_ridge / 2,
    }
    answers = [
        Answer("Training error of least squares", L_ols, {mean: L_ols / 2}),
        Answer("Training error of ridge", L_ridge, ridge_mistakes),
    ]
    return Question(PROMPT, SOLUTION, locals(), answers)

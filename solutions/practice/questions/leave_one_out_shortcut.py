"""One leverage and one leave-one-out residual, for ridge with one feature."""

from solutions import ridge
from solutions.practice.question import Answer, Draw, Question

PROMPT = r"""
Ridge regression with $\lambda = @lam$, one feature and no intercept is fitted to the inputs
$x = @inputs$ and the targets $y = @targets$. Without refitting, find the leverage and the
leave-one-out residual of the third point.
"""

SOLUTION = r"""
With one feature, $A = x^\top x + \lambda = @A$ is a number, and the weight is
$w = x^\top y / A = @w$. The third point has the residual and the leverage

$$
r = y_3 - w x_3 = @r, \qquad h = \frac{x_3^2}{A} = @h.
$$

Leaving it out enlarges its residual to

$$
e = \frac{r}{1 - h} = @e.
$$
"""


def question(draw: Draw) -> Question:
    x, y, lam = draw.integers(1, 3, 3), draw.integers(-3, 5, 3), draw.integer(1, 4)
    draw.require(x[2] > 1, "an input of 1 hides a lost square")
    A, w = x @ x + lam, ridge.fit(x, y, lam)[0]
    draw.require(x @ y != 0 and 2 * (x @ y) % A == 0, "the weight is awkward by hand")
    r, h = y[2] - w * x[2], ridge.leverages(x, lam)[2]
    e = ridge.loo_residuals(x, y, lam)[2]

    inputs, targets = tuple(x), tuple(y)
    leverage_mistakes = {
        r"That is the leverage for least squares. Include $\lambda$.": ridge.leverages(x)[2],
        "The input appears twice in a leverage, so square it.": h / x[2],
    }
    residual_mistakes = {
        "That is the ordinary residual, from a fit that saw the point.": r,
        "Divide by $1 - h$: leaving a point out makes its residual larger.": r * (1 - h),
        "The sign is wrong: a residual is the target less the prediction.": -e,
    }
    answers = [
        Answer("Leverage $h$", h, leverage_mistakes),
        Answer("Leave-one-out residual $e$", e, residual_mistakes),
    ]
    return Question(PROMPT, SOLUTION, locals(), answers)

"""A ridge line whose intercept is not penalised."""

from solutions import least_squares, ridge
from solutions.practice.question import Answer, Draw, Question

PROMPT = r"""
Fit the line $wx + b$ to the inputs $x = @inputs$ and the targets $y = @targets$ by ridge regression
with $\lambda = @lam$. Penalise the slope, but not the intercept.
"""

SOLUTION = r"""
The means are $\bar x = @x_bar$ and $\bar y = @y_bar$. Subtract them:

$$
x_c = @x_c, \qquad y_c = @y_c.
$$

Ridge on the centred data is a single division:

$$
w = \frac{x_c^\top y_c}{x_c^\top x_c + \lambda} = \frac{@xy}{@xx + @lam} = @w.
$$

The line passes through the mean point, so

$$
b = \bar y - \bar x w = @y_bar - @x_bar \cdot @w = @b.
$$
"""


def question(draw: Draw) -> Question:
    x_bar, y_bar, lam = draw.integer(2, 4), draw.integer(4, 9), draw.integer(2, 4)
    x_c, y_c = draw.integers(-2, 2, 3), draw.integers(-3, 3, 3)
    x_c[2], y_c[2] = -x_c[:2].sum(), -y_c[:2].sum()
    xx, xy = x_c @ x_c, x_c @ y_c
    draw.require(xy != 0 and xx < 10, "the slope is zero, or the inputs are far apart")
    x, y = x_c + x_bar, y_c + y_bar
    (w,), b = ridge.fit_with_intercept(x, y, lam)
    b_penalised, w_penalised = ridge.fit(least_squares.polynomial_features(x, 1), y, lam)

    inputs, targets = tuple(x), tuple(y)
    slope_mistakes = {
        "That is least squares. Add the penalty to the denominator.": xy / xx,
        "Centre the inputs as well as the targets.": ridge.fit(x, y_c, lam)[0],
        "You penalised the intercept too. Centre the data instead.": w_penalised,
    }
    intercept_mistakes = {
        "That is the height of the line at the mean input, not at zero.": y_bar,
        r"Subtract $\bar x w$, so that the line meets the mean point.": y_bar + x_bar * w,
        "That is the intercept when it is penalised too.": b_penalised,
    }
    answers = [
        Answer("Slope $w$", w, slope_mistakes),
        Answer("Intercept $b$", b, intercept_mistakes),
    ]
    return Question(PROMPT, SOLUTION, locals(), answers)

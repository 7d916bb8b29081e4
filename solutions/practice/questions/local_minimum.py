"""Two steps of gradient descent on a parabola, and the step size at which it stops converging."""

from solutions import descent
from solutions.practice.question import Answer, Draw, Question
from solutions.practice.template import terms

PROMPT = r"""
Take two steps of gradient descent on $f(x) := @formula$, from $x_0 = @x_0$ with step size
$\eta = @{eta:g}$. Then find the smallest step size for which this descent fails to converge.
"""

SOLUTION = r"""
The slope at a point $x$ is $@slope$. Evaluate it afresh for each step:

$$
\begin{aligned}
x_1 &= x_0 - \eta f'(x_0) = @x_0 - @{eta:g} \cdot @g_0 = @{x_1:g} \\
x_2 &= x_1 - \eta f'(x_1) = @{x_1:g} - @{eta:g} \cdot @{g_1:g} = @{x_2:g}
\end{aligned}
$$

The curvature is $\mu = f''(x_0) = @mu$, and each step multiplies the distance to the minimum by
$1 - \eta\mu$. That factor reaches $-1$ at

$$
\eta_{\max} = \frac{2}{\mu} = @eta_max.
$$
"""


def question(draw: Draw) -> Question:
    a, b, x_0 = draw.integer(2, 4), draw.choice([-6, -4, -2, 2, 4, 6]), draw.integer(-3, 3)
    eta, mu = draw.choice([0.1, 0.2]), 2 * a
    draw.require(mu * x_0 + b, "the start is the minimum")
    _, x_1, x_2 = descent.fixed(lambda x: mu * x + b, [x_0], eta, max_steps=2).path[:, 0]
    g_0, g_1 = mu * x_0 + b, mu * x_1 + b
    eta_max = descent.stability_limit([[mu]])

    formula, slope = terms([a, b], ["x^2", "x"]), terms([mu, b], ["x", ""])
    uphill = x_0 + eta * g_0
    point_mistakes = {
        "That is the point after one step. Take another.": x_1,
        "You used the first slope twice. Evaluate it again at $x_1$.": x_1 - eta * g_0,
        "You went uphill. Descent subtracts the slope.": uphill + eta * (mu * uphill + b),
    }
    limit_mistakes = {
        "That step lands on the minimum. Longer ones overshoot, but can still converge.": 1 / mu,
        "The curvature is the second derivative, not the coefficient of $x^2$.": 2 / a,
    }
    answers = [
        Answer("Point $x_2$", x_2, point_mistakes),
        Answer(r"Limit $\eta_{\max}$", eta_max, limit_mistakes),
    ]
    return Question(PROMPT, SOLUTION, locals(), answers)

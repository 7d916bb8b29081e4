"""The first step of conjugate gradients in two variables, and the direction of the second."""

import numpy as np

from solutions import descent
from solutions.optimisation import conjugate_gradients
from solutions.practice.question import Answer, Draw, Question

PROMPT = r"""
Run conjugate gradients on $\frac12 w^\top H w - b^\top w$ from the origin, with

$$
H = @H, \qquad b = @b.
$$

Find the point $w_1$ after one step, and the second direction $p_1$, without rescaling it.
"""

SOLUTION = r"""
The first gradient is $g_0 = -b$<!-- check -->, so the first direction is $b$. The exact step is

$$
t_0 = \frac{b^\top b}{b^\top H b} = @t_0, \qquad w_1 = t_0 b = @w_1.
$$

The new gradient gives the coefficient,

$$
g_1 = H w_1 - b = @g_1, \qquad \beta_0 = \frac{\lVert g_1 \rVert^2}{\lVert g_0 \rVert^2} = @beta_0,
$$

and the new direction is

$$
p_1 = -g_1 + \beta_0 b = @p_1.
$$

As a check, $b^\top H p_1 = 0$<!-- check -->.
"""


def question(draw: Draw) -> Question:
    first, second, cross = draw.integer(2, 5), draw.integer(2, 5), draw.choice([-2, -1, 1, 2])
    draw.require(first * second > cross**2, "H is not positive definite")
    H = np.array([[first, cross], [cross, second]])
    b = draw.integer(2, 6) * np.array(draw.choice([[1, 0], [0, 1]]))
    g_0 = -b
    t_0 = descent.exact_step(H, g_0)
    w_1 = conjugate_gradients.minimise(H, b, [0, 0]).path[1]
    g_1 = H @ w_1 - b
    beta_0 = (g_1 @ H @ b) / (b @ H @ b)
    p_1 = -g_1 + beta_0 * b

    point_mistakes = {
        "You went uphill. The first direction is minus the gradient $Hw - b$.": -w_1,
        "The step length is upside down: the curvature goes underneath.": b / t_0,
    }
    direction_mistakes = {
        "That is steepest descent. Add a multiple of the last direction.": -g_1,
        r"Add $\beta_0$ times the last direction, not the last gradient.": -g_1 + beta_0 * g_0,
        r"$\beta_0$ is a ratio of squared lengths.": -g_1 + np.sqrt(beta_0) * b,
    }
    answers = [
        Answer("Point $w_1$", w_1, point_mistakes),
        Answer("Direction $p_1$", p_1, direction_mistakes),
    ]
    return Question(PROMPT, SOLUTION, locals(), answers)

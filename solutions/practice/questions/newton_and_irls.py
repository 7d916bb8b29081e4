"""One Newton step on the logistic loss with a single weight."""

import numpy as np

from solutions.classification import logistic
from solutions.optimisation import newton
from solutions.practice.question import Answer, Draw, Question

PROMPT = r"""
A classifier with one weight predicts $p_i = 1 / (1 + e^{-w x_i})$<!-- check -->. Its inputs are
$x = @inputs$, its labels are $y = @labels$, and at present $w = \log @odds$<!-- check -->.
Find the gradient $g$ and the Hessian $H$ of the logistic loss, summed over the examples, and take
one full Newton step.
"""

SOLUTION = r"""
Here $e^{-w x_i} = @odds^{-x_i}$<!-- check -->, so the probabilities and the factors
$s_i = p_i (1 - p_i)$<!-- check --> are

$$
p = @p, \qquad s = @s.
$$

With one feature, the gradient and the Hessian are numbers:

$$
g = \sum_i x_i (p_i - y_i) = @g
$$

$$
H = \sum_i s_i x_i^2 = @H
$$

The step ends at $w - g / H \approx @{after:.3f}$.
"""


def question(draw: Draw) -> Question:
    odds = draw.integer(2, 3)
    x, y = np.array(sorted(draw.sample([-2, -1, 1, 2], 3))), draw.integers(0, 1, 3)
    draw.require(len(set(np.sign(x) * (2 * y - 1))) == 2, "the loss has no minimum")
    inputs, labels, w = tuple(x), tuple(y), np.log(odds)
    p = logistic.probabilities(x, [w])
    s = p * (1 - p)
    g, H = logistic.gradient(x, y, [w])[0], logistic.hessian(x, [w])[0, 0]
    after = w + newton.direction(H, g)[0]

    gradient_mistakes = {"The sign is wrong: the residual is prediction minus label.": -g}
    hessian_mistakes = {
        "You left out the factors $p_i (1 - p_i)$.": x @ x,
        "Each $p_i (1 - p_i)$ multiplies the square of its input.": s.sum(),
    }
    step_mistakes = {
        "You went uphill. Subtract $g / H$.": w + g / H,
        "That is the step alone. Add it to the present weight.": -g / H,
        "That is a gradient step. Divide the gradient by the Hessian.": w - g,
    }
    answers = [
        Answer("Gradient $g$", g, gradient_mistakes),
        Answer("Hessian $H$", H, hessian_mistakes),
        Answer("Next weight", after, step_mistakes),
    ]
    return Question(PROMPT, SOLUTION, locals(), answers)

"""The cross-entropy of three logits, and its gradient."""

import numpy as np

from solutions.network import losses
from solutions.numerics import probability
from solutions.practice.question import Answer, Draw, Question

PROMPT = r"""
Three classes have the logits $z_k = @shift + \log a_k$<!-- check -->, where $a = @amounts$. The
true class is class @y. Find the cross-entropy loss and its gradient with respect to the logits.
"""

SOLUTION = r"""
A shift of all the logits changes nothing, so drop the @shift. The exponentials are then the $a_k$,
and dividing by their sum gives

$$
p = \frac{1}{@total} @a = @p.
$$

The loss is $\ell = -\log p_@y \approx @{ell:.3f}$. The gradient $g$ is the probabilities minus the
one-hot target:

$$
g = @p - @t = @g.
$$
"""


def question(draw: Draw) -> Question:
    a, y = np.array(draw.sample(range(1, 8), 3)), draw.integer(1, 3)
    shift = 100 * draw.integer(8, 12)
    amounts, total, t = tuple(a), a.sum(), np.eye(3)[y - 1]
    z = shift + np.log(a)
    p = probability.softmax(np.log(a))
    ell = losses.softmax_cross_entropy(z, [y - 1])
    g = losses.softmax_cross_entropy_gradient(np.log(a), [y - 1])[0]

    loss_mistakes = {
        "That is the logarithm of the probability. The loss is its negative.": -ell,
        "Use the natural logarithm, not base 10.": ell / np.log(10),
        "Only the true class's probability enters the loss.": -np.log(p).sum(),
    }
    gradient_mistakes = {
        "The sign is wrong: the gradient is prediction minus target.": -g,
        "The other logits matter too, through the denominator.": g * t,
        "Those are the probabilities. Subtract the one-hot target.": p,
    }
    answers = [
        Answer(r"Loss $\ell$", ell, loss_mistakes),
        Answer("Gradient", g, gradient_mistakes),
    ]
    return Question(PROMPT, SOLUTION, locals(), answers)

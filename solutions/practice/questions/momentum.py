"""The best step size, momentum and rate for a Hessian whose extreme eigenvalues are squares."""

import numpy as np

from solutions import descent
from solutions.optimisation import momentum
from solutions.practice.question import Answer, Draw, Question

PROMPT = r"""
The Hessian of a quadratic has the eigenvalues $@eigenvalues$. Find the best rate $r$ that
momentum can achieve, and the $\beta$ and $\eta$ that achieve it.
"""

SOLUTION = r"""
Only the extreme eigenvalues count. They give $\sqrt\kappa = \sqrt{@high / @low} = @root$, so

$$
r = \frac{\sqrt\kappa - 1}{\sqrt\kappa + 1} = @r, \qquad \beta = r^2 = @beta.
$$

The step size that puts them at the two ends of the interval is

$$
\eta = \frac{4}{(\sqrt{@low} + \sqrt{@high})^2} = @eta.
$$
"""


def question(draw: Draw) -> Question:
    low, high = draw.integer(1, 3) ** 2, draw.integer(4, 9) ** 2
    eigenvalues = (low, draw.integer(low + 1, high - 1), high)
    H, kappa = np.diag(eigenvalues), high / low
    eta, beta = momentum.best_parameters(H)
    r, root = np.sqrt(beta), np.sqrt(kappa)

    rate_mistakes = {
        r"That is the rate of plain descent. Momentum depends on $\sqrt\kappa$.": descent.rate(H),
        r"That is $\beta$, the product of the two roots. The rate is the size of one.": beta,
    }
    beta_mistakes = {
        r"That is the rate, which is $\sqrt\beta$.": r,
        r"You used $\kappa$ where its square root belongs.": descent.rate(H) ** 2,
    }
    step_mistakes = {
        "That is the best plain step. Momentum allows a longer one.": descent.best_step(H),
        r"That is $\sqrt\eta$. Square it.": np.sqrt(eta),
    }
    answers = [
        Answer("Rate $r$", r, rate_mistakes),
        Answer(r"Momentum $\beta$", beta, beta_mistakes),
        Answer(r"Step size $\eta$", eta, step_mistakes),
    ]
    return Question(PROMPT, SOLUTION, locals(), answers)

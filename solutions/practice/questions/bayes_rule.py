"""The posteriors of three classes at one point, and the Bayes decision there."""

import numpy as np

from solutions.classification import decision
from solutions.practice.question import Answer, Choice, Draw, Question

CLASSES = ["Class 1", "Class 2", "Class 3"]
PRIORS = [(1, 3, 6), (2, 3, 5), (1, 4, 5), (1, 2, 7)]

PROMPT = r"""
Three classes have the priors $\pi = @{priors:g}$. At a point $x$ their densities are
$p = @{densities:g}$. Find the posteriors, the class that the Bayes rule chooses under 0–1 loss,
and the probability that this choice is wrong.
"""

SOLUTION = r"""
For the posteriors $q$, multiply each density by its prior and divide by the sum of the products,
$\pi^\top p = @{total:g}$:

$$
q = \frac{1}{@{total:g}} @{joint:g} \approx @{q:.3f}.
$$

@best has the largest posterior. That choice is wrong with probability
$1 - \max_k q_k \approx @{error:.3f}$.
"""


def question(draw: Draw) -> Question:
    pi = np.array(draw.sample(draw.choice(PRIORS), 3)) / 10
    p = np.array(draw.sample(range(1, 10), 3)) / 10
    priors, densities, joint, total = tuple(pi), tuple(p), pi * p, pi @ p
    q = decision.posteriors(np.log(p), pi)
    draw.require(np.diff(np.sort(q))[-1] > 0.02, "two classes nearly tie")
    best, error = CLASSES[int(decision.bayes_rule(q))], decision.risks(q).min()

    posterior_mistakes = {
        "These do not sum to 1. Divide each product by the sum of all three.": joint,
        "You left out the priors. Multiply each density by its prior first.": p / p.sum(),
    }
    densest = "That class has the largest density, but its prior counts too."
    error_mistakes = {"That is the probability of being right.": 1 - error}
    answers: list[Answer | Choice] = [
        Answer("Posteriors", q, posterior_mistakes),
        Choice("The Bayes rule chooses", best, CLASSES, {densest: CLASSES[p.argmax()]}),
        Answer("Probability of a mistake", error, error_mistakes),
    ]
    return Question(PROMPT, SOLUTION, locals(), answers)

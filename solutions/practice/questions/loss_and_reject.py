"""The best of two actions and rejecting, for unequal costs."""

import numpy as np

from solutions.classification import decision
from solutions.practice.question import Answer, Choice, Draw, Question

ACTIONS = ["Ship", "Scrap", "Inspect"]

PROMPT = r"""
Shipping a cracked casting costs $@miss$, and scrapping a sound one costs $@waste$. The right action
costs nothing. An inspection costs $@c$ and finds the truth. A casting is cracked with probability
$p = @{p:g}$. Find the risks of shipping and of scrapping it, and the best action. If there were no
inspection, above what probability of a crack would you scrap?
"""

SOLUTION = r"""
Weight the cost of each mistake by its probability:

$$
R_1 = @miss p = @{R_1:g}, \qquad R_2 = @waste (1 - p) = @{R_2:g}.
$$

Inspecting risks $@c$, and the least of the three risks wins: **@best**. Shipping and scrapping tie
at the threshold

$$
t = \frac{@waste}{@waste + @miss} \approx @{t:.3f}.
$$
"""


def question(draw: Draw) -> Question:
    waste, miss = draw.sample([5, 10, 15, 20, 30, 40], 2)
    p, c = draw.integer(1, 9) / 10, draw.integer(2, 9)
    loss = np.array([[0, waste, c], [miss, 0, c]])
    R_1, R_2, _ = risks = decision.risks([1 - p, p], loss)
    draw.require(np.diff(np.sort(risks)).min() > 0.1, "two actions tie")
    best, t = ACTIONS[int(decision.bayes_rule([1 - p, p], loss))], waste / (waste + miss)

    risk_mistakes = {
        "You swapped the costs. Shipping is the mistake when there is a crack.": (
            decision.risks([1 - p, p], loss[:, :2].T)
        ),
        "You swapped the probabilities: $p$ is the chance of a crack.": (
            decision.risks([p, 1 - p], loss[:, :2])
        ),
    }
    dearest = "That has the largest risk. A risk is a cost, so smaller is better."
    threshold_mistakes = {
        "The wrong cost is on top. A dearer miss must lower the threshold.": 1 - t,
        "That is the threshold on the odds $p / (1 - p)$. Solve for $p$.": waste / miss,
    }
    answers: list[Answer | Choice] = [
        Answer("Risks of shipping and of scrapping", risks[:2], risk_mistakes, 1),
        Choice("Best action", best, ACTIONS, {dearest: ACTIONS[risks.argmax()]}),
        Answer("Threshold", t, threshold_mistakes),
    ]
    return Question(PROMPT, SOLUTION, locals(), answers)

"""The dual of a soft-margin SVM on two points."""

from solutions import svm
from solutions.practice.question import Answer, Draw, Question

PROMPT = r"""
A soft-margin SVM with $C = @C$ is fitted to two points: $@negative$ with the label $-1$, and
$@positive$ with the label $+1$. Solve the dual. Find the multiplier $\alpha$ of the positive point,
and the weights $w$.
"""

SOLUTION = r"""
The multipliers times the labels must sum to zero, so both points have the same $\alpha$. The
weights are then $\alpha u$, where $u = @step$ is the positive point less the negative one.
With $\lVert u \rVert^2 = @squared$, the dual objective is

$$
D(\alpha) := 2\alpha - \tfrac12 \alpha^2 \lVert u \rVert^2.
$$

This parabola peaks at $2 / \lVert u \rVert^2 = @peak$, but $\alpha$ may not exceed $C$. So

$$
\alpha = \min(@peak, @C) = @alpha, \qquad w = \alpha u = @w.
$$
"""


def question(draw: Draw) -> Question:
    start, u = draw.integers(-2, 2, 2), draw.integers(-3, 3, 2)
    squared, C = u @ u, draw.choice([1 / 10, 1 / 8, 1 / 4, 1 / 2, 1])
    draw.require(squared in (2, 4, 5, 8, 10), "the fractions are awkward")
    plane = svm.fit_soft([start, start + u], [-1, 1], C)
    alpha, w, peak = plane.multipliers[1], plane.w, 2 / float(squared)
    negative, positive, step = tuple(start), tuple(start + u), tuple(u)

    if peak > C:
        mistakes = {"That is the hard-margin answer. No multiplier may exceed $C$.": peak}
    else:
        mistakes = {
            "$C$ is only a cap. Does the dual peak before it gets there?": C,
            "Both multipliers count in the sum at the front of the dual.": peak / 2,
        }
    weight_mistakes = {
        "The signs are reversed. Weight each point by its multiplier and its own label.": -w,
        "You added the points. The negative one enters with its label $-1$.": (
            alpha * (2 * start + u)
        ),
    }
    answers = [
        Answer(r"Multiplier $\alpha$", alpha, mistakes),
        Answer("Weights $w$", w, weight_mistakes),
    ]
    return Question(PROMPT, SOLUTION, locals(), answers)

"""The hard-margin SVM of two points in the plane."""

import numpy as np

from solutions import svm
from solutions.practice.question import Answer, Draw, Question

PROMPT = r"""
A hard-margin SVM is fitted to two feature vectors: $@negative$ with the label $-1$, and
$@positive$ with the label $+1$. Find its margin (the distance from the boundary to either
point), its weights $w$ and its intercept $w_0$.
"""

SOLUTION = r"""
The step from the negative point to the positive one is $v = @step$, with
$\lVert v \rVert^2 = @squared$. The margin is half its length:

$$
\gamma = \frac{\sqrt{@squared}}{2} \approx @{gamma:.3f}.
$$

The weights point along $v$ and have the length $1 / \gamma$:

$$
w = \frac{2 v}{\lVert v \rVert^2} = @w.
$$

At the positive point $p = @positive$ the classifier must give $1$, so

$$
w_0 = 1 - w^\top p = 1 - @height = @w_0.
$$
"""


def question(draw: Draw) -> Question:
    start, v = draw.integers(-2, 3, 2), draw.integers(-4, 4, 2)
    p, squared = start + v, v @ v
    draw.require(squared in (5, 8, 10, 20, 25), "the fractions are awkward")
    plane = svm.fit([start, p], [-1, 1])
    gamma, w, w_0, height = plane.margin, plane.w, plane.b, plane.w @ p
    negative, positive, step = tuple(start), tuple(p), tuple(v)

    margin_mistakes = {
        "That is the whole distance between the points. The boundary lies midway, so you have "
        "doubled the margin.": 2 * gamma,
        r"That is $\lVert w \rVert$. The margin is its reciprocal.": 1 / gamma,
    }
    weight_mistakes = {
        "These are half as long as they should be, as if the margin were doubled. The classifier "
        "must rise by 2 between the points.": w / 2,
        "These point the wrong way: $w$ points towards the label $+1$.": -w,
        r"The direction is right, but the length must be 1 over the margin.": v / np.sqrt(squared),
    }
    intercept_mistakes = {
        "That puts the positive point on the boundary. It belongs on the margin.": w_0 - 1,
        "That puts the negative point on the boundary. It belongs on the margin.": w_0 + 1,
    }
    answers = [
        Answer("Margin", gamma, margin_mistakes),
        Answer("Weights $w$", w, weight_mistakes),
        Answer("Intercept $w_0$", w_0, intercept_mistakes),
    ]
    return Question(PROMPT, SOLUTION, locals(), answers)

"""A forward pass through two ReLU units."""

import numpy as np

from solutions import network
from solutions.practice.question import Answer, Draw, Question

PROMPT = r"""
A network has two ReLU hidden units, with

$$
W = @W, \qquad b = @b.
$$

Its output has the weights $v = @weights$ and the bias $c = @c$. Find the hidden outputs and the
score at the point $x = @point$.
"""

SOLUTION = r"""
Each row of $W$ gives one unit's weighted sum:

$$
Wx + b = @sums + @b = @z.
$$

The ReLU keeps the positive entry and turns the negative one into zero, which gives $h$ and then
the score:

$$
\begin{pmatrix} \max(@z1, 0) \\ \max(@z2, 0) \end{pmatrix} = @h, \qquad
v^\top h + c = @v1 \cdot @h1 + @v2 \cdot @h2 + @c = @a.
$$
"""


def question(draw: Draw) -> Question:
    W, b, x = draw.integers(-2, 3, 2, 2), draw.integers(-2, 2, 2), draw.integers(1, 3, 2)
    v, c = np.array(draw.sample([-3, -2, 2, 3], 2)), draw.choice([-2, -1, 1, 2])
    sums, z = W @ x, W @ x + b
    draw.require(z.prod() < 0, "the units are not one on and one off")
    _, (h,), ((a,),) = network.forward(network.Network([W, [v]], [b, [c]], "relu"), [x])

    weights, point, (v1, v2), (z1, z2), (h1, h2) = tuple(v), tuple(x), v, z, h
    hidden_mistakes = {
        "Those are the weighted sums. Apply the ReLU to each.": z,
        "Add the bias before the ReLU, not after it.": np.maximum(sums, 0) + b,
        "A unit's weights are a row of $W$, not a column.": np.maximum(W.T @ x + b, 0),
    }
    score_mistakes = {
        "The output sees the hidden units after their ReLU.": v @ z + c,
        "Add the output's bias $c$.": v @ h,
    }
    answers = [
        Answer("Hidden outputs $h$", h, hidden_mistakes, decimals=0),
        Answer("Score $a$", a, score_mistakes, decimals=0),
    ]
    return Question(PROMPT, SOLUTION, locals(), answers)

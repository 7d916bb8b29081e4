"""The lasso for orthonormal features."""

import numpy as np

from solutions import lasso, ridge
from solutions.practice.question import Answer, Draw, Question

PROMPT = r"""
Three orthonormal features have the least-squares weights $z = @weights$. Find the weights that
minimise $\lVert Xw - y \rVert^2 + \lambda \lVert w \rVert_1$ for $\lambda = @lam$, and the smallest
$\lambda$ that makes them all zero.
"""

SOLUTION = r"""
With orthonormal features each weight is soft-thresholded on its own. It moves a distance
$\lambda / 2 = @t$ towards zero, and stops if it gets there:

$$
w = \begin{pmatrix} (@a1 - @t)_+ \cdot @s1 \\ (@a2 - @t)_+ \cdot @s2 \\ (@a3 - @t)_+ \cdot @s3
\end{pmatrix} = @w.
$$

Here $(u)_+$ is the larger of $u$ and zero, and the second factor restores the sign. Every weight
is zero once the threshold reaches the size of the largest, at

$$
\lambda_{\max} = 2 \cdot @largest = @lam_max.
$$
"""


def question(draw: Draw) -> Question:
    sizes, signs = np.array(draw.sample(range(1, 9), 3)), 2 * draw.integers(0, 1, 3) - 1
    z, lam = sizes * signs, draw.integer(3, 8)
    t, largest = lam / 2, sizes.max()
    draw.require(sizes.min() < t < largest, "no weight is dropped, or all are")
    w, lam_max = lasso.fit(np.eye(3), z, lam), lasso.lam_max(np.eye(3), z)

    weights, (a1, a2, a3), (s1, s2, s3) = tuple(z), sizes, signs
    weight_mistakes = {
        r"The threshold for this loss is half of $\lambda$.": lasso.soft_threshold(z, lam),
        "A weight that reaches zero stops there. It does not change sign.": z - t * signs,
        "The weights that survive are shrunk too.": z * (sizes > t),
        "That is ridge. The lasso subtracts instead of dividing.": ridge.fit(np.eye(3), z, lam),
    }
    penalty_mistakes = {
        r"That is the threshold. Which $\lambda$ gives it?": largest,
        "That removes only the smallest weight.": 2 * sizes.min(),
    }
    answers = [
        Answer("Weights $w$", w, weight_mistakes, 2),
        Answer(r"Smallest $\lambda$ with all weights zero", lam_max, penalty_mistakes, 0),
    ]
    return Question(PROMPT, SOLUTION, locals(), answers)

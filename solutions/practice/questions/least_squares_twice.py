"""The least-squares line through three points."""

import numpy as np

from solutions import least_squares
from solutions.practice.question import Answer, Draw, Question

PROMPT = r"""
Fit the line $w_1 + w_2 t$ to the points $@first$, $@second$ and $@third$ by least squares. What is
the sum of the squared residuals?
"""

SOLUTION = r"""
With a column of ones for the intercept,

$$
X = @X, \qquad y = @y.
$$

The normal equations $X^\top X w = X^\top y$ are

$$
@A w = @b,
$$

and eliminating one unknown gives $w = @w$. The residuals are

$$
r = y - Xw = @r,
$$

and their squares add up to $r^\top r = @J$. As a check, the residuals themselves add up to zero.
"""


def question(draw: Draw) -> Question:
    t, y = np.array(sorted(draw.sample(range(-2, 4), 3))), draw.integers(-3, 6, 3)
    X = least_squares.polynomial_features(t, 1)
    w = least_squares.fit(X, y)
    draw.require(np.allclose(2 * w, np.round(2 * w)), "the weights are not multiples of ½")
    r = y - X @ w
    J = r @ r

    first, second, third = zip(t, y, strict=True)
    A, b = X.T @ X, X.T @ y
    weight_mistakes = {
        "The intercept comes first, then the slope.": w[::-1],
        r"That is $X^\top y$, the right-hand side. There is still a system to solve.": b,
        r"You used only the diagonal of $X^\top X$. Solve both equations together.": (
            b / A.diagonal()
        ),
    }
    error_mistakes = {
        "That is the mean of the squares. Give their sum.": J / 3,
        r"That is the length $\lVert r \rVert$. Give its square.": np.sqrt(J),
    }
    answers = [
        Answer("Weights $(w_1, w_2)$", w, weight_mistakes),
        Answer("Sum of squared residuals", J, error_mistakes),
    ]
    return Question(PROMPT, SOLUTION, locals(), answers)

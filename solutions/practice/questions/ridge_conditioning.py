"""The condition number before and after the ridge penalty, and the steps that stay stable."""

import numpy as np

from solutions import conditioning, descent
from solutions.practice.question import Answer, Draw, Question

PROMPT = r"""
The matrix $X$ has two columns, and its singular values are $@s1$ and $@s2$. Gradient descent runs
on $\tfrac12 \lVert Xw - y \rVert^2 + \lambda \lVert w \rVert^2$. Find the condition number of the
Hessian without the penalty, and with $\lambda = @lam$. With the penalty, which step length must
descent stay below?
"""

SOLUTION = r"""
The Hessian is $X^\top X + 2 \lambda I$. The eigenvalues of $X^\top X$ are the squares of the
singular values, so without the penalty the condition number is

$$
\frac{@s1^2}{@s2^2} = @before.
$$

The penalty adds $2 \lambda$ to both eigenvalues, which brings their ratio down to

$$
\frac{@a + 2 \cdot @lam}{@b + 2 \cdot @lam} = @after.
$$

Descent is stable while the step is below 2 over the largest eigenvalue:

$$
\frac{2}{@a + 2 \cdot @lam} = @limit.
$$
"""


def question(draw: Draw) -> Question:
    s2, s1 = sorted(draw.sample(range(1, 8), 2))
    lam = draw.choice([0.5, 1, 2, 3, 4])
    X = np.diag([s1, s2])
    hessian = X.T @ X + 2 * lam * np.eye(2)

    before = conditioning.condition_number(X.T @ X)
    after = conditioning.condition_number(hessian)
    limit = descent.stability_limit(hessian)

    a, b = s1**2, s2**2
    not_squared = r"Square the singular values: the Hessian holds $X^\top X$, not $X$."
    half_penalty = r"This penalty has no half in front, so it adds $2 \lambda$, not $\lambda$."
    before_mistakes = {not_squared: s1 / s2, "Put the larger eigenvalue on top.": b / a}
    after_mistakes = {
        not_squared: (s1 + 2 * lam) / (s2 + 2 * lam),
        half_penalty: (a + lam) / (b + lam),
    }
    limit_mistakes = {
        "The largest eigenvalue sets the limit, not the smallest.": 2 / (b + 2 * lam),
        "That step is safe, but so are steps up to twice as long.": limit / 2,
        "The penalty raises the largest eigenvalue too.": 2 / a,
    }
    answers = [
        Answer(r"$\kappa$ without the penalty", before, before_mistakes),
        Answer(r"$\kappa$ with the penalty", after, after_mistakes),
        Answer("Limit on the step length", limit, limit_mistakes, decimals=4),
    ]
    return Question(PROMPT, SOLUTION, locals(), answers)

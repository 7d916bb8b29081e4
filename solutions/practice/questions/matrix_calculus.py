"""The gradient and Hessian of a quadratic whose matrix is not symmetric."""

from solutions.practice.question import Answer, Draw, Question

PROMPT = r"""
Find the Hessian of $f(w) := w^\top A w + c^\top w$, and its gradient at the point $p$, for

$$
A = @A, \qquad c = @c, \qquad p = @p.
$$
"""

SOLUTION = r"""
The gradient is $(A + A^\top) w + c$. Its Jacobian, the Hessian, is the matrix in front of $w$:

$$
\nabla^2 f(p) = A + A^\top = @H.
$$

At the point $p$,

$$
\nabla f(p) = @H @p + @c = @g.
$$
"""


def question(draw: Draw) -> Question:
    A, c, p = draw.integers(-2, 3, 2, 2), draw.integers(-3, 3, 2), draw.integers(-2, 2, 2)
    H = A + A.T
    g = H @ p + c

    not_symmetric = "Doubling $A$ is right only if it is symmetric, and this one is not."
    once = r"The vector $w$ occurs twice in $w^\top A w$, and each occurrence gives a term."
    hessian_mistakes = {not_symmetric: 2 * A, once: A}
    gradient_mistakes = {
        not_symmetric: 2 * A @ p + c,
        once: A @ p + c,
        r"You left out the gradient of $c^\top w$.": H @ p,
    }
    answers = [
        Answer("Hessian", H, hessian_mistakes, decimals=0),
        Answer("Gradient at $p$", g, gradient_mistakes, decimals=0),
    ]
    return Question(PROMPT, SOLUTION, locals(), answers)

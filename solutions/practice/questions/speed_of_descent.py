"""The condition number, best fixed step and rate of a 2 × 2 system with orthogonal columns."""

import numpy as np

from solutions import conditioning, descent
from solutions.practice.question import Answer, Draw, Question

PROMPT = r"""
Gradient descent minimises $\frac12 \lVert Xw - y \rVert^2$ for

$$
X = @X.
$$

Find the condition number $\kappa$ of the Hessian, the best fixed step size $\eta$, and the factor
$\rho$ by which that step multiplies the length of the error.
"""

SOLUTION = r"""
The Hessian is diagonal, so its eigenvalues can be read off:

$$
X^\top X = @H, \qquad \kappa = \frac{@high}{@low} \approx @{kappa:.3f}.
$$

The best step balances the flat direction against the steep one:

$$
\eta = \frac{2}{@high + @low} = @eta, \qquad \rho = \frac{\kappa - 1}{\kappa + 1} = @rho.
$$
"""


def question(draw: Draw) -> Question:
    columns = draw.choice([[[1, 0], [0, 1]], [[1, -1], [1, 1]], [[0, 1], [1, 0]]])
    X = np.array(columns) * draw.sample(range(1, 6), 2)
    H = X.T @ X
    low, high = descent.curvatures(H)
    kappa, eta, rho = conditioning.condition_number(H), descent.best_step(H), descent.rate(H)

    root = np.sqrt(kappa)
    kappa_mistakes = {
        r"That belongs to $X$. The Hessian is $X^\top X$.": root,
        "The largest eigenvalue goes on top.": 1 / kappa,
    }
    step_mistakes = {
        "That is the limit at which descent stops converging.": descent.stability_limit(H),
        "That step is best for the steep direction alone. Balance the two.": 1 / high,
    }
    rate_mistakes = {
        r"Use the condition number of $X^\top X$, not of $X$.": (root - 1) / (root + 1),
        r"That is the factor for the step $1/\mu_{\max}$, which is not the best.": 1 - 1 / kappa,
    }
    answers = [
        Answer(r"Condition number $\kappa$", kappa, kappa_mistakes),
        Answer(r"Step size $\eta$", eta, step_mistakes),
        Answer(r"Factor $\rho$", rho, rate_mistakes),
    ]
    return Question(PROMPT, SOLUTION, locals(), answers)

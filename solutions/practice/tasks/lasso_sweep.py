"""One sweep of coordinate descent for the lasso."""

import numpy as np

from solutions import lasso
from solutions.numerics.checks import Matrix, Vector
from solutions.practice import inputs
from solutions.practice.task import Task

_ANSWER = """
w = np.array(w, dtype=float)
for j in range(len(w)):
    a = X[:, j]
    r = y - X @ w + a * w[j]  # what the other columns leave
    shrunk = np.sign(a @ r) * max(abs(a @ r) - lam / 2, 0)
    w[j] = shrunk / (a @ a)
return w
"""


def _inputs(rng: np.random.Generator, size: int) -> tuple[Matrix, Vector, Vector, float]:
    X, y = inputs.regression(rng, size)
    # An odd number of fifths, so that the first threshold never ties with a multiple of ⅛.
    return X, y, inputs.numbers(rng, size), float(rng.choice([0.6, 1.4, 4.2, 8.6]))


TASK = Task(
    signature="lasso_sweep(X, y, w, lam)",
    prompt=(
        "Do one sweep of coordinate descent on ‖Xw − y‖² + λ‖w‖₁, starting from `w`. Give each "
        "weight in turn, from first to last, its best value for the current values of the others."
    ),
    docstring="X has shape (n, d), y (n,), w (d,), and lam > 0. Return the new w, shape (d,).",
    answer=_ANSWER,
    inputs=_inputs,
    expected=lasso.sweep,
    mistakes={
        _ANSWER.replace("lam / 2", "lam"): (
            "The threshold is twice too large: this loss has no ½ before the squared error."
        ),
        _ANSWER.replace(" + a * w[j]", ""): (
            "Fit each weight to what the other columns leave: add its own part back first."
        ),
        _ANSWER.replace(" / (a @ a)", ""): "The columns need not have length 1.",
        _ANSWER.replace("max(abs(a @ r) - lam / 2, 0)", "(abs(a @ r) - lam / 2)"): (
            "A weight that reaches zero stops there. Yours carries on and changes sign."
        ),
        _ANSWER.replace("for j", "start = w.copy()\nfor j").replace("X @ w", "X @ start"): (
            "Each weight must see the new values of the weights before it."
        ),
    },
)

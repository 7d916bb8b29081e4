"""Least squares by the normal equations."""

from solutions import least_squares
from solutions.practice import inputs
from solutions.practice.task import Task

TASK = Task(
    signature="least_squares(X, y)",
    prompt="Return the weights that minimise ‖Xw − y‖². The columns of `X` are independent.",
    docstring="X has shape (n, d) and y (n,). Return w, shape (d,).",
    answer="return np.linalg.solve(X.T @ X, X.T @ y)",
    inputs=inputs.regression,
    expected=least_squares.fit,
    mistakes={
        "return X.T @ y": "Xᵀy is only the right-hand side: there is still a system to solve.",
        "return (1 / (X.T @ X)) @ X.T @ y": "`1 / A` inverts each entry of A, not the matrix.",
        "return np.linalg.solve(X.T @ X, X.T @ y[:, None])": "Keep y one-dimensional.",
    },
)

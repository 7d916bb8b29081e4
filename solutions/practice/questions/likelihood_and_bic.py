"""Score three polynomial fits by BIC, and choose one."""

import numpy as np

from solutions import selection
from solutions.practice.question import Answer, Choice, Draw, Question

MODELS = ["The line", "The quadratic", "The cubic"]

PROMPT = r"""
A line, a quadratic and a cubic are fitted to $@n$ points. Their mean squared errors are $@m1$,
$@m2$ and $@m3$. Score each by $-\tfrac{n}{2} \log \mathrm{MSE} - \tfrac{D}{2} \log n$, where $D$
counts its coefficients and the logarithm is natural. Which does BIC choose?
"""

SOLUTION = r"""
A polynomial has one coefficient more than its degree, so $D$ is 2, 3 and 4. The scores are

$$
\begin{aligned}
-\tfrac{@n}{2} \log @m1 - \tfrac{2}{2} \log @n &\approx @{line:.2f} && \text{the line} \\
-\tfrac{@n}{2} \log @m2 - \tfrac{3}{2} \log @n &\approx @{quadratic:.2f} && \text{the quadratic} \\
-\tfrac{@n}{2} \log @m3 - \tfrac{4}{2} \log @n &\approx @{cubic:.2f} && \text{the cubic}
\end{aligned}
$$

Each is a log-likelihood less a penalty, so larger is better. @best wins.
"""


def question(draw: Draw) -> Question:
    n = draw.choice([8, 10, 12, 16, 20])
    m3, m2, m1 = sorted(draw.sample(range(12, 25), 3))
    mse, D = np.array([m1, m2, m3]), np.array([2, 3, 4])

    constant = -n / 2 * (1 + np.log(2 * np.pi))  # `selection.bic` keeps it; the question does not
    errors = np.sqrt(mse)[:, None] * np.ones(n)
    scores = np.array([selection.bic(e, 0 * e, k) for e, k in zip(errors, D, strict=True)])
    scores -= constant
    draw.require(np.diff(np.sort(scores)).min() > 0.1, "two scores nearly tie")

    line, quadratic, cubic = scores
    best, worst = MODELS[scores.argmax()], MODELS[scores.argmin()]
    score_mistakes = {
        "Count the intercept too: a line has two coefficients.": scores + np.log(n) / 2,
        "The penalty is subtracted, not added.": scores + D * np.log(n),
        "Use the natural logarithm, not base 10.": scores / np.log(10),
    }
    lowest = "That is the lowest score. Here BIC is a penalised log-likelihood: larger is better."
    answers: list[Answer | Choice] = [
        Answer("Scores of the line, the quadratic and the cubic", scores, score_mistakes, 2),
        Choice("BIC chooses", best, MODELS, {lowest: worst}),
    ]
    return Question(PROMPT, SOLUTION, locals(), answers)

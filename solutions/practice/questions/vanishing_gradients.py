"""How much of the error survives a few ReLU layers, and the variance that keeps it steady."""

from solutions.network.layers import ACTIVATIONS
from solutions.practice.question import Answer, Draw, Question

PROMPT = r"""
A ReLU network has $m = @m$ units in every hidden layer. Its weights are independent and normal,
with mean 0 and variance $v = @v$. By what factor do you expect the squared length of the error to
change over $k = @k$ steps back? Which standard deviation of the weights would keep it steady?
"""

SOLUTION = r"""
Each unit adds up $m$ terms of variance $v$, and half of the units are switched off. So one step
multiplies the expected squared length by $m v / 2 = @step$<!-- check -->, and $k$ steps by

$$
(m v / 2)^k = @factor.
$$

One step changes nothing when the variance is $2 / m$. The standard deviation is then

$$
\sqrt{2 / m} = @deviation.
$$
"""


def question(draw: Draw) -> Question:
    m, k = draw.choice([8, 18, 32, 50]), draw.integer(2, 4)
    v = draw.choice([1, 3, 4, 6]) / m
    steady = ACTIVATIONS["relu"].scale ** 2 / m
    step, deviation = v / steady, steady**0.5
    factor = step**k

    factor_mistakes = {
        "That is a network without activations. Some of the ReLUs are off.": (m * v) ** k,
        "That is one step. Every step multiplies by it again.": step,
        "That is the factor for the length. The question asks for its square.": factor**0.5,
    }
    deviation_mistakes = {
        "That is the variance. Take its square root.": steady,
        "That suits tanh. A ReLU passes on less, so it needs larger weights.": m**-0.5,
    }
    answers = [
        Answer("Factor", factor, factor_mistakes),
        Answer("Standard deviation", deviation, deviation_mistakes),
    ]
    return Question(PROMPT, SOLUTION, locals(), answers)

"""One round of Lloyd's algorithm on a line."""

import numpy as np

from solutions.practice.question import Answer, Draw, Question
from solutions.unsupervised import kmeans

PROMPT = r"""
Five points on a line are at $x = @points$. Do one round of Lloyd's algorithm from the centres
$m = @start$: assign, then average. Find the new centres, and the cost $J$ straight after
averaging, before any point is assigned again.
"""

SOLUTION = r"""
The border is at $(m_1 + m_2) / 2 = @border$, so the clusters are $@left$ and $@right$. Their
means are the new centres:

$$
\left( \frac{@left_sum}{@left_size}, \frac{@right_sum}{@right_size} \right) = @centres.
$$

The cost adds up the squared distance from each point to the mean of its cluster:

$$
@e1^2 + @e2^2 + @e3^2 + @e4^2 + @e5^2 = @J.
$$
"""


def question(draw: Draw) -> Question:
    x = np.sort(draw.sample(range(16), 5))
    m = x[[0, draw.integer(3, 4)]]
    border, clusters = m.mean(), kmeans.assign(x, m)
    draw.require(border not in x, "a point lies on the border")
    draw.require(clusters.sum() in (2, 3), "a cluster has a single point")
    centres = kmeans.lloyd(x, m, max_steps=1).centres[:, 0]
    draw.require(not (2 * centres % 1).any(), "a mean has thirds")
    e1, e2, e3, e4, e5 = distances = np.abs(x - centres[clusters])
    J = distances @ distances

    points, start = tuple(x), tuple(m)
    left, right = tuple(x[clusters == 0]), tuple(x[clusters == 1])
    left_sum, right_sum = sums = np.bincount(clusters, weights=x)
    left_size, right_size = np.bincount(clusters)
    centre_mistakes = {
        "Divide each sum by the size of its own cluster, not by 5.": sums / 5,
        "Move each centre all the way to the mean of its points.": (m + centres) / 2,
    }
    cost_mistakes = {
        "Square each distance before adding.": distances.sum(),
        "That is the cost before averaging. Use the new centres.": np.sum((x - m[clusters]) ** 2),
        "The cost is a sum, not a mean.": J / 5,
    }
    answers = [Answer("New centres", centres, centre_mistakes), Answer("Cost", J, cost_mistakes)]
    return Question(PROMPT, SOLUTION, locals(), answers)

"""A smoothed spam filter on two words, one present and one absent."""

import numpy as np

from solutions.classification import naive_bayes
from solutions.practice.question import Answer, Draw, Question

PROMPT = r"""
Of @N_1 spam messages, @free_1 had "free" and @lunch_1 had "lunch". Of @N_2 wanted messages, @free_2
had "free" and @lunch_2 had "lunch". Fit naive Bayes, adding 1 to the counts with and without each
word and leaving the priors unsmoothed. Give the two estimates for spam. How likely is a message
with "free" but not "lunch" to be spam?
"""

SOLUTION = r"""
Each count gains 1, and each total gains 2. For "free" and "lunch" in turn, the estimates are
$u = @{u}$<!-- check --> in spam and $v = @{v}$<!-- check --> in wanted mail.

Multiply each prior by the estimate for "free", and by one minus the estimate for "lunch":

$$
\frac{@N_1}{@n} u_1 (1 - u_2) = @spam
$$

$$
\frac{@N_2}{@n} v_1 (1 - v_2) = @wanted
$$

The probability of spam is the first product over their sum:

$$
P = \frac{@spam}{@spam + @wanted} \approx @{P:.3f}.
$$
"""


def question(draw: Draw) -> Question:
    N_1, N_2 = draw.sample([3, 4, 6, 8], 2)
    free_1, lunch_1 = draw.integer(2, N_1), draw.integer(0, 1)
    free_2, lunch_2 = draw.integer(0, 2), draw.integer(1, N_2 - 1)
    n, y = N_1 + N_2, np.repeat([1, 2], [N_1, N_2])
    counts = np.array([[free_1, lunch_1], [free_2, lunch_2]])
    X = np.vstack([np.arange(N_1)[:, None] < counts[0], np.arange(N_2)[:, None] < counts[1]])
    model = naive_bayes.bernoulli(X.astype(int), y, smoothing=1)
    u, v = model.theta
    likelihoods = np.exp(model.log_likelihoods([[1, 0]]))[0]
    spam, wanted = model.priors * likelihoods
    P = model.posteriors([[1, 0]])[0, 0]

    estimate_mistakes = {
        "Those are the plain shares. Smooth them.": counts[0] / N_1,
        "The total gains 2: one message with the word, one without.": (counts[0] + 1) / (N_1 + 1),
    }
    free_only = model.priors * model.theta[:, 0]
    posterior_mistakes = {
        'The absence of "lunch" is evidence too.': free_only[0] / free_only.sum(),
        "You left out the priors.": likelihoods[0] / likelihoods.sum(),
        "Divide by the sum of the products for the two classes.": spam,
    }
    answers = [
        Answer('Probabilities of "free" and "lunch" in spam', u, estimate_mistakes),
        Answer("Probability that the message is spam", P, posterior_mistakes),
    ]
    return Question(PROMPT, SOLUTION, locals(), answers)

"""Speed of the methods beside the fastest scikit-learn or statsmodels route to the same answer.

python -m tests.benchmarks.methods [--shapes 300x30 5000x50] [--cpu-time]

Everyone gets the same standard normal X, checks their input, and has one BLAS thread. A route is
timed by its best run. The command fails if any route's answer differs from ours.
"""

import argparse
import time
import warnings
from functools import partial
from typing import NamedTuple

import numpy as np
import statsmodels.api as sm
from sklearn.exceptions import ConvergenceWarning
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import LinearRegression, Ridge, RidgeCV, ridge_regression
from sklearn.metrics import log_loss
from sklearn.neural_network import MLPClassifier
from threadpoolctl import threadpool_limits

from solutions import kernels, least_squares, network, ridge, selection
from tests.benchmarks import timing

SHAPES = [(100, 10), (2_000, 100), (50_000, 200)]
LAMS = np.logspace(-3, 3, 100)
NESTED_MODELS = 10
KERNEL_ROWS = 4_000  # the Gram matrix of 50,000 rows would take 20 GB


class Race(NamedTuple):
    """Our route and the peers', as functions of nothing; `answer` is applied off the clock."""

    ours: object
    peers: dict
    tolerance: float = 1e-9
    answer: object = np.asarray


def ridge_path(X, y):
    targets = np.tile(y[:, None], len(LAMS))  # scikit-learn takes one α for each target
    peers = {
        f"`ridge_regression`, {solver}": partial(ridge_regression, X, targets, LAMS, solver=solver)
        for solver in ("cholesky", "svd")
    }
    return Race(partial(ridge.path, X, y, LAMS), peers)


def leave_one_out(X, y):
    model = RidgeCV(alphas=LAMS, fit_intercept=False, store_cv_results=True)
    peers = {"`RidgeCV`": lambda: model.fit(X, y).cv_results_.mean(axis=0)}
    return Race(partial(ridge.loo_mse, X, y, LAMS), peers)


def nested_bic(X, y):
    """We score all d models; statsmodels is asked for ten, evenly spaced."""
    sizes = np.linspace(0, X.shape[1], NESTED_MODELS + 1)[1:].round().clip(1).astype(int)

    def peer(method):
        return [sm.OLS(y, X[:, :k], hasconst=False).fit(method=method).bic / -2 for k in sizes]

    peers = {f"`OLS`, {method}": partial(peer, method) for method in ("pinv", "qr")}
    return Race(lambda: selection.nested_bic(X, y)[sizes - 1], peers)


def ordinary_least_squares(X, y):
    peers = {
        "`LinearRegression`": lambda: LinearRegression(fit_intercept=False).fit(X, y).coef_,
        "`OLS`, pinv": lambda: sm.OLS(y, X, hasconst=False).fit().params,
        "`OLS`, qr": lambda: sm.OLS(y, X, hasconst=False).fit(method="qr").params,
    }
    return Race(partial(least_squares.fit, X, y), peers)


def ridge_fit(X, y):
    peers = {
        "`Ridge`": lambda: Ridge(1.0, fit_intercept=False, copy_X=False).fit(X, y).coef_,
        "`ridge_regression`": partial(ridge_regression, X, y, 1.0, solver="cholesky"),
    }
    return Race(partial(ridge.fit, X, y, 1.0), peers)


def kernel_ridge(X, y):
    d = X.shape[1]
    kernel = partial(kernels.gaussian, length_scale=np.sqrt(d))
    model = KernelRidge(alpha=1.0, kernel="rbf", gamma=1 / (2 * d))
    peers = {"`KernelRidge`": lambda: model.fit(X, y).dual_coef_}
    return Race(lambda: kernels.fit(X, y, 1.0, kernel).alpha, peers)


def network_training(X, y):
    """Adam from the same weights. The shuffles differ, so only the final losses can be compared."""
    labels, epochs = (y > 0).astype(int), int(np.clip(40_000 // len(y), 2, 100))
    start = network.initialise([X.shape[1], 32, 1], "tanh")
    settings = {"activation": "tanh", "alpha": 0, "learning_rate_init": 1e-3, "random_state": 0}
    model = MLPClassifier([32], max_iter=epochs, n_iter_no_change=np.inf, **settings)
    model.set_params(warm_start=True).fit(X[:2], [0, 1])  # so that it has weights to replace

    def ours():
        trained = network.train(start, X, labels, epochs=epochs, step=1e-3).network
        return lambda: network.probabilities(trained, X)

    def peer():
        model.coefs_ = [W.T.copy() for W in start.weights]
        model.intercepts_ = [b.copy() for b in start.biases]
        return partial(model.fit(X, labels).predict_proba, X)

    return Race(ours, {"`MLPClassifier`": peer}, 0.05, lambda predict: log_loss(labels, predict()))


TASKS = [  # name, race, speed-up aimed at, most rows
    ("ridge path, 100 λs", ridge_path, 2, None),
    ("leave-one-out, 100 λs", leave_one_out, 4, None),
    (f"BIC, {NESTED_MODELS} nested models", nested_bic, 10, None),
    ("least squares", ordinary_least_squares, 2, None),
    ("one ridge fit", ridge_fit, 1, None),
    ("kernel ridge", kernel_ridge, 1, KERNEL_ROWS),
    ("network training", network_training, 1, None),
]


def run(race, clock):
    """Our time, the fastest peer, its time, and the largest relative difference in the answers."""
    (ours, *theirs), results = timing.best_times(
        race.ours, *race.peers.values(), seconds=0.4, clock=clock
    )
    mine, *others = map(race.answer, results)
    difference = max(np.abs(other - mine).max() / np.abs(mine).max() for other in others)
    if not difference <= race.tolerance:
        raise SystemExit(f"answers differ by {difference:.1e} from {', '.join(race.peers)}")
    fastest, name = min(zip(theirs, race.peers, strict=True))
    return ours, name, fastest, difference


def measure(shapes, clock):
    for task, make_race, target, most_rows in TASKS:
        for n, d in shapes:
            n, rng = min(n, most_rows or n), np.random.default_rng(0)
            X = rng.normal(size=(n, d))
            y = X @ rng.normal(size=d) + rng.normal(size=n)
            ours, peer, theirs, difference = run(make_race(X, y), clock)
            times = timing.duration(ours), peer, timing.duration(theirs)
            speed_up = f"{theirs / ours:.2f}×" + (" (short)" if theirs < target * ours else "")
            yield task, f"{n:,} × {d}", *times, speed_up, f"{target}×", f"{difference:.0e}"


def shape(text):
    n, d = map(int, text.lower().replace("×", "x").split("x"))
    if not 0 < d < n:
        raise argparse.ArgumentTypeError(f"{text} needs more rows than columns, as in 300x30")
    return n, d


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shapes", nargs="+", type=shape, default=SHAPES)
    parser.add_argument("--cpu-time", action="store_true", help="steadier on a busy machine")
    options = parser.parse_args()
    clock = time.process_time if options.cpu_time else time.perf_counter
    warnings.simplefilter("ignore", ConvergenceWarning)  # the number of epochs is fixed on purpose
    with threadpool_limits(1):
        rows = list(measure(options.shapes, clock))
    header = ["Task", "n × d", "Ours", "Fastest peer", "Its time", "Speed-up", "Aim", "Difference"]
    print(timing.table(header, rows))
    print(f"\n{timing.machine('numpy', 'scikit-learn', 'statsmodels')}, one BLAS thread")


if __name__ == "__main__":
    main()

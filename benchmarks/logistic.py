"""The classifier's fit beside scikit-learn's fastest way to the same probabilities.

Both sides standardise the features. Each of scikit-learn's solvers gets the loosest tolerance
that brings every probability within 0.005 of the optimum's; ours runs with its defaults.
Its sag and saga solvers are left out: they are many times slower on dense data.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np
from sklearn.datasets import make_classification
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from benchmarks.timing import Row, Work, race
from course_utils import datasets
from course_utils.kernels.arguments import Array
from course_utils.kernels.logistic import SoftmaxClassifier

L2 = SoftmaxClassifier().l2
WITHIN = 0.005
TOLERANCES = 10 ** -np.arange(1, 9, 0.25)


def clouds(points: int, features: int, classes: int, mixed: bool = False) -> tuple[Array, Array]:
    """Overlapping Gaussian clouds; `mixed` makes the features correlated."""
    rng = np.random.default_rng(0)
    y = rng.integers(classes, size=points)
    centres = rng.normal(size=(classes, features)) * 2.5 / np.sqrt(features)
    X = centres[y] + rng.normal(size=(points, features))
    return (X @ rng.normal(size=(features, features)) if mixed else X), y


def peer_fit(X: Array, y: Array, classes: int, solver: str, tol: float) -> LogisticRegression:
    # For two classes scikit-learn keeps one vector, the difference of our two.
    C = (2 if classes == 2 else 1) / (L2 * len(X))
    peer = LogisticRegression(C=C, solver=solver, tol=tol, max_iter=10_000)
    return peer.fit(StandardScaler().fit_transform(X), y)


def compare(name: str, X: Array, y: Array) -> Row:
    classes, Z = len(np.unique(y)), StandardScaler().fit_transform(X)
    optimum = peer_fit(X, y, classes, "newton-cg", 1e-10).predict_proba(Z)
    error = np.abs(SoftmaxClassifier().fit(X, y).predict_proba(X) - optimum).max()
    if error > WITHIN:
        raise AssertionError(f"{name}: probabilities are {error:.4f} from the optimum's")

    solvers = ["lbfgs", "newton-cg"]
    solvers += ["newton-cholesky"] if X.shape[1] * classes < 1000 else []
    solvers += ["liblinear"] if classes == 2 else []
    peers: dict[str, Work] = {}
    for solver in solvers:
        for tol in TOLERANCES:
            fit = partial(peer_fit, X, y, classes, solver, tol)
            if np.abs(fit().predict_proba(Z) - optimum).max() <= WITHIN:
                peers[f"scikit-learn {solver}, tol {tol:.1e}"] = fit
                break
    work = f"classifier fit, {name}: {len(X):,} x {X.shape[1]:,}, {classes} classes"
    return race(work, lambda: SoftmaxClassifier().fit(X, y), peers, must=2, goal=3)


def rows() -> Iterator[Row]:
    yield compare("small clouds", *clouds(300, 2, 3))
    yield compare("small clouds", *clouds(300, 2, 2))
    yield compare("many points", *clouds(100_000, 2, 3))
    yield compare("many points", *clouds(100_000, 2, 2))
    yield compare("many points and features", *clouds(100_000, 10, 5))
    digits = datasets.digits()
    yield compare("digits", digits.X, digits.y)
    yield compare("100 features", *clouds(5000, 100, 5))
    yield compare("100 features", *clouds(5000, 100, 2))
    yield compare("100 features", *clouds(2000, 100, 10))
    yield compare("100 features", *clouds(1000, 100, 3))
    yield compare("100 features", *make_classification(3000, 100, n_informative=10, random_state=1))
    yield compare("100 correlated features", *clouds(5000, 100, 5, mixed=True))
    yield compare("two classes", *clouds(20_000, 20, 2))
    yield compare("wide", *clouds(200, 2000, 4))

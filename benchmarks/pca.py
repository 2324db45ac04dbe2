"""`pca.fit` beside scikit-learn's default solver and its exact ones."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from sklearn.decomposition import PCA

from benchmarks.timing import Row, race
from course_utils.kernels import pca

SIZES = [(342, 4, 2), (1_797, 64, 10), (100_000, 64, 13), (5_000, 784, 50), (200, 4_096, 20)]


def fit_row(P: int, N: int, k: int) -> Row:
    X = np.random.default_rng(0).normal(size=(P, N)) / np.arange(1, N + 1) + 3
    solvers = ["auto", "covariance_eigh" if P > N else "full"]
    peers = {f"scikit-learn, {name}": partial(PCA(k, svd_solver=name).fit, X) for name in solvers}
    for peer in peers.values():
        np.testing.assert_allclose(pca.fit(X, k).variances, peer().explained_variance_, rtol=0.01)
    return race(f"`pca.fit`, {P:,} x {N:,}, k = {k}", lambda: pca.fit(X, k), peers)


def rows() -> Iterator[Row]:
    for size in SIZES:
        yield fit_row(*size)

"""The online map beside MiniSom and the batch map beside XPySom, from the same start.

Ours is timed as students call it: with its checks, its history and float64. XPySom uses float32.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np
from minisom import MiniSom
from xpysom import XPySom

from benchmarks.timing import Row, race
from course_utils import datasets
from course_utils.kernels.arguments import Array
from course_utils.kernels.som import SelfOrganizingMap, quantization_error


def clouds(points: int, features: int) -> Array:
    centers = np.random.default_rng(1).normal(size=(10, features))
    return datasets.clouds(centers, count=points // 10, spread=0.5)[0]


def minisom_fit(lattice: SelfOrganizingMap, X: Array) -> Array:
    history = lattice.history_
    peer = MiniSom(*lattice.shape, X.shape[1], decay_function=lambda _, t, __: rates[t])
    rates, sigmas = history.learning_rate[1:], history.sigma[1:]
    peer._sigma_decay_function = lambda _, t, __: sigmas[t]
    peer._weights = history.weights[0].copy()
    peer.train(X, lattice.epochs, use_epochs=True)
    return peer.get_weights()


def xpysom_fit(lattice: SelfOrganizingMap, X: Array) -> Array:
    start, end = lattice.sigma
    end *= (end / start) ** (1 / (lattice.epochs - 1))  # its decay stops an epoch short of `end`
    peer = XPySom(*lattice.shape, X.shape[1], sigma=start, sigmaN=end, std_coeff=1, xp=np)
    peer._weights = lattice.history_.weights[0].copy()
    peer.train(X, lattice.epochs)
    return peer.get_weights()


def describe(lattice: SelfOrganizingMap, X: Array) -> str:
    (rows, columns), (P, N) = lattice.shape, X.shape
    return f"{lattice.method} map, {rows}x{columns}, {P:,} x {N}, {lattice.epochs} epochs"


def online_row(shape: tuple[int, int], X: Array, epochs: int, must: float, goal: float) -> Row:
    lattice = SelfOrganizingMap(shape, epochs, shuffle=False).fit(X)
    peer = partial(minisom_fit, lattice, X)
    np.testing.assert_allclose(lattice.weights_, peer(), atol=1e-9)
    return race(describe(lattice, X), partial(lattice.fit, X), {"MiniSom": peer}, must, goal)


def batch_row(
    shape: tuple[int, int], X: Array, epochs: int, *targets: float, kind: str = ""
) -> Row:
    lattice = SelfOrganizingMap(shape, epochs, method="batch").fit(X)
    peer = partial(xpysom_fit, lattice, X)
    # In float32 some near ties go the other way, so compare the fit and not each weight.
    theirs = quantization_error(peer(), X)
    np.testing.assert_allclose(lattice.quantization_error(X), theirs, rtol=0.05)
    return race(describe(lattice, X) + kind, partial(lattice.fit, X), {"XPySom": peer}, *targets)


def rows() -> Iterator[Row]:
    colors = datasets.noisy_colors()
    yield online_row((50, 50), colors, 30, must=5, goal=8)
    for shape, X, epochs in [
        ((1, 50), clouds(500, 2), 10),
        ((10, 10), clouds(340, 4), 10),
        ((30, 20), clouds(1000, 16), 3),
        ((100, 100), clouds(300, 8), 2),
        ((10, 10), clouds(1800, 64), 2),
        ((20, 20), clouds(1800, 64), 2),
        ((5, 5), clouds(1000, 200), 3),
        ((5, 5), clouds(500, 784), 2),
        ((20, 20), clouds(300, 784), 2),
    ]:
        yield online_row(shape, X, epochs, must=2, goal=3)
    for count, epochs in (200, 30), (400, 30), (1000, 30), (5000, 10):
        X = datasets.noisy_colors(count)
        yield batch_row((50, 50), X, epochs, 10, 20, kind=", four noisy colours")
    for count, epochs in (200, 30), (1000, 30), (2000, 30), (20_000, 5):
        X = np.random.default_rng(0).random((count, 3))
        yield batch_row((50, 50), X, epochs, 10, 20, kind=", any colours")
    yield batch_row((10, 10), clouds(50_000, 4), 10)
    yield batch_row((20, 20), clouds(1800, 64), 10)
    yield batch_row((20, 20), clouds(2000, 784), 5)

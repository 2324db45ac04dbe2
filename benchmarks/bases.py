"""`bases.encode` beside the least-squares solvers of NumPy and SciPy."""

from collections.abc import Iterator

import numpy as np
import scipy.linalg

from benchmarks.timing import Row, race
from course_utils.kernels import bases

SIZES = [
    (1_000, 2, 2),
    (10_000, 3, 2),
    (1_000_000, 3, 2),
    (100_000, 3, 5),
    (4_096, 64, 64),
    (100_000, 64, 13),
    (10_000, 784, 50),
]


def encode_row(P: int, N: int, K: int) -> Row:
    rng = np.random.default_rng(0)
    C, X = rng.normal(size=(N, K)), rng.normal(size=(P, N))
    peers = {
        "NumPy lstsq": lambda: np.linalg.lstsq(C, X.T)[0],
        "SciPy lstsq": lambda: scipy.linalg.lstsq(C, X.T)[0],
    }
    np.testing.assert_allclose(bases.encode(C, X), peers["NumPy lstsq"]().T, atol=1e-9)
    work = f"`bases.encode`, {P:,} points, C {N}x{K}"
    return race(work, lambda: bases.encode(C, X), peers, must=5, goal=10)


def rows() -> Iterator[Row]:
    for size in SIZES:
        yield encode_row(*size)

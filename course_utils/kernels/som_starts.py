"""The weights that a map starts from, `(rows, columns, N)`, for points `X`, `(P, N)`."""

import numpy as np

from course_utils.kernels import pca
from course_utils.kernels.arguments import Array


def random_start(shape: tuple[int, int], X: Array, rng: np.random.Generator) -> Array:
    """Nodes scattered evenly through the smallest box that holds the points."""
    return rng.uniform(X.min(axis=0), X.max(axis=0), size=(*shape, X.shape[1]))


def pca_start(shape: tuple[int, int], X: Array) -> Array:
    """A flat, even sheet across the two directions of most variance.

    It reaches one standard deviation each way from the mean, its longer side along the first.

    >>> pca_start((1, 3), np.array([[0.0, 0.0], [3.0, 4.0], [6.0, 8.0]])).round(9) + 0
    array([[[0., 0.],
            [3., 4.],
            [6., 8.]]])
    """
    plane = pca.fit(X, k=min(2, *X.shape))
    steps = [np.linspace(-1, 1, length) if length > 1 else np.zeros(1) for length in shape]
    down, across = np.meshgrid(*steps, indexing="ij")
    grid = np.dstack([down, across] if shape[0] > shape[1] else [across, down])
    spreads = plane.basis * np.sqrt(plane.variances)
    return plane.mean + grid[..., : spreads.shape[1]] @ spreads.T

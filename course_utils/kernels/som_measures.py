"""Reading a map: where points land, how well it fits them, and where its clusters end.

`weights` is `(rows, columns, N)` and `X` is `(P, N)`.
"""

import numpy as np
from numpy.typing import ArrayLike

from course_utils.kernels.arguments import Array, as_floats, as_points, require_finite
from course_utils.kernels.som_search import Search
from course_utils.kernels.som_settings import require_moderate


def winners(weights: ArrayLike, X: ArrayLike) -> Array:
    """The row and column of every point's best matching unit, `(P, 2)`.

    >>> winners(np.arange(10).reshape(2, 5, 1), [[7.2], [0.9]]).tolist()
    [[1, 2], [0, 1]]
    """
    return np.vstack(_nearest(*_as_lattice_and_points(weights, X), count=1)).T


def quantization_error(weights: ArrayLike, X: ArrayLike) -> float:
    """The mean distance from a point to its winner's weights.

    >>> quantization_error([[[0, 0], [9, 9]]], [[3, 4], [9, 8]])
    3.0
    """
    weights, X = _as_lattice_and_points(weights, X)
    (rows,), (columns,) = _nearest(weights, X, count=1)
    return float(np.linalg.norm(X - weights[rows, columns], axis=1).mean())


def topographic_error(weights: ArrayLike, X: ArrayLike) -> float:
    """The share of points whose two nearest nodes do not touch, even at a corner.

    >>> topographic_error([[[0], [9], [1]]], [[0.4], [8]])
    0.5
    """
    rows, columns = _nearest(*_as_lattice_and_points(weights, X), count=2)
    apart = (abs(rows[0] - rows[1]) > 1) | (abs(columns[0] - columns[1]) > 1)
    return float(apart.mean())


def u_matrix(weights: ArrayLike) -> Array:
    """Each node's mean distance to the nodes above, below, left and right, `(rows, columns)`.

    A sum would be lower along the border, where nodes have fewer neighbours.

    >>> u_matrix([[[0], [1], [4]]])
    array([[1., 2., 3.]])
    """
    weights = as_lattice(weights)
    total, neighbors = np.zeros((2, *weights.shape[:2]))
    for one, other in [(np.s_[:-1, :], np.s_[1:, :]), (np.s_[:, :-1], np.s_[:, 1:])]:
        gaps = np.linalg.norm(weights[one] - weights[other], axis=2)
        for side in (one, other):
            total[side] += gaps
            neighbors[side] += 1
    return total / np.maximum(neighbors, 1)


def as_lattice(weights: ArrayLike, name: str = "weights") -> Array:
    """A finite, non-empty `(rows, columns, N)` array of float64."""
    array = as_floats(weights, name)
    if array.ndim != 3 or array.size == 0:
        raise ValueError(
            f"{name} has shape {array.shape}. Pass one vector per node, shape (rows, columns, N)."
        )
    require_finite(array, name)
    require_moderate(array, name)
    return array.astype(float, copy=False)


def _nearest(weights: Array, X: Array, count: int) -> tuple[Array, Array]:
    rows, columns, _ = weights.shape
    return np.divmod(Search(X, rows * columns).nearest(weights, count), columns)


def _as_lattice_and_points(weights: ArrayLike, X: ArrayLike) -> tuple[Array, Array]:
    weights = as_lattice(weights)
    points = as_points(X, features=weights.shape[2]).astype(float, copy=False)
    require_moderate(points, "X")
    return weights, points

"""The rules of a self-organizing map, one small function each.

`weights` is `(rows, columns, N)`: one vector in the space of the data for each node of the lattice.
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from course_utils.kernels.arguments import Array, as_floats, as_number, require_finite


def best_matching_unit(weights: ArrayLike, x: ArrayLike) -> tuple[int, int]:
    """The row and column of the node nearest to the sample `x`, which is `(N,)`.

    >>> best_matching_unit(np.arange(10).reshape(2, 5, 1), [7.2])
    (1, 2)
    """
    weights, x = _as_lattice_and_sample(weights, x)
    offsets = x - weights
    squared_distances = np.einsum("rcn,rcn->rc", offsets, offsets)
    node = int(squared_distances.argmin())
    if not math.isfinite(squared_distances.item(node)):  # argmin stops at any NaN
        require_finite(x, "x")
        require_finite(weights, "weights")
    return divmod(node, weights.shape[1])


def gaussian(distance: ArrayLike, sigma: float) -> Array:
    """The bell curve `exp(-distance² / 2σ²)`.

    >>> gaussian([0, 2, 4], sigma=2).round(3)
    array([1.   , 0.607, 0.135])
    """
    bell = np.exp(-0.5 * np.square(np.divide(distance, as_number(sigma, "sigma", 1e-9))))
    # Products of smaller values would be subnormal floats, which are slow and inexact.
    return bell * (bell > 1e-140)


def neighborhood(shape: tuple[int, int], winner: tuple[int, int], sigma: float) -> Array:
    """Ω, `(rows, columns)`: a Gaussian in each node's distance from the winner on the lattice.

    >>> neighborhood((2, 3), winner=(0, 1), sigma=1).round(2)
    array([[0.61, 1.  , 0.61],
           [0.37, 0.61, 0.37]])
    """
    (rows, columns), (row, column) = shape, winner
    # exp(-(a² + b²)) = exp(-a²) exp(-b²): one bell down the rows times one along the columns.
    down = gaussian(np.arange(rows) - row, sigma)
    return down[:, None] * gaussian(np.arange(columns) - column, sigma)


def update(weights: ArrayLike, x: ArrayLike, pull: ArrayLike) -> Array:
    """New weights `W + pull (x - W)`, where `pull` is the learning rate times Ω.

    >>> update([[[0.0], [4.0]]], [8.0], pull=[[0.5, 0.25]]).ravel()
    array([4., 5.])
    """
    weights, x = _as_lattice_and_sample(weights, x)
    pull = np.asarray(pull)
    if pull.shape != weights.shape[:2]:
        raise ValueError(f"pull has shape {pull.shape}. Pass one per node: {weights.shape[:2]}.")
    moved = x - weights
    moved *= pull[:, :, None]  # in place, as a new array for each operation takes longer
    moved += weights
    return moved


def decay(start: float, end: float, progress: ArrayLike) -> Array:
    """Exponential decay from `start`, at progress 0, to `end`, at progress 1.

    >>> decay(8, 2, [0, 0.5, 1])
    array([8., 4., 2.])
    """
    progress = np.asarray(progress, dtype=float)
    return as_number(start, "start") ** (1 - progress) * as_number(end, "end") ** progress


def _as_lattice_and_sample(weights: ArrayLike, x: ArrayLike) -> tuple[Array, Array]:
    weights, x = as_floats(weights, "weights"), as_floats(x, "x")
    if x.ndim != 1 or weights.shape[2:] != x.shape or weights.size == 0:
        raise ValueError(
            f"weights has shape {weights.shape} and x has shape {x.shape}. "
            "Pass weights of shape (rows, columns, N) and one sample of shape (N,)."
        )
    return weights, x

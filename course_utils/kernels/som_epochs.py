"""One pass over the data, by the online rule or the batch rule.

`weights` is `(rows, columns, N)` and `X` is `(P, N)`, both finite float arrays.
"""

import numpy as np

from course_utils.kernels.arguments import Array
from course_utils.kernels.som_measures import nearest_nodes
from course_utils.kernels.som_rules import best_matching_unit, gaussian, neighborhood, update


def online_epoch(weights: Array, X: Array, sigma: float, learning_rate: float) -> Array:
    """New weights after one update for each row of `X` in turn."""
    for x in X:
        winner = best_matching_unit(weights, x)
        weights = update(weights, x, learning_rate * neighborhood(weights.shape[:2], winner, sigma))
    return weights


def batch_epoch(weights: Array, X: Array, sigma: float) -> Array:
    """New weights: each node goes to the mean of all points, weighted by Ω from their winners."""
    rows, columns, N = weights.shape
    won = nearest_nodes(weights, X)[0]
    sums = np.array([np.bincount(won, f, rows * columns) for f in [*X.T, None]])
    sums = _bells(rows, sigma) @ sums.reshape(-1, rows, columns) @ _bells(columns, sigma)
    sums = np.moveaxis(sums, 0, 2)
    return np.divide(sums[..., :N], sums[..., N:], out=weights.copy(), where=sums[..., N:] > 0)


def _bells(length: int, sigma: float) -> Array:
    places = np.arange(length)
    return gaussian(places[:, None] - places, sigma)

"""The online rule: for each sample, find its winner and pull every node toward it.

It gives the weights that `best_matching_unit` and `update` give in a loop, several times sooner.
"""

import numpy as np

from course_utils.kernels.arguments import Array
from course_utils.kernels.buffering import small_buffers
from course_utils.kernels.som_rules import neighborhood

BLOCK = 24  # samples that share a basis


@small_buffers()
def online_updates(weights: Array, X: Array, sigma: float, learning_rate: float) -> Array:
    """New weights, `(rows, columns, N)`, after one update for each row of `X` in turn.

    >>> online_updates(np.array([[[0.0]]]), np.array([[8.0], [8.0]]), sigma=1, learning_rate=0.5)
    array([[[6.]]])
    """
    rows, columns, N = weights.shape
    # Ω has one form wherever the winner is: work it out once, on a lattice twice the size.
    omega = neighborhood((2 * rows - 1, 2 * columns - 1), (rows - 1, columns - 1), sigma)
    keep = 1 - learning_rate * omega
    # remaining[row, column] is 1 - α Ω over the real lattice when that node wins.
    remaining = np.lib.stride_tricks.sliding_window_view(keep, (rows, columns))[::-1, ::-1]
    nodes = weights.reshape(-1, N)
    if N <= 3 * BLOCK:
        nodes = _pull(nodes, X, remaining)
    else:
        for first in range(0, len(X), BLOCK):
            nodes = _pull_within_span(nodes, X[first : first + BLOCK], remaining)
    return nodes.reshape(weights.shape)


def _pull(nodes: Array, X: Array, remaining: Array) -> Array:
    """The rule, written for the offsets `x - W`: an update multiplies them by `1 - α Ω`."""
    offsets = np.subtract(X[0, :, None], nodes.T, order="C")  # a feature per row: long rows
    ones, columns = np.ones(len(offsets)), remaining.shape[1]
    steps = np.concatenate([X[1:], X[-1:]]) - X
    for step_to_next_sample in steps[:, :, None]:
        squared_distances = ones.dot(np.square(offsets))  # a product adds up faster than sum
        winner = divmod(int(squared_distances.argmin()), columns)
        offsets *= remaining[winner].ravel()
        offsets += step_to_next_sample
    return X[-1] - offsets.T


def _pull_within_span(nodes: Array, X: Array, remaining: Array) -> Array:
    """The same for a few samples with many features, worked out in the span of the samples.

    A node is its encoding over that span plus a perpendicular residual. Updates only shorten the
    residual, so its length can stand in for it, as one more coordinate in which samples have 0.
    """
    origin = X[0]
    C, encoded_samples = np.linalg.qr((X - origin).T)
    nodes = nodes - origin
    encoded = nodes @ C
    squares = np.vecdot(nodes, nodes) - np.vecdot(encoded, encoded)
    length = np.sqrt(np.maximum(squares, 1e-200))  # never 0, as it is divided by below
    samples = np.column_stack([encoded_samples.T, np.zeros(len(X))])
    moved = _pull(np.column_stack([encoded, length]), samples, remaining)
    shrink = moved[:, -1:] / length[:, None]
    nodes *= shrink
    nodes += (moved[:, :-1] - shrink * encoded) @ C.T
    nodes += origin
    return nodes

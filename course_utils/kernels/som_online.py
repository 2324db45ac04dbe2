"""The online rule: for each sample, find its winner and pull every node toward it.

It gives the weights that `best_matching_unit` and `update` give in a loop, several times sooner,
though rounding may settle a tie between nodes differently.

It follows the offsets `x - W`: an update multiplies them by `1 - α Ω`, and going on to the next
sample adds the step between the two.
"""

import numpy as np

from course_utils.kernels.arguments import Array
from course_utils.kernels.buffering import small_buffers
from course_utils.kernels.som_rules import neighborhood
from course_utils.kernels.strips import runs

BLOCK = 48  # samples whose updates reach the weights together
FEW_FEATURES = 12
FASTEST_RATE = 0.99  # above this, a block could shrink an offset by more than a float can hold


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
    offsets = np.subtract(X[0, :, None], weights.reshape(-1, N).T, order="C")  # long rows are fast
    steps = np.diff(X, axis=0, append=X[-1:])
    if N <= FEW_FEATURES or learning_rate > FASTEST_RATE:
        _one_by_one(offsets, steps, remaining)
    else:
        for block in runs(len(X), BLOCK):
            _together(offsets, steps[block], remaining)
    return (X[-1] - offsets.T).reshape(weights.shape)


def _one_by_one(offsets: Array, steps: Array, remaining: Array) -> None:
    """Update the `(N, nodes)` offsets in place."""
    ones, columns = np.ones(len(offsets)), remaining.shape[1]
    for step in steps[:, :, None]:
        squared_distances = ones.dot(np.square(offsets))  # a product adds up faster than sum
        winner = divmod(int(squared_distances.argmin()), columns)
        offsets *= remaining[winner].ravel()
        offsets += step


def _together(offsets: Array, steps: Array, remaining: Array) -> None:
    """The same for many features, which only a few matrix products need to touch.

    If updates up to t have divided a node's offset by `shrunk[t]`, the offset is then
    `(first offset + Σ shrunk[j] * steps[j]) / shrunk[t]`, summed up to t. Its length follows from
    dot products that are known beforehand, by `|o + s|² = |o|² + 2 o·s + |s|²`.
    """
    with_offsets, with_steps = 2 * steps @ offsets, 2 * steps @ steps.T
    with_steps.flat[:: len(steps) + 1] /= 2
    squared_distances = np.einsum("nk,nk->k", offsets, offsets)
    blur = 1e-10 * with_steps.max()  # squared distances below this are too rounded to compare
    shrunk, columns = np.ones((len(steps), offsets.shape[1])), remaining.shape[1]
    so_far = shrunk[0]
    for t, gain in enumerate(with_offsets):
        winner = int(squared_distances.argmin())
        if squared_distances[winner] < blur and np.count_nonzero(squared_distances < blur) > 1:
            _one_by_one(offsets, steps, remaining)
            return
        keep = remaining[divmod(winner, columns)].ravel()
        so_far = np.divide(so_far, keep, out=shrunk[t])
        gain += with_steps[t, : t + 1].dot(shrunk[: t + 1])
        gain /= so_far
        squared_distances *= keep * keep
        squared_distances += gain
    offsets += steps.T @ shrunk
    offsets /= so_far

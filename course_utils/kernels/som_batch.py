"""The batch rule: every node goes to the mean of all points, weighted by Ω from their winners."""

import numpy as np

from course_utils.kernels.arguments import Array
from course_utils.kernels.buffering import small_buffers
from course_utils.kernels.som_rules import gaussian
from course_utils.kernels.som_search import Search


class BatchRule:
    """The rule for the points `X`, `(P, N)`, and a lattice of `(rows, columns)`.

    >>> rule = BatchRule(np.array([[1.0], [3.0], [8.0]]), shape=(1, 2))
    >>> rule.update(np.array([[[0.0], [9.0]]]), sigma=0.1).ravel()
    array([2., 8.])
    """

    def __init__(self, X: Array, shape: tuple[int, int]) -> None:
        self._search = Search(X, nodes=shape[0] * shape[1])
        self._features = [*np.ascontiguousarray(X.T), np.ones(len(X))]  # the ones count points
        self._gaps = abs(np.arange(max(shape))[:, None] - np.arange(max(shape)))

    @small_buffers()
    def update(self, weights: Array, sigma: float) -> Array:
        """New weights, `(rows, columns, N)`. A node that Ω does not reach stays where it is."""
        rows, columns, _ = weights.shape
        won = self._search.nearest(weights)[0]
        # Points with one winner have one Ω, so add them up first. Ω is a bell down the rows
        # times a bell along the columns, so spreading the sums is a product on either side.
        sums = np.array([np.bincount(won, feature, rows * columns) for feature in self._features])
        bell = gaussian(np.arange(len(self._gaps)), sigma).take(self._gaps)
        down, across = bell[:rows, :rows], bell[:columns, :columns]
        spread = down @ sums.reshape(-1, columns).dot(across).reshape(-1, rows, columns)
        means, counts = spread[:-1], spread[-1]
        if not counts.all():
            means[:, counts == 0] = weights[counts == 0].T
            counts[counts == 0] = 1
        means /= counts
        return means.transpose(1, 2, 0)

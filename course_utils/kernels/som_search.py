"""The nearest nodes of many points at once, without holding every distance in memory."""

from collections.abc import Iterator

import numpy as np

from course_utils.kernels.arguments import Array
from course_utils.kernels.strips import runs

MAX_SCORES = 2**17  # held at once: 1 MB, which stays in the processor's cache


class Search:
    """The points `X`, `(P, N)`, made ready for any number of searches among `nodes` nodes.

    As `|x - w|² = |x|² - 2 x·w + |w|²`, and `|x|²` is the same for all nodes, the score
    `(-2x, 1)·(w, |w|²)` ranks them, and one matrix product scores many points.

    >>> Search(np.array([[0.9], [7.2]]), nodes=10).nearest(np.arange(10.0).reshape(2, 5, 1))
    array([[1, 7]])
    """

    def __init__(self, X: Array, nodes: int) -> None:
        self._size = len(X)
        # Far from the origin the terms of a score would cancel, so measure from amid the points.
        self._origin = np.median(X[:: len(X) // 32 + 1], axis=0)
        lifted = np.column_stack([-2 * (X - self._origin), np.ones(len(X))])
        # Groups rule out distant nodes. That pays only with many nodes and few features.
        grouped = nodes >= 400 and X.shape[1] <= 8
        self._groups = []
        for members in _groups(X, 40 + 3 * len(X) ** 0.5) if grouped else [np.s_[:]]:
            points = lifted[members]
            self._groups.append((members, points, _box(points) if grouped else None))

    def nearest(self, weights: Array, count: int = 1) -> Array:
        """Each point's nearest node, second nearest and so on: `(count, P)` node numbers."""
        N = len(self._origin)
        terms = np.empty((N + 1, weights.size // N))
        nodes = np.subtract(weights.reshape(-1, N).T, self._origin[:, None], out=terms[:-1])
        np.einsum("nk,nk->k", nodes, nodes, out=terms[-1])
        nearest = np.empty((count, self._size), dtype=np.intp)
        for members, points, box in self._groups:
            if box is None or count > 1:
                nearest[:, members] = _lowest_scores(points, terms, count)
            else:
                near = _contenders(*box, terms)
                nearest[:, members] = near[_lowest_scores(points, terms.take(near, axis=1), count)]
        return nearest


def _lowest_scores(points: Array, terms: Array, count: int) -> Array:
    # With many features, a product of only a few points would spend its time reading `terms`.
    size = max(MAX_SCORES // terms.shape[1], len(terms))
    if len(points) > size:
        parts = runs(len(points), size)
        return np.hstack([_lowest_scores(points[part], terms, count) for part in parts])
    scores = points @ terms
    found = [scores.argmin(axis=1)]
    while len(found) < count:
        scores[np.arange(len(scores)), found[-1]] = np.inf
        found.append(scores.argmin(axis=1))
    return np.array(found)


def _groups(X: Array, size: float) -> Iterator[Array]:
    """The row numbers of points that lie together: halve the widest side until few are left."""
    pending = [np.arange(len(X))]
    while pending:
        members = pending.pop()
        if len(members) > size:
            features = np.ascontiguousarray(X[members].T)
            widest = features[np.ptp(features, axis=1).argmax()]
            low = widest < (widest.min() + widest.max()) / 2
            if low.any():
                pending += [members[low], members[~low]]
                continue
        yield members


def _box(points: Array) -> tuple[Array, Array]:
    """The centre and the half widths of the smallest box that holds the points."""
    features = np.ascontiguousarray(points.T)
    low, high = features.min(axis=1), features.max(axis=1)
    return (low + high) / 2, (high - low) / 2


def _contenders(center: Array, half_widths: Array, terms: Array) -> Array:
    """The nodes that match or beat the centre's winner somewhere in the box: no other can win.

    Scores are linear in the point, so a node does best against that winner at a corner.
    """
    scores = center.dot(terms)
    winner = scores.argmin()
    slopes = terms[:-1] - terms[:-1, winner, None]
    scores -= scores[winner]
    return (scores <= half_widths[:-1].dot(np.abs(slopes, out=slopes))).nonzero()[0]

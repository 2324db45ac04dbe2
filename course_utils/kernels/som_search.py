"""The nearest nodes of many points at once, without holding every distance in memory."""

import math
from collections.abc import Iterator

import numpy as np

from course_utils.kernels.arguments import Array

MAX_SCORES = 2**17  # held at once: 1 MB, which stays in the processor's cache
MIN_POINTS_PER_PRODUCT = 16


class Search:
    """The points `X`, `(P, N)`, made ready for any number of searches among `nodes` nodes.

    As `|x - w|² = |x|² - 2 x·w + |w|²`, and `|x|²` is the same for all nodes, the score
    `(x, 1)·(-2w, |w|²)` ranks them, and one matrix product scores many points.

    >>> Search(np.array([[0.9], [7.2]]), nodes=10).nearest(np.arange(10.0).reshape(2, 5, 1))
    array([[1, 7]])
    """

    def __init__(self, X: Array, nodes: int) -> None:
        self._size = len(X)
        # Far from the origin the terms of a score would cancel, so measure from amid the points.
        self._origin = np.median(X[:: len(X) // 32 + 1], axis=0)
        lifted = np.column_stack([X - self._origin, np.ones(len(X))])
        # Groups rule out distant nodes. That pays only with many nodes and few features.
        grouped = nodes >= 400 and X.shape[1] <= 8
        self._groups = []
        for members in _groups(X, 6 * math.sqrt(len(X))) if grouped else [np.s_[:]]:
            points = lifted[members]
            self._groups.append((members, points, _ball(points) if grouped else None))

    def nearest(self, weights: Array, count: int = 1) -> Array:
        """Each point's nearest node, second nearest and so on: `(count, P)` node numbers."""
        N = len(self._origin)
        nodes = np.subtract(weights.reshape(-1, N).T, self._origin[:, None], order="C")
        terms = np.concatenate([-2 * nodes, np.einsum("nk,nk->k", nodes, nodes)[None]])
        nearest = np.empty((count, self._size), dtype=np.intp)
        for members, points, ball in self._groups:
            if ball is None:
                nearest[:, members] = _lowest_scores(points, terms, count)
            else:
                near = _within_reach(*ball, terms, count)
                nearest[:, members] = near[_lowest_scores(points, terms.take(near, axis=1), count)]
        return nearest


def _lowest_scores(points: Array, terms: Array, count: int) -> Array:
    lowest = np.empty((count, len(points)), dtype=np.intp)
    size = max(MAX_SCORES // terms.shape[1], MIN_POINTS_PER_PRODUCT, len(terms) // 4)
    for first in range(0, len(points), size):
        scores, found = points[first : first + size] @ terms, lowest[:, first : first + size]
        scores.argmin(axis=1, out=found[0])
        for rank in range(1, count):
            scores[np.arange(len(scores)), found[rank - 1]] = np.inf
            scores.argmin(axis=1, out=found[rank])
    return lowest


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


def _ball(points: Array) -> tuple[Array, float]:
    """The centre and the radius of a ball that holds the points."""
    center = points.mean(axis=0)
    offsets = points - center
    return center, math.sqrt(np.einsum("pn,pn->p", offsets, offsets).max())


def _within_reach(center: Array, radius: float, terms: Array, count: int) -> Array:
    """The nodes that can be among the `count` nearest for some point in the ball.

    If `count` nodes are within `d` of the centre, they beat every node beyond `d + 2 radius`.
    """
    scores = center @ terms
    score = scores.min() if count == 1 else np.partition(scores, count - 1)[count - 1]
    d = math.sqrt(max(score + center[:-1] @ center[:-1], 0))
    return (scores <= score + 4 * radius * (d + radius)).nonzero()[0]  # (d + 2 radius)² - d²

"""Where in the plane each class of a linear classifier wins."""

import numpy as np
from numpy.typing import ArrayLike

from course_utils.kernels.arguments import Array, as_floats, as_points, require_finite

Corner = tuple[float, float]


def decision_regions(
    weights: ArrayLike, bias: ArrayLike, xlim: tuple[float, float], ylim: tuple[float, float]
) -> list[Array]:
    """The convex polygon, within the limits, where each class has the largest score.

    Parameters
    ----------
    weights : (2, K)
    bias : (K,)

    Returns
    -------
    regions : K arrays `(corners, 2)`, empty for a class that wins nowhere. Of two classes
        with the same scores everywhere, the first wins, as it does in `argmax`.

    Examples
    --------
    >>> left, right = decision_regions([[0, 1], [0, 0]], [0, -1], (0, 4), (0, 2))
    >>> left.tolist()
    [[0.0, 0.0], [1.0, 0.0], [1.0, 2.0], [0.0, 2.0]]
    """
    W, b = as_points(weights, "weights"), as_floats(bias, "bias")
    if b.ndim != 1 or W.shape != (2, len(b)):
        raise ValueError(f"weights has shape {W.shape} and bias {b.shape}. Pass (2, K) and (K,).")
    require_finite(b, "bias")
    (left, right), (bottom, top) = xlim, ylim
    planes = np.c_[W.T, b]
    regions = []
    for own, plane in enumerate(planes):
        corners = [(left, bottom), (right, bottom), (right, top), (left, top)]
        for rival, lead in enumerate((plane - planes).tolist()):
            if any(lead):
                corners = _where_ahead(corners, *lead)
            elif rival < own:
                corners = []
            if not corners:
                break
        regions.append(np.array(corners, float).reshape(-1, 2))
    return regions


def _where_ahead(corners: list[Corner], a: float, b: float, c: float) -> list[Corner]:
    """The part of a convex polygon where `a x + b y + c` is positive."""
    leads = [a * x + b * y + c for x, y in corners]
    if min(leads) > 0:
        return corners
    kept = []
    for index, (x, y) in enumerate(corners):
        following = (index + 1) % len(corners)
        if leads[index] > 0:
            kept.append((x, y))
        if (leads[index] > 0) != (leads[following] > 0):
            share = leads[index] / (leads[index] - leads[following])
            next_x, next_y = corners[following]
            kept.append((x + share * (next_x - x), y + share * (next_y - y)))
    return kept

"""Putting features in mixed units on one scale."""

from typing import Literal

import numpy as np

from course_utils.kernels.arguments import Array


def mean_and_scale(X: Array) -> tuple[Array, Array]:
    """What to subtract from and divide into each column to standardise it.

    A constant column gets scale 1, so it becomes zeros and not NaN.

    >>> mean_and_scale(np.array([[1.0, 7.0], [5.0, 7.0]]))
    (array([3., 7.]), array([2., 1.]))
    """
    with np.errstate(over="ignore", invalid="ignore"):
        # Measured from the first row, a constant column is exactly zero: the mean of
        # three 0.1s is not 0.1, and dividing by that rounding error would make noise.
        shifted = np.subtract(X, X[0], dtype=float, order=fast_order(X.shape[1]))
        offset = np.ones(len(X)) @ shifted / len(X)
        variance = np.einsum("pn,pn->n", shifted, shifted) / len(X) - offset**2
    if not np.isfinite(variance).all():
        raise ValueError("X has values too large to square. Rescale them to below 1e150.")
    return X[0] + offset, np.sqrt(np.where(variance > 0, variance, 1.0))


def fast_order(columns: int) -> Literal["C", "F"]:
    """NumPy is slow along short rows, so a few features are best stored column by column."""
    return "F" if columns < 16 else "C"

"""Putting features in mixed units on one scale."""

import numpy as np

from course_utils.kernels.arguments import Array


def mean_and_scale(X: Array) -> tuple[Array, Array]:
    """What to subtract from and divide into each column to standardise it.

    A constant column gets scale 1, so it becomes zeros and not NaN.

    >>> mean_and_scale(np.array([[1.0, 7.0], [5.0, 7.0]]))
    (array([3., 7.]), array([2., 1.]))
    """
    # Measured from the first row, a constant column is exactly zero: the mean of
    # three 0.1s is not 0.1, and dividing by that rounding error would make noise.
    shifted = X - X[0]
    scale = shifted.std(axis=0)
    return X[0] + shifted.mean(axis=0), np.where(scale > 0, scale, 1.0)

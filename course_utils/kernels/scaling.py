"""Putting features in mixed units on one scale."""

import numpy as np

from course_utils.kernels.arguments import Array


def mean_and_scale(X: Array) -> tuple[Array, Array]:
    """What to subtract from and divide into each column to standardise it.

    A constant column gets scale 1, so it becomes zeros and not NaN.

    >>> mean_and_scale(np.array([[1.0, 7.0], [5.0, 7.0]]))
    (array([3., 7.]), array([2., 1.]))
    """
    # NumPy is slow along short rows, so a few features are best stored column by column.
    X = np.asarray(X, dtype=float, order="F" if X.shape[1] < 8 else "K")
    with np.errstate(over="ignore", invalid="ignore"):
        mean, variance = _moments(X)
        # Far from zero, the variance is lost in the rounding of the squares. Measured from the
        # first row it is not, and a constant column is exactly zero.
        far = ~(variance > 1e-3 * mean**2)
        if far.any():
            offset, variance[far] = _moments(X[:, far] - X[0, far])
            mean[far] = X[0, far] + offset
    if not np.isfinite(variance).all():
        raise ValueError("X has values too large to square. Rescale them to below 1e150.")
    return mean, np.sqrt(np.where(variance > 0, variance, 1.0))


def _moments(X: Array) -> tuple[Array, Array]:
    mean = np.einsum("pn->n", X) / len(X)
    return mean, np.einsum("pn,pn->n", X, X) / len(X) - mean**2

"""Inverting positive definite matrices. For large ones, a Cholesky factor is quicker than `inv`."""

import numpy as np

from course_utils.kernels.arguments import Array

SMALL = 26  # rows, below which halving a matrix saves less than the extra calls take


def invert(matrices: Array) -> Array:
    """The inverse of each of the symmetric, positive definite matrices `(M, N, N)`.

    >>> invert(np.array([[[2.0, 1.0], [1.0, 1.0]]]))
    array([[[ 1., -1.],
            [-1.,  2.]]])
    """
    if matrices.shape[1] <= 2 * SMALL:
        return np.linalg.inv(matrices).mT  # rounds better for a product with rows on its left
    root = _invert_lower(np.linalg.cholesky(matrices))
    return root.mT @ root


def _invert_lower(L: Array) -> Array:
    """In place, by halves: the inverse of [[A, 0], [B, C]] is [[A⁻¹, 0], [-C⁻¹ B A⁻¹, C⁻¹]]."""
    if L.shape[1] <= SMALL:
        L[:] = np.linalg.inv(L)
        return L
    half = L.shape[1] // 2
    top, bottom = _invert_lower(L[:, :half, :half]), _invert_lower(L[:, half:, half:])
    L[:, half:, :half] = -bottom @ L[:, half:, :half] @ top
    return L

"""Second derivatives of the classifier's cost, which turn a gradient into a well-aimed step.

The Hessian has a block for each pair of classes j, k: `Zᵀ diag(Yⱼ (δⱼₖ - Yₖ)) Z / P`.
Each function here returns a way to multiply by its inverse, exactly or roughly.
"""

from collections.abc import Callable

import numpy as np

from course_utils.kernels.arguments import Array
from course_utils.kernels.softmax_problem import Problem, strips

Inverse = Callable[[Array], Array]

MAX_ENTRIES = 20_000_000


def exact_inverse(problem: Problem, Y: Array) -> Inverse:
    """With the whole Hessian, as in Newton's method."""
    (P, N), K = problem.Z.shape, Y.shape[1]
    hessian = np.zeros((K * N, K * N))
    for rows in strips(P, K * N):
        weighted = (Y[rows].T[:, None] * problem.Z[rows].T).reshape(K * N, -1)
        hessian -= weighted @ weighted.T
    blocks, k = hessian.reshape(K, N, K, N), np.arange(K)
    # Each row of blocks sums to zero, which gives the diagonal ones without cancellation.
    blocks[k, :, k] = 0
    blocks[k, :, k] = -blocks.sum(axis=2)
    # Moving all classes alike changes no probability. The gradient never points that way,
    # so any curvature will do there, and some is needed for an inverse to exist.
    blocks += blocks[k, :, k].sum(axis=0)[:, None] / K**2
    hessian /= P
    _add_penalty(np.einsum("knkn->kn", blocks), problem)
    return lambda G: np.linalg.solve(hessian, G.T.ravel()).reshape(K, N).T


def classwise_inverse(problem: Problem, Y: Array) -> Inverse:
    """With each class's own block only, from the points that are in doubt about that class."""
    (P, N), K = problem.Z.shape, Y.shape[1]
    blocks = np.empty((K, N, N), problem.Z.dtype)
    for block, doubt in zip(blocks, (Y * (1 - Y)).T, strict=True):
        unsure = np.flatnonzero(doubt > 0.05 * doubt.mean())
        weighted = problem.Z.T.take(unsure, axis=1)
        # K / (K - 1) stands in for the blocks left out; it is exact if all classes are alike.
        weighted *= np.sqrt(doubt[unsure] * (K / (K - 1) / P))
        np.matmul(weighted, weighted.T, out=block)
    _add_penalty(np.einsum("knn->kn", blocks), problem)
    inverses = np.linalg.inv(blocks.astype(float))
    return lambda G: (inverses @ G.T[:, :, None])[:, :, 0].T


def _add_penalty(diagonal: Array, problem: Problem) -> None:
    # The slight excess keeps the matrix invertible despite rounding, even if features repeat.
    diagonal *= 1 + 50 * np.finfo(problem.Z.dtype).eps.item()
    diagonal += problem.penalty[:, 0] + 1e-14


def prices(problem: Problem) -> tuple[float, float]:
    """Roughly how many gradients take as long as the classwise and the exact inverse."""
    (P, N), K = problem.Z.shape, problem.T.shape[1]
    step = 5e6 + P * (300 * K + 20 * N + 3 * N * K)  # multiplications, with NumPy's overhead
    classwise = K * (1e6 + P * N * (30 + N / 2) + 8 * N**3)
    exact = 2e6 + P * K * N * (40 + K * N) + 2 * (K * N) ** 3
    return (
        classwise / step if K * N**2 <= MAX_ENTRIES else np.inf,
        exact / step if (K * N) ** 2 <= MAX_ENTRIES else np.inf,
    )

"""Second derivatives of the classifier's cost.

The Hessian has a block for each pair of classes j, k: `Zᵀ diag(Yⱼ (δⱼₖ - Yₖ)) Z / P`.
Each function here returns a way to multiply by its inverse, exactly or roughly.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from course_utils.kernels.arguments import Array
from course_utils.kernels.softmax_problem import Problem, strips

Inverse = Callable[[Array], Array]

MAX_ENTRIES = 20_000_000


def exact_inverse(problem: Problem, Y: Array) -> Inverse:
    """With the whole Hessian, as in Newton's method."""
    (P, N), K = problem.Z.shape, Y.shape[1]
    if K == 2:  # the four blocks differ only in sign
        return classwise_inverse(problem, Y, negligible=0)
    hessian = np.zeros((K * N, K * N))
    for rows in strips(P, K * N):
        features = np.ascontiguousarray(problem.Z[rows].T)
        weighted = (Y[rows].T[:, None] * features).reshape(K * N, -1)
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
    inverse = np.linalg.inv(hessian)
    return lambda G: (inverse @ G.T.ravel()).reshape(K, N).T


def classwise_inverse(problem: Problem, Y: Array, negligible: float = 0.05) -> Inverse:
    """With each class's own block only, from the points that are in doubt about that class."""
    (P, N), K = problem.Z.shape, Y.shape[1]
    doubts = (Y * (1 - Y)).T[: 1 if K == 2 else K]  # two classes have the same block
    blocks = np.empty((len(doubts), N, N), problem.Z.dtype)
    for block, doubt in zip(blocks, doubts, strict=True):
        unsure = np.flatnonzero(doubt > negligible * doubt.mean())
        weighted = problem.Z[unsure]
        # K / (K - 1) stands in for the blocks left out; it is exact if all classes are alike.
        weighted *= np.sqrt(doubt[unsure, None] * (K / (K - 1) / P))
        np.matmul(weighted.T, weighted, out=block)
    return _block_inverse(blocks, problem)


def starting_inverse(problem: Problem) -> Inverse:
    """At zero weights one block serves all classes. Its inverse whitens the features."""
    Z = problem.Z
    return _block_inverse((Z.T @ Z)[None] / problem.T.size, problem)


def _block_inverse(blocks: Array, problem: Problem) -> Inverse:
    _add_penalty(np.einsum("knn->kn", blocks), problem)
    inverses = np.linalg.inv(blocks.astype(float))
    return lambda G: (inverses @ G.T[:, :, None])[:, :, 0].T


def _add_penalty(diagonal: Array, problem: Problem) -> None:
    # The slight excess keeps the matrix invertible despite rounding, even if features repeat.
    diagonal *= 1 + 50 * np.finfo(problem.Z.dtype).eps.item()
    diagonal += problem.penalty[:, 0] + 1e-14


class Prices(NamedTuple):
    """Roughly how many steps take as long as each inverse; infinity if it is too large to hold."""

    starting: float
    classwise: float
    exact: float


def prices(problem: Problem) -> Prices:
    (P, N), K = problem.Z.shape, problem.T.shape[1]
    # Counts of multiplications, with allowances for NumPy's overhead and for exp.
    step = 8e6 + P * (500 * K + 30 * N + 3 * N * K)

    def price(blocks: int, side: int) -> float:
        work = blocks * (2e6 + P * side * (50 + side) + 10 * side**3)
        return work / step if blocks * side**2 <= MAX_ENTRIES else np.inf

    return Prices(price(1, N), price(K, N), price(1, K * N if K > 2 else N))

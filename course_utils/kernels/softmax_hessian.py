"""Second derivatives of the classifier's cost.

The Hessian has a block for each pair of classes j, k: `Z diag(Yⱼ (δⱼₖ - Yₖ)) Zᵀ / P`.
Its inverse, exact or rough, is returned as the square blocks along a diagonal.
"""

from typing import NamedTuple

import numpy as np

from course_utils.kernels.arguments import Array
from course_utils.kernels.inversion import invert
from course_utils.kernels.softmax_problem import Problem
from course_utils.kernels.strips import cached_strips, product_strips

MAX_ENTRIES = 20_000_000


def times(inverse: Array, gradient: Array) -> Array:
    """Multiply by a block for each class, one that they share, or one that covers them all."""
    blocks, side, _ = inverse.shape
    return (gradient.reshape(blocks, -1, side) @ inverse).reshape(gradient.shape)


def exact_inverse(problem: Problem, Y: Array) -> Array:
    """With the whole Hessian, as in Newton's method."""
    (N, P), K = problem.Z.shape, len(Y)
    if K == 1:  # one row, for two classes
        return _inverse(_block(problem.Z, Y[0] * (1 - Y[0]))[None] / P, problem)
    hessian = np.zeros((K * N, K * N))
    for part in cached_strips(P, K * N):
        weighted = (Y[:, None, part] * problem.Z[:, part]).reshape(K * N, -1)
        hessian -= weighted @ weighted.T
    blocks = hessian.reshape(K, N, K, N)
    # Each row of blocks sums to zero, which gives the diagonal ones without cancellation.
    own = np.einsum("kmkn->kmn", blocks)
    own[:] = 0
    own -= blocks.sum(axis=2)
    # Moving all classes alike changes no probability. The gradient never points that way,
    # so any curvature will do there, and some is needed for an inverse to exist.
    blocks += own.sum(axis=0)[:, None] / K**2
    return _inverse(hessian[None] / P, problem)


def classwise_inverse(problem: Problem, Y: Array) -> Array:
    """With each class's own block only."""
    return _rough_inverse(problem, Y * (1 - Y))


def shared_inverse(problem: Problem, Y: Array) -> Array:
    """With the mean of those blocks for every class. At zero weights, this whitens the features."""
    return _rough_inverse(problem, (Y * (1 - Y)).mean(axis=0, keepdims=True))


def _rough_inverse(problem: Problem, doubts: Array) -> Array:
    """With a block for each row of `doubts`, from the points that are in doubt there."""
    (K, P), blocks = problem.T.shape, []
    penalty = problem.least_penalty()
    for doubt in doubts:
        # Small doubts are lost beside the penalty, but the bias has none and needs most of them.
        mean = float(doubt.sum()) / P
        negligible = min(max(3 * penalty, mean / 20), mean / 2)
        (unsure,) = (doubt > negligible).nonzero()
        if len(unsure) > 0.7 * P:  # picking them out would take longer than it saves
            blocks.append(_block(problem.Z, doubt))
        else:
            blocks.append(_block(problem.Z.take(unsure, axis=1), doubt[unsure]))
    # K / (K - 1) stands in for the blocks left out; it is exact if all classes are alike.
    # The one row of two classes leaves nothing out.
    return _inverse(np.array(blocks) * (K / max(K - 1, 1) / P), problem)


def _block(Z: Array, doubt: Array) -> Array:
    block = np.zeros((len(Z), len(Z)))
    for part in product_strips(len(doubt), block.size):
        block += (Z[:, part] * doubt[part]) @ Z[:, part].T
    return block


def _inverse(blocks: Array, problem: Problem) -> Array:
    """Add the penalty's curvature, and invert."""
    diagonals = np.einsum("knn->kn", blocks).reshape(-1, len(problem.Z))
    diagonals += problem.penalty + 1e-14
    # If features repeat, rounding can hide the curvature between them. An excess makes up for it.
    excess = 50 * float(np.finfo(problem.Z.dtype).eps)
    while True:
        diagonals *= 1 + excess
        try:
            return invert(blocks)
        except np.linalg.LinAlgError:
            if excess > 1:
                raise
            excess *= 10


class Prices(NamedTuple):
    """Roughly how many steps take as long as each inverse; infinity if it is too large to hold."""

    shared: float
    classwise: float
    exact: float


def prices(problem: Problem, cost: float) -> Prices:
    (N, P), K = problem.Z.shape, len(problem.T)
    # Counts of multiplications, with allowances for NumPy's overhead and for exp.
    step = 5e6 + P * (200 * K + 6 * N + 2 * N * K)
    unsure = P * min(0.2 + 2 * cost, 1)

    def price(blocks: int, side: int, points: float) -> float:
        work = blocks * (2e6 + points * side * (20 + side) + 6 * side**3)
        return work / step if blocks * side**2 <= MAX_ENTRIES else np.inf

    return Prices(price(1, N, P), price(K, N, unsure), price(1, K * N, P))

"""The one place that decides which vectors are dependent, given that floats are rounded.

Only directions count: a column of length 1e-200 spans as much as one of length 1e200.
"""

from typing import NamedTuple

import numpy as np

from course_utils.kernels.arguments import Array


class Span(NamedTuple):
    """A spanning set as `C = unit * lengths`, and the SVD `unit = (U * s) @ Vt` cut to its rank."""

    unit: Array
    lengths: Array
    U: Array
    s: Array
    Vt: Array
    tolerance: float


def span_of(C: Array) -> Span:
    """Factor the finite `(N, K)` matrix `C`, dropping directions that are only rounding error.

    >>> span_of(np.array([[1.0, 2.0], [2.0, 4.0]])).U.shape
    (2, 1)
    """
    # hypot does not square its inputs, so 1e200 does not overflow nor 1e-200 vanish.
    lengths = np.hypot.reduce(C, axis=0, dtype=float, initial=0.0)
    unit = C / np.where(lengths > 0, lengths, 1.0)
    U, s, Vt = np.linalg.svd(unit, full_matrices=False)
    rounding = max(float(np.finfo(C.dtype).eps), max(C.shape) * float(np.finfo(float).eps))
    tolerance = 4 * rounding * s[0] if s.size else 0.0
    rank = np.count_nonzero(s > tolerance)
    return Span(unit, lengths, U[:, :rank], s[:rank], Vt[:rank], tolerance)


def independent_columns(span: Span) -> list[int]:
    """The columns that raise the rank of those before them: exactly as many as the rank.

    >>> independent_columns(span_of(np.array([[0.0, 1, 2, 0], [0.0, 2, 4, 1]])))
    [1, 3]
    """

    def between(start: int, rank_at_start: int, stop: int, rank_at_stop: int) -> list[int]:
        gained = rank_at_stop - rank_at_start
        if gained in (0, stop - start):
            return list(range(start, start + gained))
        middle = (start + stop) // 2
        rank = int(np.linalg.matrix_rank(span.unit[:, :middle], tol=span.tolerance))
        # Rounding at the tolerance must not make a column count twice, or less than nothing.
        rank = max(rank, rank_at_start, rank_at_stop - (stop - middle))
        rank = min(rank, rank_at_stop, rank_at_start + (middle - start))
        first_half = between(start, rank_at_start, middle, rank)
        return first_half + between(middle, rank, stop, rank_at_stop)

    return between(0, 0, span.unit.shape[1], len(span.s))


def pseudo_inverse(span: Span) -> Array:
    """The `(K, N)` matrix that takes a point to its shortest least-squares weights.

    >>> pseudo_inverse(span_of(np.array([[1.0, 2.0], [0.0, 0.0]]))).round(2) + 0
    array([[0.2, 0. ],
           [0.4, 0. ]])
    """
    if len(span.s) == len(span.lengths):
        return (span.Vt.T / span.s / span.lengths[:, None]) @ span.U.T
    # Shortest weights favour long columns, whose rounding error can outweigh a short column.
    # In axes built from the longest columns first, that error stands alone and can be zeroed.
    order = np.argsort(-span.lengths, kind="stable")
    chosen = order[independent_columns(span._replace(unit=span.unit[:, order]))]
    axes = span.U @ np.linalg.qr(span.U.T @ span.unit[:, chosen]).Q
    coordinates = axes.T @ span.unit
    noise = np.abs(coordinates) < span.tolerance / len(span.lengths)
    coordinates = np.where(noise, 0.0, coordinates) * span.lengths
    sizes = np.abs(coordinates).max(axis=1, keepdims=True)
    # QR keeps tiny weights accurate only if each axis meets its own column first.
    order = np.concatenate([chosen, np.setdiff1d(order, chosen)])
    Q, R = np.linalg.qr((coordinates / sizes).T[order])
    return Q[np.argsort(order)] @ np.linalg.solve(R.T, axes.T / sizes)

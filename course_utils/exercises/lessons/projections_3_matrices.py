"""Lesson 02: the projector, Gram–Schmidt, and projecting a data set."""

from collections.abc import Callable

import numpy as np
from numpy.linalg import inv, norm

from course_utils.exercises.exercise import Case, Exercise, Mistake
from course_utils.exercises.lessons.projections_1_residual import (
    LINE,
    PLANE,
    SOLVING_MISTAKES,
    THREE_IN_FIVE,
    TWO_IN_FOUR,
    WHOLE_NUMBERS,
    perpendicular_columns,
    unit_columns,
)
from course_utils.exercises.python_slips import shape_mistakes
from course_utils.kernels.bases import encode, gram_schmidt, project, projector

LESSON = 2

Step = Callable[[np.ndarray, np.ndarray, np.ndarray], np.ndarray]


def with_signs_fixed(Q: np.ndarray) -> np.ndarray:
    """Each column, or its negative: whichever points along a direction of no special meaning."""
    return Q * np.sign(np.sqrt(np.arange(2, len(Q) + 2)) @ Q)


def _column_by_column(C: np.ndarray, step: Step, scale: Callable[..., float] = norm) -> np.ndarray:
    """Gram–Schmidt with `step(column, finished columns, original earlier columns)` in it."""
    Q = np.zeros(C.shape)
    for k, c in enumerate(C.T):
        v = step(c, Q[:, :k], C[:, :k])
        Q[:, k] = v / scale(v)
    return Q


def _less(c: np.ndarray, Q: np.ndarray, *_: np.ndarray) -> np.ndarray:
    return c - Q @ (Q.T @ c)


def _is_orthonormal(Q: np.ndarray) -> bool:
    return np.allclose(Q.T @ Q, np.eye(Q.shape[1]))


def projected_about(mean: np.ndarray, C: np.ndarray, X: np.ndarray) -> np.ndarray:
    return project(C, X - mean) + mean


_PROJECTOR = Exercise(
    "projector",
    solution=lambda C: projector(C),
    cases=[Case(C) for C in (LINE, PLANE, TWO_IN_FOUR, THREE_IN_FIVE)],
    mistakes=[
        Mistake(
            "shortcut",
            "`CCᵀ` is the projector only for orthonormal columns. For these, `P @ P` is not `P`: "
            "the inverse of `CᵀC` belongs in the middle.",
            lambda C: C @ C.T,
        ),
        Mistake(
            "each column alone",
            "Scaling the columns to length 1 does not make them perpendicular, so what they share "
            "is counted twice. The inverse of `CᵀC` corrects for both length and overlap.",
            lambda C: unit_columns(C) @ unit_columns(C).T,
        ),
        Mistake(
            "encoder",
            "That K×N matrix turns a point into its weights. The projector also decodes them.",
            lambda C: inv(C.T @ C) @ C.T,
        ),
        Mistake(
            "wrong order",
            "You get the K×K identity, because you decode first and then encode. The factor on the "
            "right acts first, so `C`, which decodes, goes on the left.",
            lambda C: np.eye(C.shape[1]),
        ),
        Mistake(
            "no inverse",
            "You multiplied by `CᵀC`, or turned over its entries one by one. It needs the matrix "
            "inverse: `np.linalg.inv`, or `np.linalg.solve`.",
            (lambda C: C @ C.T @ C @ C.T, lambda C: C @ (1 / (C.T @ C)) @ C.T),
        ),
        Mistake(
            "residual",
            "That is `I − P`, which gives the residual. Return the matrix for the projection.",
            lambda C: np.eye(len(C)) - projector(C),
        ),
        *SOLVING_MISTAKES,
        *shape_mistakes("`C` is (N, K), `CᵀC` is (K, K), and the projector is (N, N)."),
    ],
    hints=[
        "Take the two steps of `project`, and leave `x` off the end.",
        "`np.linalg.solve(A, B)` also takes a matrix `B`, and gives `A⁻¹B`.",
        "The encoder is `np.linalg.solve(C.T @ C, C.T)`. Multiply it by `C` from the left.",
    ],
)

_GRAM_SCHMIDT = Exercise(
    "gram_schmidt",
    solution=lambda C: gram_schmidt(C),
    canonical=with_signs_fixed,
    cases=[
        *(Case(C) for C in (PLANE, TWO_IN_FOUR, THREE_IN_FIVE[:3], THREE_IN_FIVE)),
        Case(LINE, hard="There is only one column, so there is nothing to take away."),
        Case(WHOLE_NUMBERS, hard="This `C` has an integer dtype, and so would a copy of it."),
    ],
    mistakes=[
        Mistake(
            "not normalised",
            "Your columns are not of length 1. Divide what is left of each by its length: the "
            "shortcut `QQᵀc` in the next round depends on it.",
            (
                perpendicular_columns,
                lambda C: _column_by_column(C, _less, lambda v: 1),
            ),
            symptom=lambda got, C: not np.allclose(norm(got, axis=0), 1),
        ),
        Mistake(
            "squared length",
            "You divided by the squared length `v·v`. The length is its square root.",
            lambda C: _column_by_column(C, _less, lambda v: v @ v),
        ),
        Mistake(
            "len",
            "`len(v)` counts the entries of `v`. Its length as an arrow is `np.linalg.norm(v)`.",
            lambda C: _column_by_column(C, _less, len),
        ),
        Mistake(
            "projection kept",
            "Every entry is NaN, as when the first `v` is zero and is divided by its length. Did "
            "you keep the projection onto `earlier`? Keep `c` minus that projection.",
            lambda C: np.full(C.shape, np.nan),
        ),
        Mistake(
            "normalised too early",
            "You divided by the length of the original column. Taking away the projection shortens "
            "it, so divide by the length of what is left.",
            (
                lambda C: _column_by_column(unit_columns(C), _less, lambda v: 1),
                lambda C: perpendicular_columns(C) / norm(C, axis=0),
            ),
        ),
        Mistake(
            "only normalised",
            "Your columns have length 1 but point where they did, so they are not perpendicular. "
            "First take from each its projection onto the earlier ones.",
            unit_columns,
        ),
        Mistake(
            "original columns",
            "You took away projections onto the original columns of `C`, one by one. Those are not "
            "orthonormal, so the shortcut fails: project onto the finished columns of `Q`.",
            (
                lambda C: _column_by_column(C, lambda c, Q, earlier: _less(c, earlier)),
                lambda C: _column_by_column(C, lambda c, Q, old: _less(c, unit_columns(old))),
            ),
        ),
        Mistake(
            "one earlier column",
            "Each column is made perpendicular to only one of the earlier ones, which shows from "
            "the third column on. Take away its projection onto all of them.",
            (
                lambda C: _column_by_column(C, lambda c, Q, _: _less(c, Q[:, -1:])),
                lambda C: _column_by_column(C, lambda c, Q, _: _less(c, Q[:, :1])),
            ),
        ),
        Mistake(
            "added",
            "You added the projection, which leans each column further toward the earlier ones. "
            "Subtract it.",
            lambda C: _column_by_column(C, lambda c, Q, _: c + Q @ (Q.T @ c)),
        ),
        Mistake(
            "rows",
            "You worked along the rows. The vectors are the columns: vector k is `C[:, k]`.",
            lambda C: _column_by_column(C.T, _less).T if len(C) == C.shape[1] else None,
        ),
        *shape_mistakes("`earlier` is (N, k), a column is (N,), and its weights are (k,)."),
        Mistake(
            "another basis",
            "Your columns are orthonormal, but they are not Gram–Schmidt's. Work from left to "
            "right, so that the first k columns of `Q` span what the first k of `C` do.",
            symptom=lambda got, C: _is_orthonormal(got),
        ),
    ],
    hints=[
        "What is left of a column is its residual after projecting onto `earlier`.",
        "`earlier` is orthonormal, so the shortcut applies. It is safe at k = 0, and gives zeros.",
        "With `c = C[:, k]`, subtract `earlier @ (earlier.T @ c)` from `c`. Then divide the result "
        "by its own `np.linalg.norm`.",
    ],
)

_CLOUD = np.array([[4, 1, 7], [6, 2, 9], [5, 5, 6], [9, 0, 8], [3, 4, 12.0]])

_PROJECT_DATA = Exercise(
    "project_data",
    solution=lambda C, X: projected_about(X.mean(axis=0), C, X),
    cases=[
        Case(LINE, np.array([[1.0, 5.0], [2.0, 7.0], [6.0, 6.0]])),
        Case(PLANE, _CLOUD[:3]),
        Case(PLANE, _CLOUD),
        Case(THREE_IN_FIVE, np.vstack([_CLOUD.T, np.arange(5.0)])),
    ],
    mistakes=[
        Mistake(
            "mean lost",
            "You centred and projected, but did not add the mean back. Your points have the right "
            "shape and sit around the origin, far from the data.",
            lambda C, X: project(C, X - X.mean(axis=0)),
        ),
        Mistake(
            "not centred",
            "You projected the points as they stand, onto a span through the origin. Subtract the "
            "mean first, and add it back after projecting, not before.",
            lambda C, X: project(C, X),
        ),
        Mistake(
            "mean twice",
            "You added the mean at the end, but projected `X` and not the centred points, so part "
            "of the mean is counted twice.",
            lambda C, X: project(C, X) + X.mean(axis=0),
        ),
        Mistake(
            "mean subtracted again",
            "You subtracted the mean at the end as well. Undo the centring by adding it.",
            lambda C, X: project(C, X - X.mean(axis=0)) - X.mean(axis=0),
        ),
        Mistake(
            "wrong mean",
            "The mean should be a point: one average for each column of `X`, taken down the rows "
            "with `axis=0`. You averaged along each row, or over the whole table.",
            (
                lambda C, X: projected_about(X.mean(), C, X),
                lambda C, X: projected_about(X.mean(axis=1, keepdims=True), C, X),
                lambda C, X: projected_about(X.mean(axis=1), C, X),
            ),
        ),
        Mistake(
            "shortcut",
            "You multiplied by `CCᵀ`, which projects only when the columns are orthonormal. These "
            "are not: use the projector, or the normal equations.",
            lambda C, X: (X - X.mean(axis=0)) @ C @ C.T + X.mean(axis=0),
        ),
        Mistake(
            "weights",
            "You returned the encodings, K numbers a point. Decode them, then add the mean back.",
            (
                lambda C, X: encode(C, X - X.mean(axis=0)),
                lambda C, X: encode(C, X - X.mean(axis=0)).T,
            ),
        ),
        Mistake(
            "points as columns",
            "The projector on the left acts on columns, and the points of `X` are its rows. It is "
            "symmetric, so put it on the right.",
            lambda C, X: projector(C) @ (X - X.mean(axis=0)) + X.mean(axis=0),
        ),
        *SOLVING_MISTAKES,
        *shape_mistakes("`X` is (P, N) with a point in each row, its mean is (N,), `C` is (N, K)."),
    ],
    hints=[
        "Three steps: subtract the mean point, project every row, add the mean point.",
        "The mean point is `X.mean(axis=0)`. A loop over the rows with your `project` will do.",
        "With no loop: the projector is symmetric, so `centred @ projector(C)` projects each row.",
    ],
)

EXERCISES = [_PROJECTOR, _GRAM_SCHMIDT, _PROJECT_DATA]

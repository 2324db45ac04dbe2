"""Lesson 02: the projection of one point."""

import numpy as np
from numpy.linalg import inv, norm, qr

from course_utils.exercises.exercise import Case, Exercise, Mistake
from course_utils.exercises.lessons.projections_1_residual import (
    LINE,
    PLANE,
    SOLVING_MISTAKES,
    SQUARE,
    THREE_IN_FIVE,
    TWO_IN_FOUR,
    WHOLE_NUMBERS,
    perpendicular_columns,
    unit_columns,
)
from course_utils.exercises.python_slips import shape_mistakes
from course_utils.kernels.bases import encode, gram_schmidt, project, projector

LESSON = 2


def _one_sweep(C: np.ndarray, x: np.ndarray) -> np.ndarray:
    p = np.zeros(len(x))
    for c in C.T:
        p = p + project(c, x - p)
    return p


def _leans(got: np.ndarray, C: np.ndarray, x: np.ndarray) -> bool:
    """In the span, and not a mere multiple of the answer, which the checker names by itself."""
    multiple = C.shape[1] > 1 and np.allclose(project(project(C, x), got), got)
    return np.allclose(project(C, got), got) and not multiple


_PROJECT_MISTAKES = [
    Mistake(
        "shortcut",
        "You computed `CCᵀx`. That is the projection only when the columns are orthonormal, and "
        "these are not: `CᵀC` is not the identity. Solve the normal equations for the weights.",
        lambda C, x: C @ C.T @ x,
    ),
    Mistake(
        "weights",
        "You returned the weights `w`: K numbers, the encoding. They are right. The projection is "
        "the point `Cw` that they decode to, with N numbers like `x`.",
        encode,
    ),
    Mistake(
        "orthonormal weights",
        "You returned K weights over your orthonormal basis `Q`. Decode them with that same `Q` to "
        "get the projection, a point with N numbers.",
        (lambda C, x: x @ gram_schmidt(C), lambda C, x: x @ qr(C).Q),
    ),
    Mistake(
        "dot products",
        "You returned `Cᵀx`, which is only the right-hand side of the normal equations. Solve them "
        "for the weights `w`, then decode those to a point.",
        lambda C, x: C.T @ x,
    ),
    Mistake(
        "residual",
        "You returned the residual, the part of `x` that the span misses. The projection is the "
        "other part: the point `Cw` in the span.",
        (lambda C, x: x - project(C, x), lambda C, x: project(C, x) - x),
    ),
    Mistake(
        "each column alone",
        "You projected onto each column separately and added the results. That works only for "
        "perpendicular columns, and scaling them to length 1 does not make them so. These overlap, "
        "so what they share is counted twice. Find all the weights together, from `CᵀC`.",
        lambda C, x: unit_columns(C) @ unit_columns(C).T @ x,
    ),
    Mistake(
        "one column at a time",
        "You fitted one column, then the next to what was left. Unless the columns are "
        "perpendicular, each step spoils the one before, so one pass is not enough. Find all the "
        "weights together, from `CᵀC`.",
        _one_sweep,
    ),
    Mistake(
        "half normalised",
        "You divided by each column's length once, but the column is used twice, to encode and to "
        "decode, so one column needs `c·c`. Several also overlap, which only the whole of `CᵀC` "
        "accounts for.",
        lambda C, x: unit_columns(C) @ C.T @ x,
    ),
    Mistake(
        "not normalised",
        "You made the columns perpendicular, but not of length 1, and the shortcut needs both. "
        "Divide each by its length before you use it.",
        lambda C, x: perpendicular_columns(C) @ perpendicular_columns(C).T @ x,
    ),
    Mistake(
        "one divisor",
        "You divided `CCᵀx` by one number. For a single vector that number is `c·c`, but for "
        "several, `CᵀC` is a matrix: solve a system with it instead of dividing.",
        (
            lambda C, x: C @ C.T @ x / norm(C) ** 2,
            lambda C, x: C @ C.T @ x / norm(C),
            lambda C, x: C @ C.T @ x / norm(C.T @ C),
            lambda C, x: C @ C.T @ x / np.sum(C.T @ C),
            lambda C, x: C @ C.T @ x / np.linalg.det(C.T @ C),
        ),
    ),
    Mistake(
        "rows normalised",
        "You scaled the rows of `C`, and the vectors are its columns. Even columns of length 1 "
        "would not make `CCᵀx` right unless they were perpendicular: solve the normal equations.",
        lambda C, x: unit_columns(C.T).T @ unit_columns(C.T) @ x,
    ),
    Mistake(
        "no inverse",
        "You multiplied by `CᵀC`, where the normal equations ask you to undo it. Use "
        "`np.linalg.solve`.",
        lambda C, x: C @ (C.T @ C) @ C.T @ x,
    ),
    Mistake(
        "reciprocals",
        "`/` and `** -1` divide by each entry of `CᵀC`, which is not the inverse of the matrix. "
        "Use `np.linalg.solve`.",
        (lambda C, x: C @ (1 / (C.T @ C)) @ C.T @ x, lambda C, x: C @ (C.T @ x / (C.T @ C))),
    ),
    Mistake(
        "some columns",
        "You projected onto only one or two of the columns. `C` may have any number, and the "
        "closest point can use them all.",
        (
            lambda C, x: project(C[:, 0], x),
            lambda C, x: project(C[:, -1], x),
            lambda C, x: project(C[:, :2], x),
        ),
    ),
    Mistake(
        "mixed bases",
        "You found the weights over one basis and decoded them with another. Weights mean nothing "
        "without their own vectors: use `C` for both steps, or `Q` for both.",
        (
            lambda C, x: C @ gram_schmidt(C).T @ x,
            lambda C, x: C @ qr(C).Q.T @ x,
            lambda C, x: gram_schmidt(C) @ encode(C, x),
            lambda C, x: qr(C).Q @ encode(C, x),
            lambda C, x: unit_columns(C) @ encode(C, x),
            lambda C, x: C @ encode(unit_columns(C), x),
        ),
    ),
    Mistake(
        "projector",
        "Your result is an N×N matrix, and the projection is a point. Apply the matrix to `x`, and "
        "write every matrix product with `@`: `*` works entry by entry.",
        (lambda C, x: projector(C), lambda C, x: projector(C) * x),
    ),
    Mistake(
        "not added up",
        "`C * w` scales each column by its weight but does not add them up. `C @ w` does both.",
        lambda C, x: C * encode(C, x),
    ),
    Mistake(
        "not applied",
        "That K×N matrix turns a point into its weights. Apply it to `x`, then decode with `C`.",
        lambda C, x: inv(C.T @ C) @ C.T,
    ),
    Mistake(
        "unchanged",
        "You get `x` itself back, and `x` is not in the span. If you made an orthonormal basis, it "
        "has all N columns and spans everything: keep only the first K.",
        lambda C, x: x,
    ),
    Mistake(
        "rescaled",
        "The direction is right, but you scaled `x` or the result to length 1. A projection is a "
        "point, and its length matters.",
        (lambda C, x: unit_columns(project(C, x)), lambda C, x: project(C, x) / norm(x)),
    ),
    Mistake(
        "centred",
        "You subtracted a mean. Centring is for a data set; one point is projected as it stands.",
        (
            lambda C, x: project(C, x - x.mean()),
            lambda C, x: project(C, x - x.mean()) + x.mean(),
            lambda C, x: project(C - C.mean(axis=0), x),
        ),
    ),
    Mistake(
        "coordinates deleted",
        "You set the last coordinates to zero. That projects onto the first K axes, and the "
        "columns of `C` may point anywhere.",
        lambda C, x: x * (np.arange(len(x)) < C.shape[1]),
    ),
    *SOLVING_MISTAKES,
    *shape_mistakes(
        "`C` is (N, K) with the vectors in its columns, so `Cᵀx` is (K,), `CᵀC` is (K, K) and "
        "`Cw` is (N,)."
    ),
    Mistake(
        "fixed size",
        "You asked for a row or column that is not there. `C` may have any shape (N, K), even one "
        "column, and vector k is `C[:, k]`.",
        error="out of bounds",
    ),
    Mistake(
        "arguments of solve",
        "`np.linalg.solve(A, b)` takes the matrix first and the right-hand side second.",
        error="1-dimensional array given",
    ),
    Mistake(
        "arguments of lstsq",
        "`np.linalg.lstsq(A, b)` needs a row of `A` for each entry of `b`. `C` already has that "
        "for `x`, so neither needs a transpose.",
        error="Incompatible dimensions",
    ),
    Mistake(
        "rounded",
        "Your numbers are the right ones rounded or cut short. Do not round, and make any array "
        "that you fill with `dtype=float`: one made of whole numbers drops fractions.",
        symptom=lambda got, C, x: any(
            (got == got.round(places)).all() and np.abs(got - project(C, x)).max() < 10.0**-places
            for places in range(5)
        ),
    ),
    Mistake(
        "outside the span",
        "Your point is not in the span: no weights decode to it. Make your last step `C @ w`.",
        symptom=lambda got, C, x: not np.allclose(project(C, got), got),
    ),
    Mistake(
        "not perpendicular",
        "Your point is in the span, but it is not the closest one: the residual is not "
        "perpendicular to the columns. Check your weights against `CᵀC w = Cᵀx`.",
        symptom=_leans,
    ),
]

_PROJECT = Exercise(
    "project",
    solution=lambda C, x: project(C, x),
    cases=[
        Case(LINE, np.array([2.0, 3.0])),
        Case(PLANE, np.array([1.0, 3.0, 4.0])),
        Case(TWO_IN_FOUR, np.array([2.0, -1.0, 0.5, 3.0])),
        Case(THREE_IN_FIVE, np.array([3.0, -1.0, 2.0, 0.5, 4.0])),
        Case(WHOLE_NUMBERS, np.array([4, -1, 3]), hard="These arrays have an integer dtype."),
        Case(PLANE, np.array([4.0, 4.0, -1.0]), hard="This `x` is already in the span."),
        Case(PLANE, np.array([2.0, -3.0, -4.0]), hard="This `x` is perpendicular to the span."),
        Case(SQUARE, np.array([1.0, 2.0]), hard="Here K = N, so the span is the whole plane."),
        Case(
            np.vander(np.linspace(-1, 1.5, 9), 4),
            np.cos(np.arange(9.0)),
            hard="Here there are four vectors in nine dimensions.",
        ),
    ],
    mistakes=_PROJECT_MISTAKES,
    hints=[
        "There are two steps: encode `x` as the best weights `w`, then decode them to a point.",
        "The weights solve `CᵀC w = Cᵀx`, and `np.linalg.solve(A, b)` solves `A w = b`.",
        "`A` is `C.T @ C` and `b` is `C.T @ x`. Return `C @ w`, not `w`.",
    ],
)

EXERCISES = [_PROJECT]

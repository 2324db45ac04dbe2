"""Lesson 02: the residual, and the inputs and slips that all its exercises share."""

import numpy as np
from numpy.linalg import norm

from course_utils.exercises.exercise import Case, Exercise, Mistake
from course_utils.exercises.python_slips import shape_mistakes
from course_utils.kernels.bases import gram_schmidt, project

LESSON = 2

# No two columns are perpendicular and none has length 1, so that every shortcut shows.
LINE = np.array([[2.0], [1.0]])
PLANE = np.array([[1.0, 2.0], [2.0, 0.0], [-1.0, 1.0]])
TWO_IN_FOUR = np.array([[0.5, 1.0], [-1.5, 0.5], [1.0, 2.0], [2.0, -0.25]])
THREE_IN_FIVE = np.array([[1, 0, 2], [2, 1, -1], [0, 3, 1], [-1, 1, 0], [1, -2, 1.5]])
WHOLE_NUMBERS = np.array([[1, 0], [1, 2], [0, 3]])
SQUARE = np.array([[2.0, 1.0], [-1.0, 3.0]])


SOLVING_MISTAKES = [
    Mistake(
        "not square",
        "You solved with, or inverted, a matrix that is not square. With K < N, `C w = x` has more "
        "equations than unknowns and usually no solution. The normal equations use `CᵀC`, which "
        "is K×K.",
        error="must be square",
    ),
    Mistake(
        "singular",
        "The matrix you inverted is singular. Is it `C @ C.T`? That is N×N but has only rank K, so "
        "it has no inverse. The normal equations use `C.T @ C`, which is K×K.",
        error="Singular matrix",
    ),
    Mistake(
        "all of lstsq",
        "`np.linalg.lstsq` returns four things, and the weights are only the first: add `[0]`.",
        error="inhomogeneous",
    ),
]


def unit_columns(C: np.ndarray) -> np.ndarray:
    return C / norm(C, axis=0)


def perpendicular_columns(C: np.ndarray) -> np.ndarray:
    """Gram–Schmidt's columns before they are scaled to length 1."""
    return gram_schmidt(C) * np.diag(gram_schmidt(C).T @ C)


_RESIDUAL = Exercise(
    "residual",
    solution=lambda C, w, x: x - C @ w,
    cases=[
        Case(LINE, np.array([0.5]), np.array([2.0, 3.0])),
        Case(PLANE, np.array([2.0, -1.0]), np.array([1.0, 3.0, 4.0])),
        Case(THREE_IN_FIVE, np.array([0.5, -1.0, 2.0]), np.array([3.0, -1.0, 2.0, 0.5, 4.0])),
    ],
    mistakes=[
        Mistake(
            "backwards",
            "Your arrow runs from `x` to the decoded point. The residual runs the other way: it is "
            "what you must add to `Cw` to get `x`.",
            lambda C, w, x: C @ w - x,
        ),
        Mistake(
            "decoded",
            "That is the decoded point. The residual is the part of `x` that it misses.",
            lambda C, w, x: C @ w,
        ),
        Mistake(
            "length",
            "That measures how long the residual is. Return the vector itself, N numbers.",
            (lambda C, w, x: norm(x - C @ w), lambda C, w, x: norm(x - C @ w) ** 2),
        ),
        Mistake(
            "no signs",
            "You squared the entries or took their sizes, which drops the signs. The residual is "
            "an arrow, and its direction matters here.",
            (lambda C, w, x: np.abs(x - C @ w), lambda C, w, x: (x - C @ w) ** 2),
        ),
        Mistake(
            "best weights",
            "You found the best weights yourself. Use the `w` that is passed in, good or bad.",
            lambda C, w, x: x - project(C, x),
        ),
        *shape_mistakes("`C` is (N, K), `w` is (K,) and `x` is (N,)."),
    ],
    hints=[
        "`w` has K numbers and `x` has N, so decode `w` before you compare them.",
        "Decoding is a matrix times a vector, written with `@`.",
        "Subtract the decoded point, `C @ w`, from `x`.",
    ],
)

EXERCISES = [_RESIDUAL]

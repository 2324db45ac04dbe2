"""Lesson 01, second half: three ways to find a point's weights."""

from collections.abc import Callable

import numpy as np

from course_utils.exercises.exercise import Case, Exercise, Mistake
from course_utils.exercises.python_slips import SIZES_DISAGREE
from course_utils.kernels import bases

LESSON = 1

_SQUARE = np.array([[2.0, 0.0], [1.0, 3.0]])
_TALL = np.array([[1.0, 2.0], [0.0, 1.0], [2.0, -3.0]])
_CUBE = np.array([[1.0, 2.0, 0.0], [-1.0, 1.0, 4.0], [3.0, 0.5, 1.0]])
_TALLER = np.array([[1.0, 0.0, 2.0], [2.0, 1.0, -1.0], [0.0, 3.0, 1.0], [1.0, -3.0, 1.5]])
_TURN = np.array([[0.6, -0.8], [0.8, 0.6]])
_TURN_IN_SPACE = np.array([[2.0, -1.0, 2.0], [2.0, 2.0, -1.0], [-1.0, 2.0, 2.0]]) / 3


def _stepping(change: Callable[..., float], rows: bool = False) -> Callable[..., np.ndarray]:
    """A step that adds `change(c, r, w[k])` to weight k, for its vector c and the residual r."""

    def step(C: np.ndarray, x: np.ndarray, w: np.ndarray, k: int) -> np.ndarray:
        c = C[k] if rows else C[:, k]
        return w + np.where(np.arange(len(w)) == k, change(c, x - C @ w, w[k]), 0)

    return step


def _best_change(c: np.ndarray, r: np.ndarray, _: float) -> float:
    return c @ r / (c @ c)


_best_step = _stepping(_best_change)

_ENCODE = Exercise(
    "encode",
    solution=lambda C, x: bases.encode(C, x),
    cases=[
        Case(_SQUARE, np.array([4.0, -1.0])),
        Case(_TALL, np.array([5.0, 1.0, 3.0])),
        Case(_CUBE, np.array([1.0, -2.0, 5.0])),
        Case(_TALLER, np.array([1.0, 2.0, -3.0, 4.0])),
        Case(_TALL[:, :1], np.array([1.0, 4.0, 2.0]), hard="One vector, so `w` has shape (1,)."),
        Case(_TALL, np.zeros(3), hard="The origin needs no weight on any vector."),
    ],
    mistakes=[
        Mistake(
            "dot products",
            "You returned `Cᵀx`, the right-hand side of the normal equations. That is the answer "
            "only when `CᵀC = I`. These vectors overlap, so solve the equations for `w`.",
            lambda C, x: C.T @ x,
        ),
        Mistake(
            "one vector at a time",
            "You fitted each vector to `x` as if it were alone. At a slant they overlap, and the "
            "shared part is counted twice. The entries of `CᵀC` off its diagonal allow for that.",
            (
                lambda C, x: C.T @ x / np.sum(C**2, axis=0),
                lambda C, x: C.T @ x / np.linalg.norm(C, axis=0),
            ),
        ),
        Mistake(
            "square only",
            "Solving `C w = x`, or inverting `C`, needs as many vectors as dimensions. Here K is "
            "less than N. In the normal equations the matrix `CᵀC` is always square.",
            error="must be square",
        ),
        Mistake(
            "rows of C",
            "You found weights for the rows of `C`, and the spanning vectors are its columns. "
            "A symmetric `C` would hide this. Look at which `C` has the `.T`.",
            lambda C, x: np.linalg.solve(C.T, x),
        ),
        Mistake(
            "product reversed",
            "You used `C @ C.T`, which is N by N. The normal equations have `C.T @ C`, K by K: "
            "one equation for each weight.",
            lambda C, x: np.linalg.solve(C @ C.T, C.T @ x),
        ),
        Mistake(
            "one side only",
            "You multiplied the left side by `Cᵀ` and not the right. The right side is `C.T @ x`.",
            (
                lambda C, x: np.linalg.solve(C.T @ C, x),
                lambda C, x: np.linalg.solve(C.T @ C, C @ x),
            ),
        ),
        Mistake(
            "not solved",
            "You multiplied by `CᵀC`, or divided by its entries. Undoing a matrix takes "
            "`np.linalg.solve`: on an array, `** -1` and `/` work entry by entry.",
            (
                lambda C, x: C.T @ C @ C.T @ x,
                lambda C, x: (1 / (C.T @ C)) @ C.T @ x,
                lambda C, x: C.T @ x / (C.T @ C),
            ),
        ),
        Mistake(
            "entry by entry",
            "`C.T * C` multiplies entry by entry. The matrix product is `@`.",
            lambda C, x: np.linalg.solve(C.T * C, C.T @ x),
        ),
        Mistake(
            "decoded",
            "You returned `C @ w`, the point that the weights build. Return the K weights.",
            lambda C, x: bases.project(C, x),
        ),
        Mistake(
            "x as weights",
            "`C @ x` decodes, with `x` as the weights. Encoding goes the other way: it looks for "
            "the `w` that makes `C @ w` closest to `x`.",
            lambda C, x: C @ x,
        ),
    ],
    hints=[
        "The normal equations have the form `A w = b`. What are `A` and `b`, and their shapes?",
        "`A` is `C.T @ C` and `b` is `C.T @ x`.",
        "`np.linalg.solve(A, b)` returns `w`. If you use `np.linalg.lstsq(C, x)` instead, it "
        "returns four things, and `w` is the first.",
    ],
)

_COORDINATE_STEP = Exercise(
    "coordinate_step",
    solution=lambda C, x, w, k: _best_step(C, x, w, k),
    cases=[
        Case(_SQUARE, np.array([4.0, -1.0]), np.array([1.0, 2.0]), 0),
        Case(_SQUARE, np.array([1.0, 5.0]), np.array([-2.0, 0.5]), 1),
        Case(_TALL, np.array([5.0, 1.0, 4.0]), np.array([0.5, -1.0]), 1),
        Case(_CUBE, np.array([1.0, -2.0, 5.0]), np.array([2.0, 1.0, -1.0]), 2),
        Case(_TALL.T, np.array([3.0, -2.0]), np.array([1.0, 4.0, 2.0]), 2),
    ],
    mistakes=[
        Mistake(
            "not divided",
            "You added `c @ r` and did not divide by `c @ c`, so a long vector overshoots.",
            _stepping(lambda c, r, _: c @ r),
        ),
        Mistake(
            "divided by the length",
            "You divided by the length of `c`, which gives a distance. A weight counts copies of "
            "`c`, so divide by the length once more: by `c @ c`.",
            _stepping(lambda c, r, _: c @ r / np.linalg.norm(c)),
        ),
        Mistake(
            "no brackets",
            "`/` and `@` are worked from left to right, so `c @ r / c @ c` divides by the entries "
            "of `c`. Put brackets round `c @ c`.",
            _stepping(lambda c, r, _: (c @ r / c) @ c),
        ),
        Mistake(
            "uphill",
            "Your step has the right size and goes uphill. The residual is what is still missing, "
            "`x - C @ w`, and the change is added.",
            _stepping(lambda c, r, _: -(c @ r) / (c @ c)),
        ),
        Mistake(
            "replaced",
            "You set `w[k]` to the change. The residual already allows for the old `w[k]`, so add "
            "the change to it.",
            _stepping(lambda c, r, old: c @ r / (c @ c) - old),
        ),
        Mistake(
            "others ignored",
            "You fitted the vector to `x` itself. The weights so far already build part of `x`, "
            "so fit it to what is left, `x - C @ w`.",
            (
                lambda C, x, w, k: w + _best_step(C, x, 0 * w, k),
                lambda C, x, w, k: np.where(np.arange(len(w)) == k, _best_step(C, x, 0 * w, k), w),
            ),
        ),
        Mistake(
            "row of C",
            "`C[k]` is row k. Spanning vector k is a column, `C[:, k]`.",
            _stepping(_best_change, rows=True),
        ),
        Mistake(
            "counted from one",
            "You used the column before the right one. `k` already counts from 0.",
            lambda C, x, w, k: w + np.eye(len(w))[k] * _best_change(C[:, k - 1], x - C @ w, 0),
        ),
        Mistake(
            "every weight",
            "You changed every weight. One step changes `w[k]` and leaves the others as they were.",
            (
                lambda C, x, w, k: w + _best_change(C[:, k], x - C @ w, w[k]),
                lambda C, x, w, k: w + C.T @ (x - C @ w) / np.sum(C**2, axis=0),
            ),
        ),
        Mistake(
            "one weight returned",
            "That is the right new value of `w[k]`. Return all K weights, with it in place.",
            lambda C, x, w, k: _best_step(C, x, w, k)[k],
        ),
    ],
    hints=[
        "You need two vectors of length N: column k of `C`, and what `C @ w` still lacks.",
        "They are `c = C[:, k]` and `r = x - C @ w`. The change is a ratio of two dot products.",
        "In a copy of `w`, add `(c @ r) / (c @ c)` to entry k.",
    ],
)

_ENCODE_ORTHONORMAL = Exercise(
    "encode_orthonormal",
    solution=bases.encode_orthonormal,
    cases=[
        Case(_TURN, np.array([[5.0, 0.0], [1.0, 2.0], [-3.0, 4.0]])),
        Case(_TURN, np.array([[1.0, 2.0], [5.0, -3.0]])),
        Case(_TURN_IN_SPACE[:, :2], _TALLER),
        Case(_TURN_IN_SPACE, _CUBE),
        Case(_TURN_IN_SPACE[:, :1], _CUBE[:1], hard="One vector and one point: shape (1, 1)."),
    ],
    mistakes=[
        Mistake(
            "rows of C",
            "You took dot products with the rows of `C`, which turns the points the wrong way. "
            "The points are rows here, and the row form of `Cᵀx` is `xᵀC`: the `.T` goes away.",
            (lambda C, X: X @ C.T, lambda C, X: C @ X.T),
        ),
        Mistake(
            "columns of X",
            "`C.T @ X` treats each column of `X` as a point, and the points are its rows. From "
            "`(P, N)` and `(N, K)` you need `(P, K)`, with the two N's meeting in the middle.",
            (lambda C, X: C.T @ X, lambda C, X: X.T @ C),
        ),
        Mistake(
            "decoded",
            "You encoded and then decoded again. Stop at the weights, K for each point.",
            lambda C, X: X @ C @ C.T,
        ),
        Mistake(
            "centred",
            "You centred the points first. Encode them as they are given.",
            lambda C, X: (X - X.mean(axis=0)) @ C,
        ),
        Mistake(
            "shapes",
            "`A @ B` needs as many columns in `A` as rows in `B`. `X` is `(P, N)` and `C` is "
            "`(N, K)`: arrange them so that the two N's meet in the middle.",
            error=SIZES_DISAGREE,
        ),
    ],
    hints=[
        "Entry `[p, k]` of the result is the dot product of point p with vector k.",
        "A matrix product takes the dot product of each row on its left with each column on its "
        "right.",
        "The points are the rows of `X` and the vectors are the columns of `C`: no `.T` is needed.",
    ],
)

EXERCISES = [_ENCODE, _COORDINATE_STEP, _ENCODE_ORTHONORMAL]

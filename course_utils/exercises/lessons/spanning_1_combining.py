"""Lesson 01, first half: centring, and what a spanning set can build."""

from itertools import combinations

import numpy as np

from course_utils.exercises.exercise import Case, Exercise, Mistake
from course_utils.exercises.python_slips import SIZES_DISAGREE
from course_utils.kernels import bases

LESSON = 1


def _columns(*vectors: tuple[float, ...]) -> np.ndarray:
    return np.array(vectors, float).T


def _no_pair_is_parallel(C: np.ndarray) -> bool:
    return all(bases.rank(np.column_stack(pair)) == 2 for pair in combinations(C.T, 2))


def _pairs_are_perpendicular(C: np.ndarray) -> bool:
    return all(a @ b == 0 for a, b in combinations(C.T, 2))


_CENTER = Exercise(
    "center",
    solution=bases.center,
    cases=[
        Case(np.array([[1.0, 10.0], [2.0, 40.0], [6.0, 10.0]])),
        Case(np.array([[1.0, 2.0, 7.0], [4.0, 0.0, -1.0], [10.0, 1.0, 9.0]])),
        Case(np.array([[1.0, -2.0, 0.5, 8.0], [4.0, 3.0, 2.5, -1.0]])),
        Case(np.array([[3.0, -1.0, 2.0]]), hard="There is one point, so it is its own mean."),
    ],
    mistakes=[
        Mistake(
            "wrong axis",
            "You averaged along each row, which mixes the different features of one point. The "
            "mean point averages each column over all the points. Look at your `axis`.",
            (
                lambda X: (X - X.mean(1, keepdims=True), X.mean(1)),
                lambda X: (X - X.mean(1, keepdims=True), X.mean(1, keepdims=True)),
                lambda X: (X - X.mean(1, keepdims=True), X.mean(0)),
                lambda X: (X - X.mean(1), X.mean(1)),
            ),
        ),
        Mistake(
            "one mean",
            "You took one mean of the whole table. Each feature needs its own, or the cloud does "
            "not arrive at the origin. Give `mean` an `axis`.",
            (lambda X: (X - X.mean(), X.mean()), lambda X: (X - X.mean(), X.mean(0))),
        ),
        Mistake(
            "rescaled",
            "You also divided by the spread, which changes the cloud's shape. Centring only "
            "slides it, so that adding the mean undoes it.",
            (
                lambda X: ((X - X.mean(0)) / X.std(0), X.mean(0)),
                lambda X: ((X - X.mean(0)) / X.std(0, ddof=1), X.mean(0)),
            ),
        ),
        Mistake(
            "mean taken afterwards",
            "You return the mean of the centred points, which is always zero. Keep the mean of "
            "`X` from before you subtract: it is what puts the cloud back.",
            lambda X: (X - X.mean(0), np.zeros(X.shape[1])),
        ),
        Mistake(
            "sum for mean",
            "You added the points up and did not divide by P, the number of rows.",
            (
                lambda X: (X - X.sum(0), X.sum(0)),
                lambda X: (X - X.sum(0) / X.shape[1], X.sum(0) / X.shape[1]),
            ),
        ),
        Mistake(
            "wrong way",
            "The mean is right. Subtract it from the points: `mean - X` turns the cloud upside "
            "down, and `X + mean` moves it further out.",
            (lambda X: (X.mean(0) - X, X.mean(0)), lambda X: (X + X.mean(0), X.mean(0))),
        ),
    ],
    hints=[
        "The mean is itself a point, with one entry for each of the N columns.",
        "`X.mean(axis=...)` collapses the axis that you name. The points run along axis 0.",
        "With `mean = X.mean(axis=0)`, NumPy takes `X - mean` from every row at once.",
    ],
)

_SPANNING_MATRIX = Exercise(
    "spanning_matrix",
    solution=lambda vectors: np.column_stack(vectors),
    cases=[
        Case([np.array([1.0, 2.0, 3.0]), np.array([4.0, 5.5, 6.0])]),
        Case([np.array([2.0, 1.0]), np.array([0.0, 3.0])]),
        Case([np.array([1.0, 0.0]), np.array([0.5, 2.0]), np.array([-1.0, 4.0])]),
        Case([np.array([1.0, 2.0, 5.0])], hard="One vector still makes a matrix, with one column."),
    ],
    mistakes=[
        Mistake(
            "vectors as rows",
            "You stacked the vectors as rows, as `np.array` and `np.vstack` do. `C @ w` combines "
            "the columns of `C`, so each vector must stand upright.",
            lambda vectors: np.array(vectors),
        ),
        Mistake(
            "end to end",
            "You joined the vectors end to end, which is what `np.hstack` and `np.concatenate` do "
            "to 1-D arrays. Each vector should be a column of its own.",
            lambda vectors: np.concatenate(vectors),
        ),
        Mistake(
            "reshaped",
            "The shape is right, but `reshape` refills it row by row and so scatters each vector "
            "over several columns. Swapping rows and columns is a transpose.",
            lambda vectors: np.reshape(vectors, (-1, len(vectors))),
        ),
        Mistake(
            "two vectors",
            "You used only the first two vectors, and the list may hold any number.",
            lambda vectors: np.column_stack(vectors[:2]),
        ),
    ],
    hints=[
        "Column k of the result, `C[:, k]`, should be `vectors[k]`.",
        "`np.array(vectors)` has the right numbers, with one vector in each row.",
        "Transpose that with `.T`, or call `np.column_stack`.",
    ],
)

_DECODE = Exercise(
    "decode",
    solution=bases.decode,
    cases=[
        Case(_columns((2, 1), (0, 3)), np.array([[1.0, 0.0], [1.0, 2.0], [-1.0, 0.5]])),
        Case(_columns((1, -1), (4, 2)), np.array([[1.0, 2.0], [3.0, -5.0]])),
        Case(_columns((1, 0, 2), (3, -1, 1)), np.array([[1.0, 2], [0, -1], [4, 1], [2, 2]])),
        Case(_columns((1, 0), (2, 1), (-1, 3)), np.array([[1, 2, 3], [0.5, 0, -1]])),
        Case(_columns((1, 2, 3)), np.array([[2.0]]), hard="One vector, and one row of weights."),
    ],
    mistakes=[
        Mistake(
            "rows of C",
            "You combined the rows of `C`, as `W @ C` does, and the spanning vectors are its "
            "columns. A symmetric `C` would hide this. Transpose `C @ w` to see what a row needs.",
            (lambda C, W: W @ C, lambda C, W: C.T @ W.T),
        ),
        Mistake(
            "columns of W",
            "`C @ W` treats each column of `W` as one point's weights, and here they are its rows. "
            "From `(P, K)` and `(N, K)` you need `(P, N)`, with the two K's meeting in the middle.",
            (lambda C, W: C @ W, lambda C, W: (C @ W).T),
        ),
        Mistake(
            "entry by entry",
            "`*` multiplies entry by entry, and never adds the scaled vectors up. The matrix "
            "product is `@`.",
            (lambda C, W: C * W, lambda C, W: W * C.T),
        ),
        Mistake(
            "encoded",
            "You solved for weights, which is encoding. Here the weights are given: scale the "
            "vectors by them and add.",
            (lambda C, W: W @ np.linalg.pinv(C), lambda C, W: bases.encode(C, W)),
        ),
        Mistake(
            "shapes",
            "`A @ B` needs as many columns in `A` as rows in `B`. `W` is `(P, K)` and `C` is "
            "`(N, K)`: arrange them so that the two K's meet in the middle.",
            error=SIZES_DISAGREE,
        ),
    ],
    hints=[
        "Row p of the result is `C @ W[p]`. A loop over the rows is a right answer.",
        "For one product, transpose: the row form of `C w` is `wᵀ Cᵀ`.",
        "`W` is `(P, K)` and `C.T` is `(K, N)`, so their product has the shape that you want.",
    ],
)

_IS_INDEPENDENT = Exercise(
    "is_independent",
    solution=lambda C: bases.rank(C) == C.shape[1],
    cases=[
        Case(_columns((2, 1), (0, 3))),
        Case(_columns((1, 2), (-2, -4))),
        Case(_columns((1, 0), (0, 1), (1, 1))),
        Case(_columns((1, 0, 2), (1, 1, 0))),
        Case(_columns((1, 2, 0), (2, 4, 0))),
        Case(_columns((1, 0, 1), (0, 1, 2), (1, 1, 3))),
        Case(_columns((0, 1, 0), (1, 0, 0), (0, 0, 2))),
        Case(_columns((1, 0, 0, 1), (0, 2, 0, 1), (1, 1, 3, 0))),
        Case(_columns((1, 2), (0, 0)), hard="The zero vector is 0 times any other vector."),
        Case(
            _columns((0.1, 0.4, 0.7), (0.2, 0.5, 0.8), (0.3, 0.6, 0.9)),
            hard="Here c₃ = 2c₂ − c₁, but for rounding.",
        ),
    ],
    mistakes=[
        Mistake(
            "pairwise",
            "You compared the vectors two at a time. No two of (1, 0), (0, 1) and (1, 1) are "
            "parallel, yet the third is the sum of the others. Ask about the whole set at once.",
            (_no_pair_is_parallel, lambda C: _no_pair_is_parallel(C[:2])),
        ),
        Mistake(
            "perpendicular",
            "You tested whether the vectors are perpendicular, which asks too much: (2, 1) and "
            "(0, 3) are independent at a slant. Count the dimensions that they span.",
            _pairs_are_perpendicular,
        ),
        Mistake(
            "spanning",
            "You compared the rank with N, the number of rows, which asks whether the vectors span "
            "the space. Independence asks whether each of the K columns adds a dimension.",
            lambda C: bases.rank(C) == len(C),
        ),
        Mistake(
            "full rank",
            "You compared the rank with the smaller of N and K. Three vectors in the plane can "
            "pass that test, and one of them is always spare. Compare the rank with K.",
            lambda C: bases.rank(C) == min(C.shape),
        ),
        Mistake(
            "basis",
            "You tested for a basis, which must also span the space. Two vectors in three "
            "dimensions can be independent, so `C` need not be square.",
            lambda C: bases.rank(C) == C.shape[0] == C.shape[1],
        ),
        Mistake(
            "determinant",
            "Only a square matrix has a determinant or an inverse, and K need not equal N. The "
            "rank works for any shape.",
            error="must be square",
        ),
        Mistake(
            "counting",
            "You only counted the vectors. More than N are always dependent, but N or fewer can be "
            "too, as (1, 2) and (−2, −4) are.",
            lambda C: C.shape[1] <= len(C),
        ),
        Mistake(
            "opposite",
            "Every answer is the opposite of the right one: you return True for a dependent set.",
            lambda C: bases.rank(C) < C.shape[1],
        ),
        Mistake(
            "rank returned",
            "That is the rank itself. Compare it with the number of vectors, to get True or False.",
            bases.rank,
        ),
        Mistake(
            "missed dependence",
            "You call this set independent, but one of its vectors is a combination of the others. "
            "Rounding can fool a comparison with exactly 0; the rank allows for it.",
            symptom=lambda got, C: got == 1,
        ),
    ],
    hints=[
        "In an independent set, every vector adds one dimension to the span.",
        "`bases.rank(C)`, or `np.linalg.matrix_rank(C)`, counts the dimensions of the span.",
        "Compare the rank with the number of vectors, which is `C.shape[1]`.",
    ],
)

EXERCISES = [_CENTER, _SPANNING_MATRIX, _DECODE, _IS_INDEPENDENT]

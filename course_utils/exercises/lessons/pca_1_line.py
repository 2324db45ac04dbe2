"""Lesson 04: the error of one line, and the data that all its exercises share."""

import numpy as np
from numpy.linalg import norm

from course_utils.exercises.exercise import Case, Exercise, Mistake
from course_utils.exercises.python_slips import shape_mistakes
from course_utils.kernels import bases

LESSON = 4

# Far from the origin, with unequal spreads, so that centring and order both matter.
PAIRS = np.array([[1.0, 8.0], [3.0, 7.0], [8.0, 3.0], [4.0, 6.5]])
TRIPLES = np.array([[4, 1, 7], [6, 2, 9], [5, 5, 6], [12, 0, 8], [3, 4, 12.0]])
FIVES = np.random.default_rng(0).normal([9, -4, 2, 7, 1], [1, 4, 2, 0.5, 3], (9, 5)).round(1)


def centred(X: np.ndarray) -> np.ndarray:
    return bases.center(X)[0]


def _misses(X: np.ndarray, c: np.ndarray) -> np.ndarray:
    return norm(X - bases.project(c, X), axis=1)


_LINE_ERROR = Exercise(
    "line_error",
    solution=lambda X, c: bases.reconstruction_error(c, X),
    cases=[
        Case(centred(PAIRS[:3]), np.array([0.6, 0.8])),
        Case(centred(TRIPLES), np.array([2, -1, 2]) / 3),
        Case(centred(FIVES), np.array([0.1, 0.7, -0.5, 0.3, 0.4])),
    ],
    mistakes=[
        Mistake(
            "kept",
            "That is the variance along the line, which is what it keeps. The error is what is "
            "left over: the squared length of the residual.",
            lambda X, c: np.mean((X @ c) ** 2),
        ),
        Mistake(
            "sum",
            "You added up the points' errors. Average them, so that more data is not more error.",
            lambda X, c: np.sum(_misses(X, c) ** 2),
        ),
        Mistake(
            "mean of entries",
            "You averaged over all P×N entries. Add the squares along each row, to get a point's "
            "squared distance, and then average over the P points.",
            lambda X, c: np.sum(_misses(X, c) ** 2) / X.size,
        ),
        Mistake(
            "not squared",
            "That is a distance, and the error is the mean of the squared distances. Only squares "
            "split into kept and lost.",
            (lambda X, c: _misses(X, c).mean(), lambda X, c: np.mean(_misses(X, c) ** 2) ** 0.5),
        ),
        Mistake(
            "wrong axis",
            "You divided by N, the number of features. A point's squared distance is a sum along "
            "its row, with `axis=1`, and the mean is over the P points.",
            lambda X, c: np.sum(_misses(X, c) ** 2) / X.shape[1],
        ),
        Mistake(
            "squared too late",
            "You averaged the distances and then squared. Square each point's distance first.",
            lambda X, c: _misses(X, c).mean() ** 2,
        ),
        Mistake(
            "not decoded",
            "You subtracted the weight itself from each point. Decode it first: the point on the "
            "line is `w[p] * c`.",
            lambda X, c: np.sum((X.T - X @ c) ** 2) / len(X),
        ),
        Mistake(
            "not averaged",
            "Those are the errors of the points, one each. Return their mean.",
            lambda X, c: _misses(X, c) ** 2,
        ),
        *shape_mistakes("The weights are (P,), and `np.outer(w, c)` decodes them to (P, N)."),
    ],
    hints=[
        "`c` has length 1, so a point's weight is its dot product with `c`: `X @ c` gives all P.",
        "`np.outer(w, c)` has `w[p] * c` in row p. Subtract it from `X` to get the residuals.",
        "Square the residuals, sum with `axis=1`, and take the mean of those P numbers.",
    ],
)

EXERCISES = [_LINE_ERROR]

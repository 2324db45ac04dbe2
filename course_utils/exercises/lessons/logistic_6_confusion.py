"""Lesson 05: counting a classifier's mistakes."""

from functools import partial

import numpy as np

from course_utils.exercises.exercise import Case, Exercise, Mistake
from course_utils.kernels import logistic
from course_utils.kernels.arguments import Array

LESSON = 5


def _counts(true: Array, predicted: Array, K: int) -> Array:
    return logistic.confusion_matrix(true, predicted, np.arange(K))


def _shares(true: Array, predicted: Array, K: int, axis: int | None) -> Array:
    counts = _counts(true, predicted, K)
    return counts / counts.sum(axis=axis, keepdims=True)


_CONFUSION_MATRIX = Exercise(
    "confusion_matrix",
    solution=_counts,
    cases=[
        Case(np.array([0, 0, 0, 1]), np.array([0, 1, 1, 1]), 2),
        Case(np.array([2, 0, 1, 2, 2, 0, 1]), np.array([2, 0, 0, 1, 2, 0, 0]), 3),
        Case(np.array([0, 2, 2, 0, 2, 2]), np.array([0, 3, 3, 2, 2, 3]), 5),
    ],
    mistakes=[
        Mistake(
            "swapped",
            "Your rows are the predictions and your columns the truth. Swap them: "
            "a row shows what became of one true class.",
            lambda true, predicted, K: _counts(predicted, true, K),
        ),
        Mistake(
            "repeats lost",
            "No count is above 1. `=` overwrites a count, and `M[true, predicted] += 1` with "
            "whole arrays adds only once for a repeated pair. Count one point at a time.",
            lambda true, predicted, K: _counts(true, predicted, K) > 0,
        ),
        Mistake(
            "diagonal only",
            "You counted only the right answers. The mistakes belong off the diagonal.",
            lambda true, predicted, K: _counts(true, predicted, K) * np.eye(K),
        ),
        Mistake(
            "shares",
            "These are shares. Return the counts themselves.",
            tuple(partial(_shares, axis=axis) for axis in (0, 1, None)),
        ),
        Mistake(
            "classes from the labels",
            "You worked out the size from the labels, but a class may not occur in them. Use `K`.",
            (
                lambda true, predicted, K: logistic.confusion_matrix(true, predicted),
                lambda true, predicted, K: _counts(true, predicted, max(*true, *predicted) + 1),
            ),
        ),
        Mistake(
            "counted from one",
            "Every count is one row too high and one column too far left. Classes, rows and "
            "columns all count from 0.",
            lambda true, predicted, K: np.roll(_counts(true, predicted, K), -1, axis=(0, 1)),
        ),
        Mistake(
            "every pair",
            "You paired every true label with every prediction, as two nested loops do. Each "
            "point has one of each: go through them together, with `zip`.",
            lambda true, predicted, K: np.outer(
                np.bincount(true, minlength=K), np.bincount(predicted, minlength=K)
            ),
        ),
        Mistake(
            "points left out",
            "Your counts add up to fewer than the P points. Does the loop run over `range(K)`, or "
            "hold the `return`?",
            symptom=lambda got, true, predicted, K: 0 < got.sum() < len(true),
        ),
        Mistake(
            "points counted twice",
            "Your counts add up to more than the P points. A point belongs to one entry only, "
            "where its true class and its prediction both match.",
            symptom=lambda got, true, predicted, K: got.sum() > len(true),
        ),
        Mistake(
            "points by points",
            "Your table has a row and a column for each point. The product must sum over the "
            "points, so transpose the first factor and not the second.",
            lambda true, predicted, K: true[:, None] == predicted,
        ),
    ],
    hints=[
        "Start from a K × K table of zeros. Every point adds 1 to exactly one entry.",
        "`zip(true, predicted)` gives each point's row and column.",
        "Without a loop: make both label arrays one-hot, and multiply the transpose of the "
        "true one by the predicted one.",
    ],
)

EXERCISES = [_CONFUSION_MATRIX]

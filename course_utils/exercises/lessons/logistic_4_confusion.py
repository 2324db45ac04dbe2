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
    ],
    hints=[
        "Start from a K × K table of zeros. Every point adds 1 to exactly one entry.",
        "`zip(true, predicted)` gives each point's row and column.",
        "Without a loop: make both label arrays one-hot, and multiply the transpose of the "
        "true one by the predicted one.",
    ],
)

EXERCISES = [_CONFUSION_MATRIX]

"""Lesson 05: labels as rows of targets."""

import numpy as np

from course_utils.exercises.exercise import Case, Exercise, Mistake
from course_utils.kernels import logistic
from course_utils.kernels.arguments import Array

LESSON = 5


def _whole_columns(labels: Array, K: int) -> Array:
    return np.tile(np.isin(np.arange(K), labels), (len(labels), 1))


_ONE_HOT = Exercise(
    "one_hot",
    solution=lambda labels, K: logistic.one_hot(labels, np.arange(K)),
    cases=[
        Case(np.array([2, 0]), 3),
        Case(np.array([1, 2, 0, 1]), 3),
        Case(np.array([1, 0, 0, 1, 1]), 2),
        Case(np.array([3, 0, 3, 1, 1, 0]), 5),
    ],
    mistakes=[
        Mistake(
            "whole columns",
            "Whole columns came out as 1. `T[:, labels]` sets every row of those columns, and "
            "`[[0] * K] * P` is one row, shared P times. Start from `np.zeros`, and pair each "
            "row's number with that row's label.",
            _whole_columns,
        ),
        Mistake(
            "counted from one",
            "Each 1 is a column too far left. Labels and columns both count from 0.",
            lambda labels, K: np.eye(K)[labels - 1],
        ),
        Mistake(
            "classes from the labels",
            "You worked out the number of columns from the labels, but a class may have no "
            "point in this batch. Use `K`.",
            (
                lambda labels, K: np.eye(labels.max() + 1)[labels],
                lambda labels, K: logistic.one_hot(labels),
            ),
        ),
        Mistake(
            "label for one",
            "You wrote the label itself into its column. A target is a probability: write 1.",
            lambda labels, K: np.eye(K)[labels] * labels[:, None],
        ),
        Mistake(
            "first row only",
            "Only the first row has its 1. Is your `return` inside the loop?",
            lambda labels, K: np.eye(K)[labels] * np.eye(len(labels), 1),
        ),
        Mistake(
            "label for row",
            "An index ran off the table. A point's row is its position in `labels`, from 0 to P − "
            "1, and its label is the column.",
            error="out of bounds",
        ),
        Mistake(
            "shape in pieces",
            "`np.zeros` takes the shape as one argument, so it needs two pairs of brackets: "
            "`np.zeros((P, K))`.",
            error="as a data type",
        ),
    ],
    hints=[
        "Start from zeros of shape `(P, K)`. Row `p` needs a single 1, in column `labels[p]`.",
        "A loop over `enumerate(labels)` will do. Or notice that each row of the answer is a "
        "row of the K × K identity matrix.",
        "`np.eye(K)` is that matrix, and indexing a matrix by an array of numbers picks rows.",
    ],
)


EXERCISES = [_ONE_HOT]

"""Lesson 00: one exercise to try the checker on."""

import numpy as np

from course_utils.exercises.exercise import Case, Exercise, Mistake

LESSON = 0

EXERCISES = [
    Exercise(
        "length",
        solution=lambda x: np.linalg.norm(x),
        cases=[
            Case(np.array([3.0, 4.0])),
            Case(np.array([1.0, -2.0, 2.0])),
            Case(np.array([0.5, -1.0, 4.0, 2.0, -7.0])),
            Case(np.zeros(3), hard="This vector is all zeros, and has length 0."),
        ],
        mistakes=[
            Mistake(
                "no root",
                "That is the squared length. Take the square root of the sum.",
                lambda x: x @ x,
            ),
            Mistake(
                "root before sum",
                "You added up the sizes of the entries, which is the distance along the axes. "
                "Sum the squares first, and take one square root at the end.",
                lambda x: np.abs(x).sum(),
            ),
            Mistake(
                "sum before square",
                "You added the entries before squaring them, so opposite signs cancel.",
                (lambda x: abs(x.sum()), lambda x: x.sum()),
            ),
            Mistake(
                "no sum",
                "You have one number for each entry. Add the squares up before you take the root.",
                lambda x: np.abs(x),
            ),
            Mistake(
                "halved",
                "`** 1/2` raises to the power 1 and then halves. Write `** 0.5`, or use `np.sqrt`.",
                lambda x: x @ x / 2,
            ),
            Mistake(
                "doubled",
                "`x * 2` doubles each entry. To square it, write `x ** 2`.",
                lambda x: np.sqrt(2 * x.sum()),
            ),
            Mistake(
                "mean",
                "You averaged the squares. Add them up, and divide by nothing.",
                lambda x: np.sqrt(np.mean(x**2)),
            ),
            Mistake(
                "count",
                "That is how many entries `x` has. The length of the arrow comes from Pythagoras.",
                lambda x: len(x),
            ),
            Mistake(
                "two entries",
                "You used only the first two entries, and `x` may have any number of them.",
                lambda x: np.hypot(x[0], x[1]),
            ),
        ],
        hints=[
            "Pythagoras works in any number of dimensions: square, add, take the root.",
            "`x**2` squares every entry, `np.sum` adds them up, and `np.sqrt` takes a root.",
        ],
    )
]

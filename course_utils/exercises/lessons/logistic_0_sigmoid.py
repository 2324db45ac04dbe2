"""Lesson 05: from a score to a probability."""

import numpy as np

from course_utils.exercises.exercise import Case, Exercise, Mistake
from course_utils.kernels import logistic

LESSON = 5

ONE_AT_A_TIME = Mistake(
    "one number at a time",
    "`math.exp` and `float` take one number. `np.exp` works on every entry of an array.",
    error="converted to Python scalars",
)

_SIGMOID = Exercise(
    "sigmoid",
    solution=lambda s: logistic.sigmoid(s),
    cases=[
        Case(np.array([0.0, 2.0])),
        Case(np.array([-3.0, -0.5, 1.0])),
        Case(np.array([[0.3, -1.2, 4.0], [-6.0, 2.5, 9.0]])),
    ],
    mistakes=[
        Mistake(
            "mirrored",
            "Your curve falls where it should rise: a large score gets a probability near 0. "
            "Look at the sign inside `exp`.",
            lambda s: 1 / (1 + np.exp(s)),
        ),
        Mistake(
            "brackets",
            "Division comes before addition, so `1 / 1 + ...` divides by 1 alone. "
            "Put brackets round the whole denominator.",
            (lambda s: 1 + np.exp(-s), lambda s: 1 + np.exp(s)),
        ),
        Mistake(
            "minus in the denominator",
            "Your denominator is zero at a score of 0, where the answer should be ½. "
            "The exponential is added to 1, not taken from it.",
            lambda s: 1 / (1 - np.exp(-s)),
        ),
        Mistake(
            "no one",
            "That is just eˢ, which grows past 1. The 1 in the denominator is what caps it.",
            lambda s: np.exp(s),
        ),
        Mistake(
            "minus outside",
            "`-np.exp(s)` is not `np.exp(-s)`: the minus sign belongs in the exponent.",
            lambda s: 1 / (1 - np.exp(s)),
        ),
        Mistake(
            "tanh",
            "`tanh` has the right shape, but runs from −1 to 1. A probability runs from 0 to 1.",
            lambda s: np.tanh(s),
        ),
        ONE_AT_A_TIME,
        Mistake(
            "softmax",
            "You divided by a sum over all the scores, which makes them compete. The sigmoid "
            "turns each score into a probability on its own.",
            (lambda s: np.exp(s) / np.exp(s).sum(), lambda s: 1 / (1 + np.exp(-s).sum())),
        ),
        Mistake(
            "threshold",
            "That is the decision, 0 or 1. Return the probability, which rises smoothly between "
            "them.",
            (lambda s: s > 0, lambda s: s >= 0),
        ),
        Mistake(
            "times for power",
            "You multiplied by e. Raise e to the power, with `np.exp`.",
            lambda s: 1 / (1 - np.e * s),
        ),
    ],
    hints=[
        "Copy the formula piece by piece. At a score of 0 it should give 0.5.",
        "`np.exp` works on a whole array, so no loop is needed.",
        "Work out `np.exp(-s)`, add 1, and divide 1 by the result.",
    ],
)


EXERCISES = [_SIGMOID]

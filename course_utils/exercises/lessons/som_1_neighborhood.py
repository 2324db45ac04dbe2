"""Lesson 06: which nodes move with the winner."""

from collections.abc import Callable

import numpy as np

from course_utils.exercises.exercise import Case, Exercise, Mistake
from course_utils.kernels import som

LESSON = 6

Shape = tuple[int, int]


def _of_steps(profile: Callable[..., np.ndarray]) -> Callable[..., np.ndarray]:
    """Ω as `profile(d, sigma)`, for each node's distance d from the winner on the lattice."""
    return lambda shape, winner, sigma: profile(np.hypot(*_steps(shape, winner)), sigma)


def _of_offsets(d_squared: Callable[..., np.ndarray]) -> Callable[..., np.ndarray]:
    """Ω with d² worked out as `d_squared(steps down, steps across)`."""
    return lambda shape, winner, sigma: np.exp(-d_squared(*_steps(shape, winner)) / (2 * sigma**2))


def _steps(shape: Shape, winner: Shape) -> np.ndarray:
    return np.indices(shape) - np.reshape(winner, (2, 1, 1))


_NEIGHBORHOOD = Exercise(
    "neighborhood",
    solution=som.neighborhood,
    cases=[
        Case((2, 3), (0, 1), 1.5),
        Case((3, 3), (0, 2), 0.8),
        Case((4, 3), (3, 1), 3.0),
        Case((5, 7), (1, 4), 2.5),
        Case((1, 5), (0, 3), 2, hard="A chain is a lattice with one row: shape (1, 5)."),
        Case((3, 4), (2, 0), 0.05, hard="So narrow that only the winner is left, with Ω = 1."),
    ],
    mistakes=[
        Mistake(
            "sigma not squared",
            "You divided by `2 * sigma`. The formula has the variance, σ²: without the square, "
            "a width of 25 acts like a width of 5.",
            (
                _of_steps(lambda d, s: np.exp(-(d**2) / (2 * s))),
                _of_steps(lambda d, s: np.exp(-(d**2) / s)),
            ),
        ),
        Mistake(
            "distance not squared",
            "You used the distance d where the formula has d², which makes a spike and not a "
            "bell. If you took a square root, leave it out.",
            (
                _of_steps(lambda d, s: np.exp(-d / (2 * s**2))),
                _of_steps(lambda d, s: np.exp(-d / (2 * s))),
            ),
        ),
        Mistake(
            "squared twice",
            "You squared a distance that was already squared, so the bell has a flat top and "
            "steep sides.",
            _of_steps(lambda d, s: np.exp(-(d**4) / (2 * s**2))),
        ),
        Mistake(
            "factor of two",
            "The bell has the right form and the wrong width. The denominator is 2σ²: one 2, "
            "which is not squared.",
            (
                _of_steps(lambda d, s: np.exp(-(d**2) / s**2)),
                _of_steps(lambda d, s: np.exp(-(d**2) / (2 * s) ** 2)),
            ),
        ),
        Mistake(
            "brackets",
            "`/ 2 * sigma**2` divides by 2 and then multiplies by σ², so a larger σ makes a "
            "narrower bell. Put the whole denominator in brackets.",
            _of_steps(lambda d, s: np.exp(-(d**2) / 2 * s**2)),
        ),
        Mistake(
            "no minus",
            "Your Ω grows with distance. The exponent is negative, and the minus sign goes "
            "outside the square.",
            _of_steps(lambda d, s: np.exp(d**2 / (2 * s**2))),
        ),
        Mistake(
            "normalised",
            "You scaled the bell as if it were a probability. Ω is a share of the pull, and is "
            "exactly 1 at the winner.",
            (
                lambda *given: som.neighborhood(*given) / som.neighborhood(*given).sum(),
                _of_steps(lambda d, s: som.gaussian(d, s) / (2 * np.pi * s**2)),
                _of_steps(lambda d, s: som.gaussian(d, s) / (np.sqrt(2 * np.pi) * s)),
            ),
        ),
        Mistake(
            "rows and columns swapped",
            "Rows and columns have changed places. `winner[0]` is a row, counted down axis 0. "
            'If you used `np.meshgrid`, it needs `indexing="ij"` to give the rows first.',
            (
                lambda shape, winner, s: som.neighborhood(shape, winner[::-1], s),
                lambda shape, winner, s: som.neighborhood(shape, winner, s).T,
                lambda shape, winner, s: som.neighborhood(shape[::-1], winner, s),
            ),
        ),
        Mistake(
            "steps added first",
            "You added the steps down and across before squaring, which is wrong off the "
            "winner's row and column. By Pythagoras, d² is the sum of their two squares.",
            (
                lambda shape, winner, s: som.gaussian(np.abs(_steps(shape, winner)).sum(0), s),
                lambda shape, winner, s: som.gaussian(_steps(shape, winner).sum(0), s),
                lambda shape, winner, s: np.exp(-np.abs(_steps(shape, winner)).sum(0) / (2 * s**2)),
            ),
        ),
        Mistake(
            "off centre",
            "Your bell does not peak at the winner. Measure each node's steps from `winner`, "
            "with rows and columns counted from 0.",
            symptom=lambda got, shape, winner, sigma: got[winner] < got.max(),
        ),
        Mistake(
            "not a grid",
            "A list of row numbers and a list of column numbers do not combine by themselves. "
            "You need both numbers for every node: two arrays of shape `(rows, columns)`.",
            error="could not be broadcast",
        ),
        Mistake(
            "divided outside exp",
            "You divide by 2σ² after `exp`, which changes the height of the bell and not its "
            "width. The division belongs inside the brackets of `exp`.",
            _of_steps(lambda d, s: np.exp(-(d**2)) / (2 * s**2)),
        ),
        Mistake(
            "caret",
            "In Python a power is written `**`. On whole numbers `^` raises no error, but it does "
            "something else.",
            (
                _of_offsets(lambda i, j: (i ^ 2) + (j ^ 2)),
                _of_offsets(lambda i, j: i ^ (2 + j) ^ 2),
            ),
        ),
    ],
    hints=[
        "Only places on the lattice matter. How many rows, and how many columns, is each node "
        "from the winner?",
        "With `r, c = np.indices(shape)`, those steps are `r - winner[0]` and `c - winner[1]`. "
        "d² is the sum of their squares.",
        "Divide d² by `(2 * sigma**2)`, brackets included, and give its negative to `np.exp`.",
    ],
)


EXERCISES = [_NEIGHBORHOOD]

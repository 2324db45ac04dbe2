"""Lesson 06, first part: which node wins, and which nodes move with it."""

from collections.abc import Callable

import numpy as np

from course_utils.exercises.exercise import Case, Exercise, Mistake
from course_utils.kernels import som

LESSON = 6

Shape = tuple[int, int]


def _random_case(rows: int, columns: int, N: int, seed: int) -> Case:
    rng = np.random.default_rng(seed)
    return Case(rng.normal(size=(rows, columns, N)).round(2), rng.normal(size=N).round(2))


def _lowest(score: Callable[..., np.ndarray]) -> Callable[..., tuple[np.intp, ...]]:
    """A search for the node with the lowest `score(weights, x)`."""
    return lambda W, x: np.unravel_index(score(W, x).argmin(), W.shape[:2])


def _distances(weights: np.ndarray, x: np.ndarray) -> np.ndarray:
    return np.linalg.norm(weights - x, axis=2)


_BEST_MATCHING_UNIT = Exercise(
    "best_matching_unit",
    solution=lambda weights, x: som.best_matching_unit(weights, x),
    cases=[
        Case(np.arange(10.0).reshape(2, 5, 1), np.array([7.2])),
        Case(
            np.array([[[9.0, 9], [3, 0], [-2, -2]], [[-5, 4], [-7, -6], [8, 1]]]),
            np.array([0.0, 0.1]),
        ),
        _random_case(3, 2, 3, seed=1),
        _random_case(3, 4, 2, seed=2),
        _random_case(5, 3, 4, seed=3),
        _random_case(6, 7, 5, seed=4),
        Case(np.array([[[0.0, 1], [4, 2], [9, 0]]]), np.array([8.0, 1]), hard="A chain: one row."),
        Case(
            np.array([[[5e6], [3e6]], [[-2e6], [4e6]]]),
            np.array([1.0]),
            hard="Every node is far away. A search should start from a distance of `np.inf`.",
        ),
    ],
    mistakes=[
        Mistake(
            "rows and columns swapped",
            "You found the right node, and returned its column first. The row comes first, so "
            "that `weights[row, column]` is the winner.",
            lambda W, x: som.best_matching_unit(W, x)[::-1],
        ),
        Mistake(
            "flat index",
            "`argmin` counts through the lattice as if it were one long row. Turn that number "
            "into a row and a column.",
            lambda W, x: _distances(W, x).argmin(),
        ),
        Mistake(
            "divided by the rows",
            "You found the right node number and unpacked it with the number of rows. Nodes are "
            "counted along each row, so divide by the number of columns. A square lattice would "
            "hide this.",
            (
                lambda W, x: divmod(_distances(W, x).argmin(), len(W)),
                lambda W, x: (
                    _distances(W, x).argmin() // len(W),
                    _distances(W, x).argmin() % W.shape[1],
                ),
                lambda W, x: divmod(_distances(W, x).argmin(), len(W))[::-1],
            ),
        ),
        Mistake(
            "farthest",
            "You chose the node farthest from `x`. The winner has the smallest distance.",
            _lowest(lambda W, x: -_distances(W, x)),
        ),
        Mistake(
            "differences cancel",
            "You added the differences before squaring them, or never squared them, so too much "
            "of one feature makes up for too little of another. Square each, then add.",
            (
                _lowest(lambda W, x: (W - x).sum(axis=2)),
                _lowest(lambda W, x: (x - W).sum(axis=2)),
                _lowest(lambda W, x: (W - x).sum(axis=2) ** 2),
            ),
        ),
        Mistake(
            "city block",
            "You added absolute differences. That is the city-block distance, which a map can "
            "use, but this exercise asks for the Euclidean one: add the squares.",
            _lowest(lambda W, x: np.abs(W - x).sum(axis=2)),
        ),
        Mistake(
            "dot product",
            "You chose by dot product, which favours long weight vectors wherever they are. "
            "Choose by the length of the difference from `x`.",
            (_lowest(lambda W, x: -W @ x), _lowest(lambda W, x: W @ x)),
        ),
        Mistake(
            "wrong axis",
            "Your distances are not one per node. The features lie along the last axis, so "
            "reduce with `axis=2`, which leaves shape `(rows, columns)`.",
            (
                _lowest(lambda W, x: np.array(np.linalg.norm(W - x))),
                _lowest(lambda W, x: np.linalg.norm(W - x, axis=0)),
                _lowest(lambda W, x: np.linalg.norm(W - x, axis=1)),
                lambda W, x: np.unravel_index(((W - x) ** 2).sum(0).argmin(), W.shape[1:]),
                lambda W, x: np.unravel_index(((W - x) ** 2).sum(1).argmin(), W.shape[::2]),
                lambda W, x: np.unravel_index(((W - x) ** 2).argmin(), W.shape),
            ),
        ),
        Mistake(
            "shape of the weights",
            "You unpacked the node number with all three axes of `weights`. There is one "
            "distance per node, so use the shape `(rows, columns)`.",
            (
                lambda W, x: np.unravel_index(_distances(W, x).argmin(), W.shape),
                lambda W, x: np.unravel_index(_distances(W, x).argmin(), W.shape)[:2],
            ),
        ),
        Mistake(
            "weights returned",
            "Those are the winner's weights. Return where it is: its row and column.",
            (
                lambda W, x: W[som.best_matching_unit(W, x)],
                lambda W, x: tuple(W[som.best_matching_unit(W, x)]),
            ),
        ),
    ],
    hints=[
        "`weights - x` subtracts the sample from every node at once. Which axis holds the "
        "features?",
        "`np.linalg.norm(..., axis=2)` gives one distance per node, and `argmin` gives the number "
        "of the smallest, counting along the rows.",
        "`np.unravel_index(number, distances.shape)` turns that number into a row and a column.",
    ],
)


def _of_steps(profile: Callable[..., np.ndarray]) -> Callable[..., np.ndarray]:
    """Ω as `profile(d, sigma)`, for each node's distance d from the winner on the lattice."""
    return lambda shape, winner, sigma: profile(np.hypot(*_steps(shape, winner)), sigma)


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
    ],
    hints=[
        "Only places on the lattice matter. How many rows, and how many columns, is each node "
        "from the winner?",
        "With `r, c = np.indices(shape)`, those steps are `r - winner[0]` and `c - winner[1]`. "
        "d² is the sum of their squares.",
        "Divide d² by `(2 * sigma**2)`, brackets included, and give its negative to `np.exp`.",
    ],
)

EXERCISES = [_BEST_MATCHING_UNIT, _NEIGHBORHOOD]

"""Lesson 06: which node wins."""

from collections.abc import Callable

import numpy as np

from course_utils.exercises.exercise import Case, Exercise, Mistake
from course_utils.kernels import som

LESSON = 6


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
        Mistake(
            "arrays of one",
            "That is the right node, but `np.where` gives an array of rows and an array of "
            "columns, in case of ties. Take the first of each, with `[0]`.",
            lambda W, x: tuple(np.array([index]) for index in som.best_matching_unit(W, x)),
        ),
        Mistake(
            "distance returned",
            "That is how far away the winner is. `argmin` says where the least distance lies.",
            (lambda W, x: _distances(W, x).min(), lambda W, x: _distances(W, x).min() ** 2),
        ),
        Mistake(
            "one axis at a time",
            "With an `axis`, `argmin` finds a winner in every row or column. Use it with no axis, "
            "and turn the one number that it gives into a row and a column.",
            (
                lambda W, x: (_distances(W, x).argmin(0), _distances(W, x).argmin(1)),
                lambda W, x: (_distances(W, x).argmin(1), _distances(W, x).argmin(0)),
            ),
        ),
        Mistake(
            "true division",
            "Your row is a fraction. Divide with `//`, which keeps only the whole rows.",
            lambda W, x: ((n := _distances(W, x).argmin()) / W.shape[1], n % W.shape[1]),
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


EXERCISES = [_BEST_MATCHING_UNIT]

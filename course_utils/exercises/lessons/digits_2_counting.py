"""Lesson 07: counting votes on a map, and ink in a drawing."""

from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np

from course_utils.exercises.exercise import Case, Exercise, Mistake
from course_utils.kernels import handwriting, reading

LESSON = 7

_rng = np.random.default_rng(7)
Shape = tuple[int, int]


def _election(points: int, shape: Shape) -> Case:
    return Case(_rng.integers(shape, size=(points, 2)), _rng.choice([0, 2, 5, 9], points), shape)


def _by_rule(choose: Callable[[list[int]], Any], empty: int = -1) -> Callable[..., np.ndarray]:
    """`node_labels`, with `choose` applied to the classes that each node wins, in their order."""

    def labels(winners: np.ndarray, y: np.ndarray, shape: Shape) -> np.ndarray:
        won = [y[(winners == node).all(axis=1)].tolist() for node in np.ndindex(shape)]
        return np.reshape([choose(classes) if classes else empty for classes in won], shape)

    return labels


def _commonest(classes: list[int]) -> int:
    return min(set(classes), key=lambda k: (-classes.count(k), k))


def _squares(bitmap: np.ndarray, side: int) -> np.ndarray:
    return bitmap.reshape(len(bitmap) // side, side, -1, side)


def _overlapping(bitmap: np.ndarray, side: int) -> np.ndarray:
    windows = np.lib.stride_tricks.sliding_window_view(bitmap, (side, side))
    return windows[: len(bitmap) // side, : bitmap.shape[1] // side].sum(axis=(2, 3))


def _in_order(bitmap: np.ndarray, side: int, axes: tuple[int, int]) -> np.ndarray:
    """Summed after a reshape that puts both lengths of a square at `axes`."""
    outer = iter(length // side for length in bitmap.shape)
    return bitmap.reshape([side if axis in axes else next(outer) for axis in range(4)]).sum(axes)


_NODE_LABELS = Exercise(
    "node_labels",
    solution=reading.node_labels,
    cases=[
        Case(np.array([[0, 1], [0, 1], [1, 1], [0, 1], [0, 1]]), np.array([2, 7, 0, 7, 4]), (2, 2)),
        _election(12, (2, 3)),
        _election(25, (3, 3)),
        _election(40, (5, 3)),
    ],
    mistakes=[
        Mistake(
            "empty nodes",
            "A node that wins no digit came out as class 0, since `argmax` of all zeros is 0. "
            "Give those nodes -1.",
            lambda *given: reading.node_labels(*given).clip(0),
        ),
        Mistake(
            "zeros lost",
            "Nodes of class 0 came out as -1. Tell an empty node by its count of votes, since 0 is "
            "also a digit.",
            _by_rule(lambda classes: _commonest(classes) or -1),
        ),
        Mistake(
            "rows and columns",
            "Rows and columns are swapped. Each winner is (row, column), in that order.",
            (
                lambda winners, y, shape: reading.node_labels(winners[:, ::-1], y, shape),
                lambda winners, y, shape: _by_rule(_commonest)(winners[:, ::-1], y, shape),
            ),
        ),
        Mistake(
            "one voter",
            "Each node took the class of just one of its digits, the first or the last. Count the "
            "votes of all of them, then choose.",
            (_by_rule(lambda classes: classes[0]), _by_rule(lambda classes: classes[-1])),
        ),
        Mistake(
            "counted once",
            "Each node got the smallest class that it wins, as if no class had a second vote. "
            "`votes[rows, columns, y] += 1` adds only once where an index repeats. Use a loop, or "
            "`np.add.at`.",
            _by_rule(min),
        ),
        Mistake(
            "ties",
            "It goes wrong only where classes tie. Take the smallest of them, as `argmax` does.",
            (
                _by_rule(lambda classes: Counter(classes).most_common(1)[0][0]),
                _by_rule(lambda classes: -_commonest([-k for k in classes])),
            ),
        ),
        Mistake(
            "averaged",
            "You averaged the labels, but a 1 and a 7 do not make a 4. Take the commonest.",
            (
                _by_rule(np.mean),
                _by_rule(lambda classes: int(np.mean(classes))),
                _by_rule(lambda classes: round(np.mean(classes))),
            ),
        ),
        Mistake(
            "max for argmax",
            "That is how many votes the leading class has. `argmax` says which class it is.",
            (
                _by_rule(lambda classes: max(Counter(classes).values())),
                lambda *given: reading.node_votes(*given).max(axis=2),
            ),
        ),
        Mistake(
            "no votes",
            "Some node wins no digit, so there is nothing to choose from. Give it -1.",
            error="empty",
        ),
        Mistake(
            "off the table",
            "An index ran off an array. `winners` has a row for each digit, so look one up by its "
            "position and not by its class. Each winner is (row, column), and the classes run "
            "from 0 to 9 even if some never occur.",
            error="out of bounds",
        ),
        Mistake(
            "test reversed",
            "The nodes with votes got -1, and the empty ones a class. `np.where(test, a, b)` "
            "takes `a` where the test is true.",
            _by_rule(lambda classes: -1, empty=0),
        ),
        Mistake(
            "voters ignored",
            "Some nodes that win digits came out as -1. A node is empty only if all ten of its "
            "counts are 0, so test their sum.",
            (
                _by_rule(lambda classes: -1),
                _by_rule(lambda classes: _commonest(classes) if len(classes) > 1 else -1),
            ),
        ),
        Mistake(
            "whole table",
            "With no `axis`, `argmax` searches the whole table. A node's ten counts lie along "
            "`axis=2`.",
            symptom=lambda got, winners, y, shape: len(set(got[got >= 0])) == 1,
        ),
    ],
    hints=[
        "Row `index` of `winners` belongs to the same digit as entry `index` of `y`.",
        "After the loop, `votes[r, c]` holds one node's ten counts. Its class is the position of "
        "the largest, and it is empty if they add up to 0.",
        "`votes.argmax(axis=2)` picks the classes. `np.where(test, commonest, -1)` keeps them "
        "where the test is true, and `votes.sum(axis=2)` counts each node's votes.",
    ],
)

_COUNT_INK = Exercise(
    "count_ink",
    solution=handwriting.count_ink,
    cases=[
        Case(np.array([[1, 1, 0, 0, 1, 0], [1, 0, 0, 0, 1, 0]]), 2),
        *(
            Case(_rng.integers(2, size=shape), side)
            for shape, side in [((6, 6), 2), ((6, 12), 3), ((12, 8), 4), ((32, 32), 4)]
        ),
    ],
    mistakes=[
        Mistake(
            "averaged",
            "You averaged each square. The classifier learned from counts, 0 to 16, and would take "
            "yours for almost blank paper. Add the cells up.",
            lambda bitmap, side: _squares(bitmap, side).mean(axis=(1, 3)),
        ),
        Mistake(
            "strips",
            "You added up runs of cells in reading order, which are strips and not squares. "
            "`reshape` never moves a number: split each axis where it is, as in lesson 3.",
            lambda bitmap, side: _in_order(bitmap, side, (2, 3)),
        ),
        Mistake(
            "scattered",
            "You added up cells that lie far apart. Each axis splits into which square, and then "
            "where in that square. Sum over the second of each pair.",
            (
                lambda bitmap, side: _in_order(bitmap, side, (0, 2)),
                lambda bitmap, side: _in_order(bitmap, side, (0, 1)),
                lambda bitmap, side: _in_order(bitmap, side, (1, 2)),
                lambda bitmap, side: _squares(bitmap, side).sum(axis=(2, 3)),
                lambda bitmap, side: _squares(bitmap, side).sum(axis=(0, 2)),
            ),
        ),
        Mistake(
            "one cell",
            "You kept one cell of each square, so a thin stroke can vanish. Add up all of them.",
            lambda bitmap, side: bitmap[::side, ::side],
        ),
        Mistake(
            "any ink",
            "That says whether a square has any ink. Count how much.",
            lambda bitmap, side: _squares(bitmap, side).max(axis=(1, 3)),
        ),
        Mistake(
            "fixed sizes",
            "Your `reshape` does not fit this bitmap, which need not be 32×32 or even square. Work "
            "the sizes out from `bitmap.shape` and `side`.",
            error="cannot reshape",
        ),
        Mistake(
            "true division",
            "A size must be a whole number, and `/` gives a float. Divide with `//`.",
            error="cannot be interpreted as an integer",
        ),
        Mistake(
            "overlapping squares",
            "Your squares start one cell apart, so they overlap and crowd into one corner. Square "
            "`(i, j)` starts at row `i * side` and column `j * side`.",
            _overlapping,
        ),
        Mistake(
            "all the ink",
            "That is the ink of the whole bitmap. Sum only over the two axes that run within a "
            "square.",
            lambda bitmap, side: bitmap.sum(),
        ),
    ],
    hints=[
        "This is lesson 3's cutting into blocks, with a sum in place of the flattening.",
        "Reshape to four axes: row of squares, row within it, column of squares, column within it.",
        "That shape is `(height // side, side, width // side, side)`. Sum over axes 1 and 3.",
    ],
)

EXERCISES = [_NODE_LABELS, _COUNT_INK]

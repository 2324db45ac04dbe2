"""Lesson 06: finding a map's borders."""

from collections.abc import Callable, Sequence

import numpy as np

from course_utils.exercises.exercise import Case, Exercise, Mistake
from course_utils.exercises.lessons.som_3_fit import short_numbers
from course_utils.kernels import som

LESSON = 6

_BESIDE = ((-1, 0), (1, 0), (0, -1), (0, 1))
_CORNERS = ((-1, -1), (-1, 1), (1, -1), (1, 1))
_ALL_ROUND = ((1, 1), (1, 1), (0, 0))


def _bordered(weights: np.ndarray) -> np.ndarray:
    return np.pad(weights, _ALL_ROUND, constant_values=np.nan)


def _wrapped_by_minus_one(weights: np.ndarray) -> np.ndarray:
    padded = np.pad(weights, _ALL_ROUND, "wrap")
    padded[-1] = padded[:, -1] = np.nan
    return padded


def _without_row_and_column_0(weights: np.ndarray) -> np.ndarray:
    padded = _bordered(weights)
    padded[1] = padded[:, 1] = np.nan
    return padded


def _around(
    combine: Callable[[np.ndarray], float],
    steps: Sequence[tuple[int, int]] = _BESIDE,
    pad: Callable[[np.ndarray], np.ndarray] = _bordered,
) -> Callable[[np.ndarray], np.ndarray]:
    """A U-matrix of `combine(offsets)`, for the `(neighbours, N)` offsets that are not NaN."""

    def u_matrix(weights: np.ndarray) -> np.ndarray:
        padded, U = pad(weights), np.zeros(weights.shape[:2])
        for r, c in np.ndindex(U.shape):
            offsets = np.array([padded[r + 1 + i, c + 1 + j] for i, j in steps]) - weights[r, c]
            U[r, c] = combine(offsets[~np.isnan(offsets[:, 0])])
        return U

    return u_matrix


def _gaps(offsets: np.ndarray) -> np.ndarray:
    return np.linalg.norm(offsets, axis=1)


def _mean_gap(offsets: np.ndarray) -> float:
    return _gaps(offsets).mean()


_U_MATRIX = Exercise(
    "u_matrix",
    solution=som.u_matrix,
    cases=[
        Case(np.array([[[0.0], [1], [4]], [[2], [7], [3]]])),
        Case(short_numbers(3, 3, 2)),
        Case(short_numbers(4, 3, 2)),
        Case(short_numbers(3, 5, 4)),
        Case(short_numbers(1, 4, 2), hard="On a chain a node has one or two neighbours."),
        Case(np.array([[[1.0], [1], [5]], [[1], [2], [5]]]), hard="A distance of 0 still counts."),
    ],
    mistakes=[
        Mistake(
            "sum",
            "You added the distances up. A node on the edge has fewer neighbours, so its sum is "
            "smaller, and the whole edge looks like a cluster. Take the mean.",
            _around(lambda offsets: _gaps(offsets).sum()),
        ),
        Mistake(
            "always four",
            "You divided by 4 everywhere. An edge node has three neighbours and a corner two, "
            "so the edge comes out too low and looks like a cluster. Divide by how many there are.",
            _around(lambda offsets: _gaps(offsets).sum() / 4),
        ),
        Mistake(
            "wraps round",
            "Your lattice wraps round: index -1, like `np.roll`, reaches the opposite edge. "
            "Leave out any neighbour whose row or column is off the lattice.",
            (
                _around(_mean_gap, pad=lambda W: np.pad(W, _ALL_ROUND, "wrap")),
                _around(_mean_gap, pad=_wrapped_by_minus_one),
            ),
        ),
        Mistake(
            "zeros beyond the edge",
            "You padded the lattice with zeros, and measured to those as if they were nodes. "
            "Count only real neighbours.",
            _around(_mean_gap, pad=lambda W: np.pad(W, _ALL_ROUND)),
        ),
        Mistake(
            "corners",
            "You counted the diagonal neighbours. They are a longer step away, so use only "
            "the nodes above, below, left and right.",
            (
                _around(_mean_gap, _CORNERS),
                _around(_mean_gap, (*_BESIDE, *_CORNERS)),
                _around(_mean_gap, (*_BESIDE, *_CORNERS, (0, 0))),
            ),
        ),
        Mistake(
            "itself",
            "You counted each node as its own neighbour, at distance 0, which lowers the mean.",
            _around(_mean_gap, (*_BESIDE, (0, 0))),
        ),
        Mistake(
            "squared",
            "You averaged squared distances. Take the square root of each one first.",
            (
                _around(lambda offsets: np.mean(_gaps(offsets) ** 2)),
                _around(lambda offsets: np.sqrt(np.mean(_gaps(offsets) ** 2))),
            ),
        ),
        Mistake(
            "averaged too soon",
            "You averaged the neighbours, or their differences, before measuring. Opposite "
            "neighbours then cancel. Find each distance first, and average those.",
            (
                _around(lambda offsets: float(np.linalg.norm(offsets.mean(axis=0)))),
                _around(lambda offsets: offsets.mean()),
                _around(lambda offsets: -offsets.mean()),
            ),
        ),
        Mistake(
            "city block",
            "You used absolute differences. The distance between two nodes is Euclidean: "
            "`np.linalg.norm` of their difference.",
            (
                _around(lambda offsets: np.abs(offsets).sum(axis=1).mean()),
                _around(lambda offsets: np.abs(offsets).mean()),
            ),
        ),
        Mistake(
            "off the lattice",
            "You asked for a neighbour beyond the edge. Keep a place only if its row is from 0 to "
            "`rows - 1` and its column from 0 to `columns - 1`.",
            error="out of bounds",
        ),
        Mistake(
            "first row left out",
            "Nodes in row 0 and column 0 never count as neighbours. They are on the lattice, so "
            "test with `>= 0` and not `> 0`.",
            _around(_mean_gap, pad=_without_row_and_column_0),
        ),
        Mistake(
            "two sides only",
            "You look in only two directions, so a corner is left with no neighbours. Take all "
            "four: above, below, left and right.",
            (_around(_mean_gap, _BESIDE[::2]), _around(_mean_gap, _BESIDE[1::2])),
        ),
        Mistake(
            "one length",
            "You took one length of all a node's gaps together. Find the distance to each "
            "neighbour, then take their mean.",
            _around(lambda offsets: float(np.linalg.norm(offsets))),
        ),
    ],
    hints=[
        "The four places beside `(r, c)` differ from it by 1 in the row or in the column. Which "
        "of them exist for a corner?",
        "Keep a pair only if it is `in places`. Python would take a row or column of -1 "
        "without complaint, as the far edge.",
        "Each gap is `np.linalg.norm(weights[i, j] - weights[r, c])`, and `np.mean` divides by "
        "however many there are.",
    ],
)


EXERCISES = [_U_MATRIX]

"""Lesson 06: how well a map fits."""

import numpy as np

from course_utils.exercises.exercise import Case, Exercise, Mistake
from course_utils.kernels import som

LESSON = 6


def short_numbers(*shape: int) -> np.ndarray:
    return np.random.default_rng(shape).integers(-9, 10, shape) + np.linspace(0, 0.5, shape[-1])


def _distances(weights: np.ndarray, X: np.ndarray, order: int = 2) -> np.ndarray:
    """From every point to every node, `(P, nodes)`."""
    return np.linalg.norm(X[:, None] - weights.reshape(-1, X.shape[1]), order, axis=2)


def _misses(weights: np.ndarray, X: np.ndarray) -> np.ndarray:
    return _distances(weights, X).min(axis=1)


_QUANTIZATION_ERROR = Exercise(
    "quantization_error",
    solution=som.quantization_error,
    cases=[
        Case(np.array([[[0.0, 0], [9, 9]]]), np.array([[3.0, 4], [9, 8], [0, -3]])),
        Case(short_numbers(2, 3, 2), short_numbers(4, 2)),
        Case(short_numbers(3, 3, 3), short_numbers(3, 3)),
        Case(short_numbers(4, 2, 5), short_numbers(7, 5)),
        Case(short_numbers(2, 3, 2), short_numbers(1, 2), hard="A single point."),
    ],
    mistakes=[
        Mistake(
            "squared",
            "You averaged squared distances. This error is the mean of the distances "
            "themselves, so take each square root before you average.",
            (
                lambda W, X: np.mean(_misses(W, X) ** 2),
                lambda W, X: np.sqrt(np.mean(_misses(W, X) ** 2)),
                lambda W, X: np.mean(_misses(W, X) ** 2) / X.shape[1],
            ),
        ),
        Mistake(
            "sum",
            "You added the distances up, so more points would mean a worse map. Take their mean.",
            lambda W, X: _misses(W, X).sum(),
        ),
        Mistake(
            "wrong count",
            "You divided the total by the number of nodes or features. There is one distance for "
            "each point, so divide by P.",
            (
                lambda W, X: _misses(W, X).sum() / W[..., 0].size,
                lambda W, X: _misses(W, X).sum() / X.shape[1],
                lambda W, X: _misses(W, X).sum() / X.size,
            ),
        ),
        Mistake(
            "every node",
            "You averaged the distances to all the nodes. Only each point's winner counts: take "
            "the smallest distance for each point.",
            lambda W, X: _distances(W, X).mean(),
        ),
        Mistake(
            "from the nodes",
            "You found the nearest point to each node. Go the other way: the nearest node to "
            "each point. Look at the axis of your `min`.",
            lambda W, X: _distances(W, X).min(axis=0).mean(),
        ),
        Mistake(
            "one length",
            "You took one length of all the misses together. Each point has its own distance, "
            "so give `np.linalg.norm` an `axis`.",
            (
                lambda W, X: np.linalg.norm(_misses(W, X)),
                lambda W, X: np.linalg.norm(_misses(W, X)) / len(X),
            ),
        ),
        Mistake(
            "city block",
            "You used absolute differences. The distance is Euclidean: the root of the sum of "
            "their squares.",
            (
                lambda W, X: _distances(W, X, order=1).min(axis=1).mean(),
                lambda W, X: np.abs(X - W[*som.winners(W, X).T]).sum(axis=1).mean(),
                lambda W, X: np.abs(X - W[*som.winners(W, X).T]).mean(),
            ),
        ),
        Mistake(
            "not averaged",
            "Those are the right distances, one for each point. Return their mean.",
            _misses,
        ),
        Mistake(
            "all points at once",
            "You subtract two things of different shapes. Take one point at a time, and subtract "
            "weights from it. `best_matching_unit` gives a place, and the weights there are "
            "`weights[row, column]`.",
            error="could not be broadcast",
        ),
        Mistake(
            "one point",
            "That is one point's distance alone. Keep the distance of every point, and return "
            "their mean after the loop.",
            (
                lambda W, X: _misses(W, X)[0],
                lambda W, X: _misses(W, X)[-1],
                lambda W, X: _misses(W, X).min(),
                lambda W, X: _misses(W, X).max(),
            ),
        ),
        Mistake(
            "lengths down the columns",
            "You took a length for each feature. Each row is one point's miss, so use `axis=1`.",
            lambda W, X: np.linalg.norm(X - W[*som.winners(W, X).T], axis=0).mean(),
        ),
        Mistake(
            "place as an array",
            "An index ran off the lattice. If a place is an array or a list, `weights[place]` "
            "picks two whole rows. Unpack it, and use `weights[row, column]`.",
            error="out of bounds",
        ),
    ],
    hints=[
        "Start with one point `x`. How far is it from its winner?",
        "Its distances to all the nodes are `np.linalg.norm(weights - x, axis=2)`, and the "
        "winner's is the smallest.",
        "Collect that `.min()` for each `x in X` in a list, and return `np.mean` of the list.",
    ],
)


EXERCISES = [_QUANTIZATION_ERROR]

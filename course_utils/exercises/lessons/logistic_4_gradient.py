"""Lesson 05: which way is uphill."""

from collections.abc import Callable
from functools import partial

import numpy as np

from course_utils.exercises.exercise import Case, Exercise, Mistake
from course_utils.kernels import logistic
from course_utils.kernels.arguments import Array

LESSON = 5

Pair = tuple[Array, Array]
Factor = Callable[[Array], tuple[float, float]]


def small_model(P: int, N: int, K: int) -> tuple[Array, Array, Array, Array]:
    """X, T, W and b, in short numbers."""
    rng = np.random.default_rng([P, N, K])
    X, W, b = (rng.uniform(-2, 2, shape).round(1) for shape in ((P, N), (N, K), K))
    return X, np.eye(K)[rng.integers(K, size=P)], W, b


def _scaled(*factors: Factor) -> tuple[Callable[..., Pair], ...]:
    """The gradient, with its two parts multiplied by `factor(T)`."""

    def written(factor: Factor, X: Array, T: Array, W: Array, b: Array) -> Pair:
        (by_weights, by_bias), (first, second) = logistic.gradient(X, T, W, b), factor(T)
        return first * by_weights, second * by_bias

    return tuple(partial(written, factor) for factor in factors)


def _from_errors(X: Array, errors: Array) -> Pair:
    return X.T @ errors / len(X), errors.mean(axis=0)


def _bias_along(axis: int | None, X: Array, T: Array, W: Array, b: Array) -> Pair:
    errors = logistic.softmax(X @ W + b) - T
    return _from_errors(X, errors)[0], errors.mean(axis=axis).round(12)


def _weights_divided(X: Array, T: Array, W: Array, b: Array, count: Callable[[Array], int]) -> Pair:
    by_weights, by_bias = logistic.gradient(X, T, W, b)
    return by_weights * len(X) / count(X), by_bias


def _squared_error(X: Array, T: Array, W: Array, b: Array) -> Pair:
    Y = logistic.softmax(X @ W + b)
    return _from_errors(X, (Y - T) * Y * (1 - Y))


_GRADIENT = Exercise(
    "gradient",
    solution=lambda X, T, W, b: logistic.gradient(X, T, W, b),
    cases=[Case(*small_model(*shape)) for shape in ((2, 1, 3), (3, 3, 3), (4, 2, 3), (7, 5, 2))],
    mistakes=[
        Mistake(
            "flipped sign",
            "You used T − Y, which points downhill. The gradient points uphill, and the update "
            "subtracts it, so with your sign training would climb. Use Y − T in both parts.",
            _scaled(lambda T: (-1, -1), lambda T: (-1, 1), lambda T: (1, -1)),
        ),
        Mistake(
            "sum for mean",
            "You summed over the points, which makes every step P times too long. "
            "The cost is a mean, so both parts of its gradient are divided by P.",
            _scaled(lambda T: (len(T), len(T)), lambda T: (len(T), 1), lambda T: (1, len(T))),
        ),
        Mistake(
            "flipped and summed",
            "There are two slips. T − Y points downhill where the gradient points uphill, and a "
            "sum over the points is P times their mean. Use Y − T, and divide by P.",
            _scaled(lambda T: (-len(T), -len(T))),
        ),
        Mistake(
            "wrong count",
            "You divided by the wrong count. Divide once by P, the number of rows of `X`.",
            (
                *_scaled(
                    lambda T: (len(T) / T.shape[1],) * 2,
                    lambda T: (len(T) / T.shape[1], 1),
                    lambda T: (1 / T.shape[1],) * 2,
                    lambda T: (1, 1 / len(T)),
                ),
                lambda X, T, W, b: tuple(
                    part * len(X) / X.shape[1] for part in logistic.gradient(X, T, W, b)
                ),
                partial(_weights_divided, count=lambda X: X.shape[1]),
                partial(_weights_divided, count=np.size),
            ),
        ),
        Mistake(
            "factor of two",
            "The 2 comes from differentiating a square, and cross-entropy has no square.",
            _scaled(lambda T: (2, 2), lambda T: (2, 1)),
        ),
        Mistake(
            "no bias",
            "You left the bias out of the scores, so `Y` belongs to another model. Add `b`.",
            lambda X, T, W, b: logistic.gradient(X, T, W, 0 * b),
        ),
        Mistake(
            "no bias gradient",
            "Your bias gradient is zero, so the bias would never learn. A bias is a weight whose "
            "feature is always 1: its gradient is the mean row of Y − T.",
            _scaled(lambda T: (1, 0)),
        ),
        Mistake(
            "bias axis",
            "The weights' part is right. For the bias you averaged over the classes, where the "
            "errors always cancel. Each class has a bias, so average over the points: `axis=0`.",
            (partial(_bias_along, 1), partial(_bias_along, None)),
        ),
        Mistake(
            "no softmax",
            "You compared the raw scores with the targets, which is the gradient of least "
            "squares. Here Y holds probabilities: put the scores through softmax.",
            lambda X, T, W, b: _from_errors(X, X @ W + b - T),
        ),
        Mistake(
            "sigmoid for softmax",
            "You used the sigmoid, which trains K separate yes/no units. Use softmax.",
            lambda X, T, W, b: _from_errors(X, logistic.sigmoid(X @ W + b) - T),
        ),
        Mistake(
            "softmax down the columns",
            "Your softmax runs down the columns. Each row of Y must sum to 1.",
            lambda X, T, W, b: _from_errors(X, logistic.softmax((X @ W + b).T).T - T),
        ),
        Mistake(
            "extra slope",
            "You multiplied by Y(1 − Y). That slope has already cancelled against the "
            "logarithm's: the derivative by the scores is just Y − T.",
            _squared_error,
        ),
        Mistake(
            "shapes do not line up",
            "A matrix product has its factors the wrong way round, or lacks a transpose. `X` is "
            "`(P, N)`, `W` is `(N, K)` and Y − T is `(P, K)`; the result must match `W`.",
            lambda X, T, W, b: _from_errors(X.T, logistic.softmax(X @ W + b) - T),
            error="matmul",
        ),
        Mistake(
            "bias after softmax",
            "You added `b` to the probabilities. It is part of the scores, so it goes inside the "
            "brackets of softmax.",
            lambda X, T, W, b: _from_errors(X, logistic.softmax(X @ W) + b - T),
        ),
        Mistake(
            "mean of the product",
            "The weights' part came out as one number. The product with `X.T` has already summed "
            "over the points, so divide it by P, with no `mean`.",
            lambda X, T, W, b: (
                len(X) * (right := logistic.gradient(X, T, W, b))[0].mean(),
                right[1],
            ),
        ),
    ],
    hints=[
        "Go forwards first: scores, then probabilities. Both parts are built from Y − T.",
        "Let the shapes guide you: `(N, P)` times `(P, K)` is `(N, K)`, and that product "
        "sums over the points.",
        "With `E = Y - T`, the first part is `X.T @ E` divided by the number of points, "
        "and the second is the mean of `E` along `axis=0`.",
    ],
)


EXERCISES = [_GRADIENT]

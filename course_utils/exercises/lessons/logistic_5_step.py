"""Lesson 05: one step downhill."""

from collections.abc import Callable
from functools import partial
from itertools import product

import numpy as np

from course_utils.exercises.exercise import Case, Exercise, Mistake
from course_utils.exercises.lessons.logistic_4_gradient import Pair, small_model
from course_utils.kernels import logistic
from course_utils.kernels.arguments import Array

LESSON = 5


def _step(
    X: Array,
    T: Array,
    W: Array,
    b: Array,
    step_size: float,
    l2: float,
    *,
    pace: tuple[float, float] = (1, 1),
    penalty: tuple[float, float] = (1, 0),
) -> Pair:
    """The right step, unless the gradient's `pace` or the `penalty` on W or on b is altered."""
    by_weights, by_bias = logistic.gradient(X, T, W, b)
    return (
        W - step_size * (pace[0] * by_weights + penalty[0] * l2 * W),
        b - step_size * (pace[1] * by_bias + penalty[1] * l2 * b),
    )


def _adding(term: Callable[[Array], Array | float]) -> Callable[..., Pair]:
    """A step whose penalty adds `l2 * term(W)` to the weights' gradient."""

    def written(X: Array, T: Array, W: Array, b: Array, step_size: float, l2: float) -> Pair:
        new_W, new_b = _step(X, T, W, b, step_size, 0)
        return new_W - step_size * l2 * term(W), new_b

    return written


def _change(X: Array, T: Array, W: Array, b: Array, step_size: float, l2: float) -> Pair:
    new_W, new_b = _step(X, T, W, b, step_size, l2)
    return new_W - W, new_b - b


def _bias_after_weights(X: Array, T: Array, W: Array, b: Array, *settings: float) -> Pair:
    moved = _step(X, T, W, b, *settings)[0]
    return moved, _step(X, T, moved, b, *settings)[1]


_DESCENT_STEP = Exercise(
    "descent_step",
    solution=lambda X, T, W, b, step_size, l2: _step(X, T, W, b, step_size, l2),
    cases=[
        Case(*small_model(2, 1, 3), 0.5, 0.1),
        Case(*small_model(4, 2, 3), 0.2, 0.0),
        Case(*small_model(7, 5, 2), 1.5, 0.3),
    ],
    mistakes=[
        Mistake(
            "uphill",
            "You added the gradient, which points uphill. Subtract it, from both `W` and `b`.",
            tuple(
                partial(_step, pace=pace, penalty=(sign, 0))
                for pace, sign in product([(-1, -1), (-1, 1), (1, -1)], (1, -1))
            ),
        ),
        Mistake(
            "no bias",
            "Your bias never moves, so it can never shift a boundary. Step it too.",
            partial(_step, pace=(1, 0)),
        ),
        Mistake(
            "no penalty",
            "You left out the penalty. Its gradient, λW, is added to the weights' gradient.",
            partial(_step, penalty=(0, 0)),
        ),
        Mistake(
            "penalised bias",
            "You shrink the bias too. It only places the boundaries, and is left free.",
            partial(_step, penalty=(1, 1)),
        ),
        Mistake(
            "penalty grows the weights",
            "Your penalty pushes the weights away from 0. Look at its sign, and at the brackets.",
            partial(_step, penalty=(-1, 0)),
        ),
        Mistake(
            "penalty's factor",
            "The penalty counts twice or by half. The derivative of λ/2 · w² is λw, and "
            "`logistic.gradient` already adds it if you pass `l2`.",
            (partial(_step, penalty=(2, 0)), partial(_step, penalty=(0.5, 0))),
        ),
        Mistake(
            "penalty outside the step",
            "The penalty's part is not multiplied by the step size. Put both parts in brackets.",
            (
                lambda X, T, W, b, size, l2: _step(X, T, W, b, size, l2 / size),
                lambda X, T, W, b, size, l2: _step(X, T, W, b, size, -l2 / size),
            ),
        ),
        Mistake(
            "no step size",
            "You subtract a whole gradient. Multiply both parts by `step_size` first.",
            (
                lambda X, T, W, b, size, l2: _step(X, T, W, b, 1, l2),
                lambda X, T, W, b, size, l2: _step(X, T, W, b, size, l2, pace=(1, 1 / size)),
            ),
        ),
        Mistake(
            "two gradients",
            "You took the bias's gradient after moving the weights. Take both at the same place.",
            _bias_after_weights,
        ),
        Mistake(
            "penalty not differentiated",
            "You added one number to every weight's gradient: the penalty itself, or λ alone. Add "
            "the penalty's derivative, λW, which has an entry for each weight.",
            (
                _adding(lambda W: np.sum(W**2) / 2),
                _adding(lambda W: np.sum(W**2)),
                _adding(lambda W: np.sqrt(np.sum(W**2))),
                _adding(lambda W: 1),
            ),
        ),
        Mistake(
            "only the change",
            "That is the gradient, or the step. Return where the step lands: the old `W` and `b`, "
            "less `step_size` times their gradients.",
            (_change, lambda X, T, W, b, size, l2: _change(X, T, W, b, -1, l2)),
        ),
    ],
    hints=[
        "`logistic.gradient(X, T, W, b)` returns both parts of the cross-entropy's gradient.",
        "The penalty adds `l2 * W` to the weights' part, and nothing to the bias's.",
        "Each new value is the old one less `step_size` times its whole gradient.",
    ],
)


EXERCISES = [_DESCENT_STEP]

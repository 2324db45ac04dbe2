"""Lesson 05: from rows of scores to distributions."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from course_utils.exercises.exercise import Case, Exercise, Mistake
from course_utils.exercises.lessons.logistic_0_sigmoid import ONE_AT_A_TIME
from course_utils.kernels import logistic
from course_utils.kernels.arguments import Array

LESSON = 5

Summary = Callable[[Array], Any]


def _nothing(_: Array) -> float:
    return 0.0


_ROW_MAX = partial(np.max, axis=1, keepdims=True)
_ROW_SUM = partial(np.sum, axis=1, keepdims=True)
_COLUMN_MAX = partial(np.max, axis=0)
_COLUMN_SUM = partial(np.sum, axis=0)
_LOOSE_ROW_MAX = partial(np.max, axis=1)
_LOOSE_ROW_SUM = partial(np.sum, axis=1)
_TOTALS = (_ROW_SUM, _COLUMN_SUM, _LOOSE_ROW_SUM, np.sum)
_SHIFTS = (_nothing, _ROW_MAX, np.max, _COLUMN_MAX, _LOOSE_ROW_MAX)


def _softmaxes(
    shifts: Sequence[Summary], totals: Sequence[Summary], lift: Callable[[Array], Array] = np.exp
) -> tuple[Callable[[Array], Array], ...]:
    """Softmax written with each of these things subtracted, and each of these divided by."""

    def written(shift: Summary, total: Summary, scores: Array) -> Array:
        lifted = lift(scores - shift(scores))
        return lifted / total(lifted)

    return tuple(partial(written, shift, total) for shift in shifts for total in totals)


def _shifted_on_one_side(scores: Array, shift: Summary, top: bool) -> Array:
    shifted, plain = np.exp(scores - shift(scores)), np.exp(scores)
    return shifted / _ROW_SUM(plain) if top else plain / _ROW_SUM(shifted)


def _shifted_too_late(scores: Array, shift: Summary) -> Array:
    lifted = np.exp(scores) - shift(scores)
    return lifted / _ROW_SUM(lifted)


_KEEPDIMS = (
    "Along `axis=1`, `sum` and `max` give shape `(P,)`, which numpy lines up with the columns, "
    "not the rows. `keepdims=True` makes that `(P, 1)`: one number for each row."
)

_SOFTMAX = Exercise(
    "softmax",
    solution=lambda scores: logistic.softmax(scores),
    cases=[
        Case(np.array([[1.0, 2.0, 4.0], [3.0, -1.0, 0.5]])),
        Case(np.array([[2.0, 0.5, -1.0], [1.5, 3.0, 4.5], [-2.0, 0.25, 1.0]])),
        Case(np.array([[-1.0, 2.5], [0.5, 0.5], [3.0, 1.0], [-4.0, -2.5]])),
        Case(np.random.default_rng(5).normal(1, 3, (6, 5)).round(1)),
        Case(
            np.array([[1000.0, 1001.0, 999.0], [1002.0, 998.0, 1000.0]]),
            hard="These scores are large, but only their differences matter.",
        ),
        Case(
            np.array([[1.0, 2.0, 0.0], [1000.0, 999.0, 1002.0]]),
            hard="One row is far above the other, and each must be treated on its own.",
        ),
        Case(
            np.array([[-1000.0, -1001.0, -1003.0], [0.0, 2.0, 1.0]]),
            hard="The first row is so negative that `exp` of every score in it is 0.",
        ),
        Case(
            np.array([[-20000.0, 0.0, 20000.0], [30000.0, 29999.0, -30000.0]]),
            hard="The scores within each row are far apart.",
        ),
    ],
    mistakes=[
        Mistake(
            "wrong axis",
            "Your rows do not sum to 1: you normalised down the columns, so points compete with "
            "each other. One point is one row, and its classes lie along `axis=1`.",
            _softmaxes(_SHIFTS, [_COLUMN_SUM]),
        ),
        Mistake(
            "whole-array sum",
            "You divided by the sum of the whole array, so all the rows together sum to 1. "
            "Each row is one point's distribution and needs its own sum: give `sum` an `axis`.",
            _softmaxes(_SHIFTS, [np.sum]),
        ),
        Mistake(
            "missing keepdims",
            f"A `keepdims` is missing, so one row's sum or maximum meets another row. {_KEEPDIMS}",
            _softmaxes(_SHIFTS, [_LOOSE_ROW_SUM]) + _softmaxes([_LOOSE_ROW_MAX], [_ROW_SUM]),
        ),
        Mistake(
            "shapes do not line up",
            "Two shapes do not line up. Each row needs its own maximum and its own sum, both "
            "taken along `axis=1` and kept as a column of shape `(P, 1)` by `keepdims=True`.",
            error="broadcast",
        ),
        Mistake(
            "overflow",
            "The formula is right, but `exp` overflows above a score of about 709, and infinity "
            "over infinity is NaN. Subtract each row's largest score first: that changes no "
            "probability, and leaves no exponent above 0.",
            (
                *_softmaxes([_nothing], [_ROW_SUM, lambda E: _ROW_SUM(E) + 1e-12]),
                lambda scores: np.exp(scores - np.log(_ROW_SUM(np.exp(scores)))),
            ),
            error="OverflowError",
        ),
        Mistake(
            "global maximum",
            "You subtract the maximum of the whole array. That stops overflow, but a row far "
            "below it underflows to all zeros, and 0/0 is NaN. Subtract each row's own maximum.",
            _softmaxes([np.max], [_ROW_SUM]),
        ),
        Mistake(
            "column maximum",
            "You subtract each column's maximum, which shifts the classes by different amounts "
            "and so changes the probabilities. A shift is harmless only if it is the same along "
            "a row: take the maximum along `axis=1`.",
            _softmaxes([_COLUMN_MAX], [_ROW_SUM]),
        ),
        Mistake(
            "shift too small",
            "Your shift changes no probability, which is good, but it leaves some scores far "
            "from 0, where `exp` overflows or gives 0. Only each row's own maximum is always safe.",
            _softmaxes(
                [
                    partial(np.min, axis=1, keepdims=True),
                    partial(np.mean, axis=1, keepdims=True),
                    lambda scores: scores[:, :1],
                    lambda scores: scores[:, -1:],
                    lambda scores: _ROW_MAX(np.abs(scores)),
                    lambda scores: _ROW_MAX(scores).clip(0),
                    np.min,
                    np.mean,
                ],
                [_ROW_SUM],
            ),
        ),
        Mistake(
            "maximum added",
            "You add the maximum, which makes the overflow worse. Subtract it.",
            _softmaxes([lambda scores: -_ROW_MAX(scores)], [_ROW_SUM]),
        ),
        Mistake(
            "shift on one side",
            "You shifted the scores on one side of the fraction only, so the shift does not "
            "cancel. Take the exponentials once, and divide them by their own row sums.",
            tuple(
                partial(_shifted_on_one_side, shift=shift, top=top)
                for shift in (_ROW_MAX, np.max)
                for top in (True, False)
            ),
        ),
        Mistake(
            "shift after exp",
            "You subtract the maximum after `exp`, where it does not cancel. "
            "Subtract it from the scores, inside the brackets of `exp`.",
            tuple(partial(_shifted_too_late, shift=shift) for shift in (_ROW_MAX, np.max)),
        ),
        Mistake(
            "no exp",
            "You divided the scores by their sum without `exp`. Scores can be negative and "
            "probabilities cannot: `exp` makes them all positive and keeps their order.",
            _softmaxes([_nothing, _ROW_MAX, np.max], _TOTALS, np.positive)
            + _softmaxes([_nothing], [_ROW_SUM], np.abs)
            + _softmaxes([_nothing], [_ROW_SUM], np.square),
        ),
        Mistake(
            "sum of the scores",
            "The denominator must be the sum of the exponentials. You summed the scores "
            "themselves, before any `exp`.",
            _softmaxes(
                [_nothing, _ROW_MAX],
                [lambda E: _ROW_SUM(np.log(E)), lambda E: np.exp(_ROW_SUM(np.log(E)))],
            ),
        ),
        Mistake(
            "not normalised",
            "These are the exponentials, and their rows do not sum to 1. "
            "Divide each row by its sum.",
            _softmaxes([_nothing, _ROW_MAX, np.max], [lambda _: 1.0]),
        ),
        Mistake(
            "mean for sum",
            "You divided by each row's mean, so a row sums to K and not to 1. Divide by its sum.",
            _softmaxes([_ROW_MAX], [partial(np.mean, axis=1, keepdims=True)]),
        ),
        Mistake(
            "flipped sign",
            "Your smallest score gets the largest probability, so the exponent has the wrong "
            "sign. Unlike the sigmoid, softmax has no minus: it is the score less the maximum.",
            lambda scores: logistic.softmax(-scores),
        ),
        Mistake(
            "sigmoid of each",
            "You put each score through the sigmoid, which judges every class on its own. "
            "Softmax shares out `exp` of the scores, so that the classes compete.",
            (logistic.sigmoid, *_softmaxes([_nothing, _ROW_MAX], [_ROW_SUM], logistic.sigmoid)),
        ),
        Mistake(
            "divided by the maximum",
            "You divide the scores by their maximum. That changes their differences, and so the "
            "probabilities. Subtracting it changes neither.",
            (
                lambda scores: logistic.softmax(scores / _ROW_MAX(scores)),
                lambda scores: logistic.softmax(scores / scores.max()),
            ),
        ),
        Mistake(
            "other base",
            "Your rows sum to 1, but the powers are not powers of e. Use `np.exp`.",
            tuple(_softmaxes([_ROW_MAX], [_ROW_SUM], partial(np.power, b))[0] for b in (2.0, 10.0)),
        ),
        Mistake(
            "logarithm",
            "These are the logarithms of the probabilities. Return the probabilities themselves.",
            lambda scores: np.log(logistic.softmax(scores)),
        ),
        Mistake(
            "hard maximum",
            "You picked each row's winner. Softmax gives every class a share of the probability.",
            (lambda scores: scores == _ROW_MAX(scores), partial(np.argmax, axis=1)),
        ),
        Mistake(
            "first row only",
            "Only your first row is worked out. Look for a `return` inside the loop, or a `[0]`.",
            (
                lambda scores: logistic.softmax(scores[0]),
                lambda scores: logistic.softmax(scores[:1]),
                lambda scores: logistic.softmax(scores) * np.eye(len(scores), 1),
            ),
        ),
        Mistake(
            "rounded",
            "These are the right probabilities, rounded. Leave rounding to whoever prints them: "
            "the cost takes their logarithms, and needs the small ones.",
            tuple(partial(lambda n, s: logistic.softmax(s).round(n), n) for n in (2, 3, 4)),
        ),
        Mistake(
            "built-in max",
            "Python's own `max` and `if` cannot compare whole rows. "
            "Use numpy's `max`, which takes an `axis`.",
            error="truth value of an array",
        ),
        ONE_AT_A_TIME,
        Mistake(
            "extremes patched over",
            "It is right for ordinary scores and wrong for extreme ones. Clipping the scores, "
            "adding a little to the sum or replacing NaN hides the trouble and loses the "
            "differences that matter. Subtracting each row's own maximum is all that is needed.",
            symptom=lambda got, scores: np.abs(scores).max() > 500,
        ),
        Mistake(
            "rows do not sum to 1",
            "Your rows do not sum to 1. Divide each row by the sum of that row's exponentials, "
            "with nothing added to it.",
            symptom=lambda got, scores: not np.allclose(got.sum(axis=1), 1, atol=1e-4),
        ),
        Mistake(
            "fixed shift",
            "You subtract a fixed number, such as the 1001 of the example. Small scores then all "
            "underflow to 0, and 0/0 is NaN. Each row needs its own largest score.",
            _softmaxes([lambda _: 1001.0], [_ROW_SUM]),
        ),
    ],
    hints=[
        "There are three steps: shift each row, take `exp`, and divide each row by its sum.",
        f"One point is one row, so work along `axis=1`. {_KEEPDIMS}",
        "`scores - scores.max(axis=1, keepdims=True)` is the shift. "
        "The division uses `sum` in just the same way, on the exponentials.",
    ],
)

EXERCISES = [_SOFTMAX]

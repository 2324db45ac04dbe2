"""Lesson 05: the cost of missing the targets."""

from collections.abc import Callable

import numpy as np

from course_utils.exercises.exercise import Case, Exercise, Mistake
from course_utils.kernels import logistic
from course_utils.kernels.arguments import Array

LESSON = 5


def _log_true(scores: Array, T: Array) -> Array:
    """Each point's log-probability of its true class."""
    return -np.array([logistic.cross_entropy(*point) for point in zip(scores, T, strict=True)])


def _log_columns(scores: Array) -> Array:
    return np.log(logistic.softmax(scores.T).T)


def _yes_no_costs(scores: Array, T: Array) -> Array:
    Y = logistic.softmax(scores)
    return -T * np.log(Y) - (1 - T) * np.log(1 - Y)


def _unshifted(scores: Array, T: Array, shift: float) -> float:
    S = scores - shift
    return np.mean(np.log(np.exp(S).sum(axis=1)) - (S * T).sum(axis=1))


def _log_totals(S: Array) -> Array:
    return np.log(np.exp(S).sum(axis=1))


def _true_scores(S: Array, T: Array) -> Array:
    return (S * T).sum(axis=1)


def _terms(
    first: Callable[[Array], Array] = _log_totals,
    second: Callable[[Array, Array], Array] = _true_scores,
) -> Callable[[Array, Array], float]:
    """The mean of `first(S) - second(S, T)`, for the shifted scores S."""

    def cost(scores: Array, T: Array) -> float:
        S = scores - scores.max(axis=1, keepdims=True)
        return np.mean(first(S) - second(S, T))

    return cost


def _case(scores: list[list[float]], labels: list[int], hard: str = "") -> Case:
    return Case(np.array(scores, float), np.eye(len(scores[0]))[labels], hard=hard)


_CROSS_ENTROPY = Exercise(
    "cross_entropy",
    solution=lambda scores, T: logistic.cross_entropy(scores, T),
    cases=[
        _case([[1, 2, 4], [3, -1, 0.5]], [1, 0]),
        _case([[2, 0.5, -1], [1.5, 3, 4.5], [-2, 0.25, 1]], [2, 0, 2]),
        _case([[-1, 2.5], [0.5, 0.5], [3, 1], [-4, -2.5], [2, 0]], [0, 1, 0, 1, 1]),
        _case([[1000, 1001, 999]], [0], "These scores are large, and close together."),
        _case([[1000, 0]], [1], "The model is sure and wrong: that costs 1000, not infinity."),
        _case([[1000, 1001, 0], [-1000, -1002, -999]], [0, 2], "These rows are far apart."),
    ],
    mistakes=[
        Mistake(
            "flipped sign",
            "That is the mean log-probability, which is never above 0 and should be large. "
            "A cost should be small: put a minus in front.",
            lambda scores, T: _log_true(scores, T).mean(),
        ),
        Mistake(
            "sum for mean",
            "You summed over the points, so the cost grows with P, and so will every step of "
            "gradient descent. Take the mean over the points.",
            lambda scores, T: -_log_true(scores, T).sum(),
        ),
        Mistake(
            "mean over every entry",
            "You averaged over all P × K entries, so the cost is K times too small. "
            "Sum over the classes, then average over the points.",
            lambda scores, T: -_log_true(scores, T).sum() / T.size,
        ),
        Mistake(
            "divided by K",
            "You divided by the number of classes. Divide by the number of points, the rows.",
            lambda scores, T: -_log_true(scores, T).sum() / T.shape[1],
        ),
        Mistake(
            "one per point",
            "These are the costs of the single points. Return their mean.",
            lambda scores, T: -_log_true(scores, T),
        ),
        Mistake(
            "other base",
            "You used a logarithm to base 2 or 10. `np.log` is the natural one, which undoes exp.",
            (
                lambda scores, T: logistic.cross_entropy(scores, T) / np.log(2),
                lambda scores, T: logistic.cross_entropy(scores, T) / np.log(10),
                _terms(first=lambda S: _log_totals(S) / np.log(10)),
            ),
        ),
        Mistake(
            "scores for probabilities",
            "You treated the scores as probabilities, or as their logarithms. They are neither "
            "until each row is normalised: bring in the log of the row's sum of exponentials.",
            (
                lambda scores, T: -np.sum(T * np.log(scores)) / len(T),
                lambda scores, T: -np.mean(np.log((T * scores).sum(axis=1))),
                lambda scores, T: -np.sum(T * scores) / len(T),
            ),
        ),
        Mistake(
            "no log",
            "You averaged the probabilities of the true classes, and not their logarithms.",
            (
                lambda scores, T: -np.exp(_log_true(scores, T)).mean(),
                lambda scores, T: np.exp(_log_true(scores, T)).mean(),
            ),
        ),
        Mistake(
            "wrong axis",
            "You normalised down the columns. One point's classes lie along `axis=1`.",
            lambda scores, T: -np.sum(T * _log_columns(scores)) / len(T),
        ),
        Mistake(
            "yes/no cost",
            "That is the cost of K separate yes/no units, with a term in 1 − t. With softmax only "
            "the true class's term is needed: the others fall when it rises.",
            (
                lambda scores, T: _yes_no_costs(scores, T).sum() / len(T),
                lambda scores, T: _yes_no_costs(scores, T).mean(),
            ),
        ),
        Mistake(
            "half a shift",
            "You shifted the scores in one term and not in the other. Use the shifted scores in "
            "both, and the shift cancels.",
            (
                lambda scores, T: logistic.cross_entropy(scores, T) - scores.max(axis=1).mean(),
                lambda scores, T: logistic.cross_entropy(scores, T) + scores.max(axis=1).mean(),
            ),
        ),
        Mistake(
            "log of zero",
            "The formula is right, but the true class's probability rounds to 0, and its log is "
            "infinite. Never form the probability: work from the shifted scores, with the log "
            "of their sum of exponentials.",
            (
                lambda scores, T: -np.sum(T * np.log(logistic.softmax(scores))) / len(T),
                lambda scores, T: -np.mean(np.log((T * logistic.softmax(scores)).sum(axis=1))),
            ),
        ),
        Mistake(
            "overflow",
            "The formula is right, but `exp` overflows or underflows on scores this far from 0. "
            "Subtract each row's own maximum first, as in softmax.",
            (
                lambda scores, T: _unshifted(scores, T, 0),
                lambda scores, T: _unshifted(scores, T, scores.max()),
            ),
            error="OverflowError",
        ),
        Mistake(
            "capped",
            "It is right for ordinary scores. Clipping a probability, or adding a little to it, "
            "caps the cost, so a very wrong model looks no worse than a fairly wrong one. "
            "Work from the shifted scores instead.",
            symptom=lambda got, scores, T: np.abs(scores).max() > 500,
        ),
        Mistake(
            "terms added",
            "You added the true class's score. A high score for the true class should lower the "
            "cost, so subtract it.",
            _terms(second=lambda S, T: -_true_scores(S, T)),
        ),
        Mistake(
            "log misplaced",
            "The first term's `log` is missing, or comes too early and only undoes `exp`. The "
            "order is `exp`, then the sum along the row, then `log`.",
            (_terms(first=lambda S: np.exp(S).sum(axis=1)), _terms(first=lambda S: S.sum(axis=1))),
        ),
        Mistake(
            "sum without an axis",
            "One of your sums runs over the whole array, and mixes the points. Each term has one "
            "number for each row: give `sum` an `axis=1`.",
            (
                _terms(first=lambda S: np.log(np.exp(S).sum())),
                _terms(second=lambda S, T: np.sum(S * T)),
                _terms(lambda S: np.log(np.exp(S).sum()), lambda S, T: np.sum(S * T)),
            ),
        ),
        Mistake(
            "true score not picked",
            "The first term is right, but the second is not each row's own true score. "
            "Multiplying by `T` leaves that score and some zeros, so the row's sum picks it out, "
            "where its `max` or `mean` does not.",
            (
                _terms(second=lambda S, T: (S * T).max(axis=1)),
                _terms(second=lambda S, T: (S * T).mean(axis=1)),
                _terms(second=lambda S, T: S[:, T.argmax(axis=1)]),
                _terms(second=lambda S, T: T.argmax(axis=1)),
            ),
        ),
        Mistake(
            "targets as indices",
            "`T` holds rows of 0.0 and 1.0, which cannot be used as indices. Multiply by it, or "
            "choose with `T == 1`.",
            error="arrays used as indices",
        ),
    ],
    hints=[
        "One point costs the log of its sum of exponentials, less the score of its true class.",
        "Shift each row by its maximum first and use the shifted scores in both terms. "
        "Multiplying by `T` and summing along `axis=1` picks out each true class's score.",
        "With shifted scores `S`, the first term is `np.log(np.exp(S).sum(axis=1))`. "
        "Subtract the true scores and take the mean.",
    ],
)


EXERCISES = [_CROSS_ENTROPY]

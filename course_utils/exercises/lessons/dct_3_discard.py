"""Lesson 03: two ways to discard detail, keeping the largest weights and rounding them all."""

from collections.abc import Callable

import numpy as np

from course_utils.exercises.exercise import Case, Exercise, Mistake
from course_utils.kernels import dct, jpeg
from course_utils.kernels.arguments import Array

LESSON = 3


def _count(weights: Array, keep: float) -> int:
    return round(keep * weights.size)


def _top(weights: Array, count: int, score: Callable[[Array], Array] = np.abs) -> Array:
    """`weights` with all but the `count` of highest score set to zero."""
    places = np.argsort(np.argsort(-score(weights), axis=None)).reshape(weights.shape)
    return np.where(places < count, weights, 0)


def _by_row(weights: Array, keep: float) -> Array:
    return np.apply_along_axis(dct.keep_largest, -1, weights, keep)


def _distinct(*shape: int) -> Array:
    """Weights of both signs, no two of one size."""
    rng, size = np.random.default_rng(sum(shape)), int(np.prod(shape))
    return ((rng.permutation(size) + 0.25) * rng.choice([-0.5, 0.5], size)).reshape(shape)


def _is_wrong_count(got: Array, weights: Array, keep: float) -> bool:
    return np.allclose(got, _top(weights, int(np.count_nonzero(got))))


KEEP_LARGEST = Exercise(
    "keep_largest",
    solution=lambda weights, keep: dct.keep_largest(weights, keep),
    cases=[
        Case(np.array([3.0, -9, 0.5, 4, -1, 7, -0.2, -5]), 0.25),
        Case(np.array([[0.5, -2, 1, 0.1], [-30, 8, -12, 5], [3, -0.3, 20, -4]]), 0.25),
        Case(_distinct(5, 4), 0.75),
        Case(_distinct(3, 2, 8), 0.125),
        Case(_distinct(3, 4), 0.3, hard="30% of 12 weights is 3.6, which rounds to 4."),
        Case(_distinct(3, 4), 0.2, hard="20% of 12 weights is 2.4, which rounds to 2."),
        Case(_distinct(2, 3), 1.0, hard="Here every weight is kept."),
        Case(_distinct(2, 3), 0.0, hard="Here no weight is kept."),
    ],
    mistakes=[
        Mistake(
            "signed values",
            "You compared signed values, so large negative weights are dropped. Dropping a weight "
            "costs its square, and −9 matters as much as 9. Use `np.abs` both to find the largest "
            "and to compare with any cut-off.",
            (
                lambda w, keep: _top(w, _count(w, keep), np.positive),
                lambda w, keep: dct.keep_largest(w, keep).clip(min=0),
                lambda w, keep: w * (abs(w) >= np.sort(w, axis=None)[-_count(w, keep)]),
                lambda w, keep: w * (abs(w) >= np.quantile(w, 1 - keep)),
            ),
        ),
        Mistake(
            "keep and drop swapped",
            "You zeroed the share `keep` and kept the rest. It is the share that stays: with "
            "`keep=0.25`, three weights in four become zero.",
            lambda w, keep: dct.keep_largest(w, 1 - keep),
        ),
        Mistake(
            "smallest kept",
            "You kept the small weights and zeroed the large ones. `np.sort` and `np.argsort` put "
            "the smallest first; check that, and which way your comparison points.",
            (
                lambda w, keep: w - dct.keep_largest(w, keep),
                lambda w, keep: w - dct.keep_largest(w, 1 - keep),
            ),
        ),
        Mistake(
            "signs lost",
            "You chose the right weights but returned their sizes. Without its sign a patch is "
            "added with light and dark swapped. Use `np.abs` only to choose, "
            "and copy from `weights`.",
            lambda w, keep: abs(dct.keep_largest(w, keep)),
        ),
        Mistake(
            "share as a cut-off",
            "You compared the weights with `keep`, or with that share of the largest. `keep` says "
            "how many stay, so the cut-off has to be found by sorting.",
            (
                lambda w, keep: w * (abs(w) >= keep),
                lambda w, keep: w * (abs(w) > keep),
                lambda w, keep: w * (abs(w) >= keep * abs(w).max()),
                lambda w, keep: w * (abs(w) >= (1 - keep) * abs(w).max()),
            ),
        ),
        Mistake(
            "row by row",
            "You treated each row on its own, and the whole array shares one budget. `np.sort` "
            "and `np.argsort` work along the last axis unless you pass `axis=None`.",
            _by_row,
        ),
        Mistake(
            "places as ranks",
            "`np.argsort` lists places, and you read it as the rank of each weight. The weights "
            "that stay are at the places `order[:how_many]`, and not where `order < how_many`.",
            (
                lambda w, keep: (
                    w * (np.argsort(-abs(w), axis=None) < _count(w, keep)).reshape(w.shape)
                ),
                lambda w, keep: (
                    w * (np.argsort(abs(w), axis=None) >= w.size - _count(w, keep)).reshape(w.shape)
                ),
            ),
        ),
        Mistake(
            "first kept",
            "You kept the first weights, whatever their size. Large ones can be anywhere.",
            lambda w, keep: w * (np.arange(w.size) < _count(w, keep)).reshape(w.shape),
        ),
        Mistake(
            "places lost",
            "You found the right weights, but each must stay in its place, with zeros between: "
            "the place says which patch it belongs to. Return an array shaped like `weights`.",
            (
                lambda w, keep: w[dct.keep_largest(w, keep) != 0],
                lambda w, keep: dct.keep_largest(w, keep).ravel(),
                lambda w, keep: w.flat[np.argsort(-abs(w), axis=None)[: _count(w, keep)]],
                lambda w, keep: w.flat[np.argsort(abs(w), axis=None)[-_count(w, keep) :]],
            ),
        ),
        Mistake(
            "mask",
            "You returned which weights to keep. Multiply by `weights` to get their values.",
            lambda w, keep: dct.keep_largest(w, keep) != 0,
        ),
        Mistake(
            "minus zero",
            "When the count is 0 you keep everything. `-0` is `0`, so `[-count:]` is the whole "
            "array and `[-count]` is its first entry. Sort largest first and take `[:count]`.",
            lambda w, keep: _top(w, _count(w, keep) or w.size),
        ),
        Mistake(
            "wrong count",
            "You keep the largest weights, but not the right number of them. It should be "
            "`round(keep * weights.size)`: `int` rounds down, `len` counts only rows, and a "
            "percentile, or `>` in place of `>=`, can be one out.",
            symptom=_is_wrong_count,
        ),
        Mistake(
            "index out of range",
            "An index is out of range. Places from a flattened array fit only a flattened array "
            "(`.ravel()` or `.flat`), and the count may be anything from 0 to `weights.size`.",
            error="out of bounds",
        ),
        Mistake(
            "count not whole",
            "The count must be a Python integer before it can index: use the built-in `round`.",
            error="integer",
        ),
    ],
    hints=[
        "Work out how many weights stay, find where the largest sizes are, and zero the others.",
        "`np.argsort(-np.abs(weights), axis=None)` lists places in the flattened array, from the "
        "largest weight to the smallest.",
        "Make a flat array of `False`, set it to `True` at `order[:how_many]`, give it the shape "
        "of `weights`, and multiply the two.",
    ],
)


def _weights_and_steps(quality: int) -> Case:
    weights = np.random.default_rng(quality).normal(0, 60, (8, 8))
    weights[0, 0] = -911.3
    return Case(weights, jpeg.quantization_table(quality).astype(float))


QUANTIZE = Exercise(
    "quantize",
    solution=lambda weights, table: np.rint(weights / table).astype(int),
    cases=[
        Case(np.array([[-75.0, 31, 4], [20, -7, -13.4]]), np.array([[16.0, 11, 10], [12, 20, 3]])),
        _weights_and_steps(50),
        _weights_and_steps(90),
    ],
    mistakes=[
        Mistake(
            "rounded one way",
            "You rounded always down, or always up (`//` rounds down). The error can then be a "
            "whole step, and tiny weights become ±1 where they should become 0. Round to the "
            "nearest.",
            (lambda w, steps: w // steps, lambda w, steps: np.ceil(w / steps)),
        ),
        Mistake(
            "cut towards zero",
            "`int` and `.astype(int)` cut the fraction off, so −2.8 becomes −2. Round the "
            "quotient first, with `np.round`.",
            (
                lambda w, steps: np.trunc(w / steps),
                lambda w, steps: np.trunc(w / steps + 0.5),
            ),
        ),
        Mistake(
            "not rounded",
            "Your levels are not whole numbers, so nothing has been discarded and nothing saved. "
            "Round after you divide.",
            (lambda w, steps: w / steps, lambda w, steps: np.round(w) / steps),
        ),
        Mistake(
            "multiplied back",
            "You multiplied by the steps again, which is the decoder's job. The file stores the "
            "small whole numbers: return those.",
            lambda w, steps: np.round(w / steps) * steps,
        ),
        Mistake(
            "not divided",
            "A level counts how many steps fit into the weight, so divide the weight by its step.",
            (
                lambda w, steps: np.round(w * steps),
                lambda w, steps: np.round(steps / w),
                lambda w, steps: np.round(w),
            ),
        ),
        Mistake(
            "signs lost",
            "Your levels have lost their signs or wrapped around. They can be negative and "
            "larger than 255, so use plain `int`, not an 8-bit type or `np.abs`.",
            (
                lambda w, steps: np.abs(np.round(w / steps)),
                lambda w, steps: np.round(w / steps).astype(int).astype(np.uint8),
                lambda w, steps: np.round(w / steps).astype(int).astype(np.int8),
            ),
        ),
        Mistake(
            "built-in round",
            "Python's own `round` takes one number. For an array, use `np.round`.",
            error="__round__",
        ),
    ],
    hints=[
        "How many steps of 16 come nearest to −75? Do the same for every entry.",
        "`weights / table` divides entry by entry.",
        "Apply `np.round` to that quotient.",
    ],
)

EXERCISES = [KEEP_LARGEST, QUANTIZE]

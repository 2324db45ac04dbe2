"""Lesson 06: one update, and the schedule for many."""

from collections.abc import Callable

import numpy as np

from course_utils.exercises.exercise import Case, Exercise, Mistake
from course_utils.kernels import map_steps, som

LESSON = 6


def _random_case(rows: int, columns: int, N: int, alpha: float, sigma: float) -> Case:
    """The sample lies near the last node of the first row, which a swap would not find."""
    weights = np.random.default_rng(rows).random((rows, columns, N)).round(2)
    return Case(weights, weights[0, -1] + np.linspace(0.03, 0.06, N).round(2), alpha, sigma)


def _moving(rule: Callable[..., np.ndarray]) -> Callable[..., np.ndarray]:
    """An update with the right Ω, as `(rows, columns, 1)`, and `rule(weights, x, alpha, Ω)`."""

    def update(W: np.ndarray, x: np.ndarray, alpha: float, sigma: float) -> np.ndarray:
        omega = som.neighborhood(W.shape[:2], som.best_matching_unit(W, x), sigma)
        return rule(W, x, alpha, omega[..., None])

    return update


def _with_omega(omega: Callable[..., np.ndarray]) -> Callable[..., np.ndarray]:
    """The right rule with another Ω, `omega(weights, x, winner, sigma)`."""
    return lambda W, x, alpha, sigma: som.update(
        W, x, alpha * omega(W, x, som.best_matching_unit(W, x), sigma)
    )


def _bell(offsets: np.ndarray, sigma: float) -> np.ndarray:
    return som.gaussian(np.linalg.norm(offsets, axis=2), sigma)


_MAP_UPDATE = Exercise(
    "map_update",
    solution=map_steps.map_update,
    cases=[
        Case(np.array([[[0.0], [4.0], [1.0]]]), np.array([8.0]), 0.25, 1.5),
        _random_case(2, 3, 2, alpha=0.4, sigma=0.8),
        _random_case(3, 3, 3, alpha=0.3, sigma=1.6),
        _random_case(4, 2, 3, alpha=0.9, sigma=2.5),
        _random_case(5, 6, 4, alpha=0.1, sigma=0.7),
    ],
    mistakes=[
        Mistake(
            "only the winner",
            "You moved only the winner. That finds clusters, but nothing makes neighbours alike, "
            "so the map never gets into order. Every node moves, by its share Ω.",
            _moving(lambda W, x, a, omega: W + a * (omega == 1) * (x - W)),
        ),
        Mistake(
            "neighbourhood in colour space",
            "You measured Ω between weights, so the nodes that move are those already of a like "
            "colour, wherever they sit. Ω depends only on steps across the lattice from the "
            "winner's row and column.",
            (
                _with_omega(lambda W, x, winner, s: _bell(W - x, s)),
                _with_omega(lambda W, x, winner, s: _bell(W - W[winner], s)),
            ),
        ),
        Mistake(
            "rows and columns swapped",
            "Your neighbourhood is centred on the winner's column and row, in that order. The "
            "row comes first.",
            _with_omega(lambda W, x, winner, s: som.neighborhood(W.shape[:2], winner[::-1], s)),
        ),
        Mistake(
            "width",
            "The right nodes move, but Ω has the wrong width. It is `exp(-d² / (2σ²))`, and "
            "`neighborhood` takes σ itself and squares it.",
            (
                _moving(lambda W, x, a, omega: W + a * omega**2 * (x - W)),
                lambda W, x, a, s: map_steps.map_update(W, x, a, s**0.5),
                lambda W, x, a, s: map_steps.map_update(W, x, a, s**2),
            ),
        ),
        Mistake(
            "pushed away",
            "Your nodes move away from the sample. The arrow from a node to the sample is "
            "`x - weights`, and a share of it is added.",
            _moving(lambda W, x, a, omega: W - a * omega * (x - W)),
        ),
        Mistake(
            "no learning rate",
            "You left out `alpha`, so the winner jumps right onto the sample and forgets all "
            "the earlier ones.",
            _moving(lambda W, x, a, omega: W + omega * (x - W)),
        ),
        Mistake(
            "no neighbourhood",
            "Every node moves by the same share, so they would all end up one colour. Scale "
            "each node's move by its Ω.",
            lambda W, x, a, s: W + a * (x - W),
        ),
        Mistake(
            "the winner's arrow",
            "You moved every node along the winner's arrow to the sample, or towards the winner. "
            "Each node has its own arrow to the sample: `x - weights`.",
            (
                _moving(lambda W, x, a, o: W + a * o * (x - W[som.best_matching_unit(W, x)])),
                _moving(lambda W, x, a, o: W + a * o * (W[som.best_matching_unit(W, x)] - W)),
            ),
        ),
        Mistake(
            "sample added",
            "You added a share of `x` itself, so the weights would grow without end. Add a share "
            "of the gap, `x - weights`, which vanishes once a node arrives.",
            _moving(lambda W, x, a, omega: W + a * omega * x),
        ),
        Mistake(
            "only the change",
            "That is how far each node moves. Add it to the weights, and return those.",
            _moving(lambda W, x, a, omega: a * omega * (x - W)),
        ),
        Mistake(
            "axes not lined up",
            "NumPy lines shapes up from the right, so an Ω of `(rows, columns)` meets the columns "
            "and features of the weights. Give it a last axis of length 1: `omega[:, :, None]`.",
            _moving(lambda W, x, a, omega: W + a * omega[..., 0] * (x - W)),
            error="could not be broadcast",
        ),
        Mistake(
            "shape of the weights",
            "Something with three parts was unpacked into two. `weights.shape` is "
            "`(rows, columns, N)`, and the lattice's shape is `weights.shape[:2]`.",
            error="too many values to unpack",
        ),
        Mistake(
            "brackets",
            "The old weights cancel, and only a share of `x` is left. Put brackets round `x - "
            "weights`.",
            _moving(lambda W, x, a, omega: a * omega * x),
        ),
        Mistake(
            "distance for arrow",
            "You added the size of the gap, so weights can only grow. The pull needs its "
            "direction too: use `x - weights` as it is.",
            (
                _moving(lambda W, x, a, o: W + a * o * np.abs(x - W)),
                _moving(lambda W, x, a, o: W + a * o * np.linalg.norm(x - W, axis=2)[..., None]),
            ),
        ),
    ],
    hints=[
        "Three steps: find the winner, build Ω round it, and move every node. The lattice's "
        "shape is `weights.shape[:2]`.",
        "`x - weights` is every node's arrow to the sample, `(rows, columns, N)`. Ω is "
        "`(rows, columns)`, so it needs one more axis before it can scale them.",
        "Add `alpha * omega[:, :, None]` times those arrows to `weights`, with `+` and not `+=`.",
    ],
)

_DECAY = Exercise(
    "decay",
    solution=lambda start, end, fraction: float(som.decay(start, end, fraction)),
    cases=[
        Case(8.0, 2.0, 0.5),
        Case(25.0, 2.0, 0.2),
        Case(0.1, 0.01, 0.75),
        Case(5.0, 0.5, 0.0),
        Case(5.0, 0.5, 1.0),
        Case(3.0, 3.0, 0.4, hard="With equal ends, the value stays the same."),
    ],
    mistakes=[
        Mistake(
            "no decay",
            "Your value does not change with `fraction`. A σ that stays wide leaves the map a "
            "blur, and one that is always narrow leaves islands.",
            (lambda start, end, t: start, lambda start, end, t: end),
        ),
        Mistake(
            "straight line",
            "You subtract equal amounts in equal times, which is a straight line. Exponential "
            "decay multiplies by equal factors: half way from 8 to 2 it is at 4, not 5.",
            (
                lambda start, end, t: start + t * (end - start),
                lambda start, end, t: start * (1 - t),
            ),
        ),
        Mistake(
            "backwards",
            "Your schedule runs from `end` to `start`. At `fraction` 0 it should give `start`.",
            lambda start, end, t: som.decay(end, start, t),
        ),
        Mistake(
            "grows",
            "Your value grows. The factor over the whole of training is `end / start`, which is "
            "less than 1: look at which way up your ratio is, or at the exponent's sign.",
            lambda start, end, t: start * (start / end) ** t,
        ),
        Mistake(
            "misses the end",
            "That is an exponential from `start`, but it does not arrive at `end`. At `fraction` "
            "1 it must have been multiplied by exactly `end / start`.",
            (
                lambda start, end, t: start * np.exp(-t),
                lambda start, end, t: start * np.exp(-t * (start - end)),
                lambda start, end, t: start / (start - end) ** t,
                lambda start, end, t: start * end**t,
                lambda start, end, t: start * np.exp(-t * end / start),
                lambda start, end, t: start * np.exp(-t * start / end),
                lambda start, end, t: start * np.exp(-t / end),
                lambda start, end, t: start * np.exp(-t * end),
                lambda start, end, t: end + (start - end) * np.exp(-t),
            ),
        ),
        Mistake(
            "start left out",
            "Your schedule begins at 1. Raise only the ratio to the power, and then multiply by "
            "`start`.",
            (lambda start, end, t: (end / start) ** t, lambda start, end, t: end**t),
        ),
        Mistake(
            "not a power",
            "`fraction` belongs in the exponent of the whole ratio. A power is `**`, and it "
            "binds more tightly than `/`, so the ratio needs brackets.",
            (lambda start, end, t: end * t, lambda start, end, t: start * end / start**t),
            error="for ^",
        ),
        Mistake(
            "other base",
            "Your k comes from a logarithm to base 10 or 2. The one that undoes `exp` is `np.log`.",
            (
                lambda start, end, t: start * np.exp(t * np.log10(end / start)),
                lambda start, end, t: start * np.exp(t * np.log2(end / start)),
            ),
        ),
    ],
    hints=[
        "By what factor does the value shrink over the whole of training?",
        "The factor is `end / start`. Half way through, its square root has been applied.",
        "Raise that factor to the power `fraction`, and multiply `start` by the result.",
    ],
)

EXERCISES = [_MAP_UPDATE, _DECAY]

"""Lesson 01: which points two vectors can reach, and with what weights."""

from collections.abc import Callable
from typing import Any

import numpy as np

from course_utils.explorer import Explorer, Panel, Point, StandIn, slider
from course_utils.explorer.style import BASIS, DATA, DECODED, ERROR, INK, WEIGHTS
from course_utils.figures.catalog import live
from course_utils.figures.common_numbers import written
from course_utils.figures.spanning_drawing import (
    Pair,
    draw_collapse,
    draw_combination,
    draw_spanning_set,
    line_through,
    mesh,
    square_grid,
    turned,
    two_spaces,
    vector_handles,
)
from course_utils.kernels import bases

_SPANS = (
    "Both vectors are zero, so every combination is the origin",
    "The vectors lie on one line, and so does every combination",
    "With larger weights they would reach any point of the plane",
)


@live
def random_combinations(decode: Callable[..., Any] | None = None) -> Explorer:
    """Random weights, and the points that they make from two vectors that can be dragged."""
    yours = StandIn(decode, bases.decode)
    W = np.random.default_rng(0).uniform(-1.5, 1.5, (400, 2))
    sheet, space, weights = two_spaces(5, 2)

    def draw(count: int, c1: Pair, c2: Pair) -> str:
        C = np.column_stack([c1, c2])
        rank = draw_collapse(space, C)
        weights.dots(W[:count], WEIGHTS, 4, "D", mew=0, name="weights")
        made = yours(C, W)[:count]
        space.dots(made, DECODED, 4, "s", mew=0, alpha=0.55, zorder=3, name="combinations")
        draw_spanning_set(space, C)
        vectors = f"c₁ = {written(c1)} and c₂ = {written(c2)}"
        return f"{count} random combinations of {vectors}.\n{_SPANS[rank]}."

    return Explorer(
        sheet,
        draw,
        controls={"count": slider("combinations", 300, 5, len(W), 5), **vector_handles(space)},
        presets={
            "Perpendicular": {"c2": (-1, 2)},
            "Nearly parallel": {"c2": (-2, -0.6)},
            "Parallel": {"c2": (-2, -1)},
            "c₂ = 0": {"c2": (0, 0)},
        },
        play=20,
        yours=yours,
        alt="Random weights fill a square, and their combinations of two vectors fill a "
        "parallelogram. When the vectors line up, the parallelogram collapses onto a line.",
    )


@live
def hit_the_target() -> Explorer:
    """Steer two weights to reach a target, and drag the vectors until no weights can."""
    sheet, space, weights = two_spaces(4, 6)
    space.grid(False)
    whole_weights = square_grid(8)

    def draw(w1: float, w2: float, c1: Pair, c2: Pair, target: Pair) -> str:
        C, w = np.column_stack([c1, c2]), np.array([w1, w2])
        if draw_collapse(space, C) == 2:
            corners = bases.decode(C, whole_weights.reshape(-1, 2)).reshape(whole_weights.shape)
            space.line(mesh(corners), BASIS, 0.7, alpha=0.4)
        space.dots(target, DATA, 15, "*", name="target")
        space.label(target, "target", DATA, offset=(0, 28))
        draw_spanning_set(space, C)
        total = draw_combination(space, C, w)
        space.line(np.array([total, target]), ERROR, 1.5, linestyle=":", name="miss")
        answer = _draw_answer(weights, C, target)
        weights.dots(w, WEIGHTS, 8, "D", name="w")
        weights.label(w, "your w", WEIGHTS, offset=(0, -20))
        miss = np.sqrt(bases.cost(C, target, w))
        verdict = "a hit" if miss < 0.05 else f"{miss:.2f} from the target"
        return f"Your weights give Cw = {written(total)}: {verdict}.\n{answer}"

    return Explorer(
        sheet,
        draw,
        controls={
            "w1": slider("w₁", -1.0, -5.0, 5.0, 0.1),
            "w2": slider("w₂", -0.7, -5.0, 5.0, 0.1),
            **vector_handles(space),
            "target": Point(space, "the target", (-3, 0)),
        },
        presets={
            "Closer": {"c2": (1, 1)},
            "Nearly parallel": {"c2": (1, 0.6)},
            "Parallel": {"c2": (1, 0.5)},
            "Parallel, target in line": {"c2": (1, 0.5), "target": (-3, -1.5)},
        },
        alt="Scaled copies of two vectors, laid tip to tail, are steered to a target. As the "
        "vectors line up the weights needed leave the chart, and once parallel none will do.",
    )


def _draw_answer(weights: Panel, C: np.ndarray, target: Pair) -> str:
    """Mark all the weights that hit the target, and say how many there are."""
    best, rank = bases.encode(C, target), bases.rank(C)
    gap = np.sqrt(bases.cost(C, target, best))
    if gap > 1e-6:
        weights.notice("no weights hit the target")
        return f"The target is {gap:.2f} away from the span, so no weights can reach it."
    if rank == 0:
        weights.notice("all weights hit the target")
        return "Both vectors are zero, and so is the target: any weights will do."
    if rank == 1:
        changes_nothing = turned(bases.gram_schmidt(C.T)[:, 0], 90)
        weights.line(line_through(best, changes_nothing), INK, name="answers")
        weights.notice("all weights on this line hit")
        return "The target is in the span, and infinitely many pairs of weights reach it."
    overshoot = np.max(np.abs(best) / weights.viewLim.p1)
    if overshoot > 1:
        weights.vector(best / overshoot, INK, width=1.5, name="way to the answer")
        weights.label(best / overshoot, f"on to {written(best)}", INK, offset=(95, 0))
    else:
        weights.dots(best, INK, 15, "*", name="answer")
        weights.label(best, "the answer", INK, offset=(0, 20))
    return f"Exactly one pair of weights reaches it, and ‖w‖ is then {np.hypot(*best):.1f}."

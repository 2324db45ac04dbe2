"""Lesson 01: a cloud of points, drawn, centred and encoded."""

from collections.abc import Callable
from typing import Any

import numpy as np

from course_utils import datasets
from course_utils.explorer import Explorer, Grip, Sheet, StandIn, slider
from course_utils.explorer.style import DATA, ERROR, GUIDE, INK, WEIGHTS
from course_utils.figures.catalog import live, still
from course_utils.figures.common_numbers import written
from course_utils.figures.spanning_drawing import (
    SKEW,
    Pair,
    draw_collapse,
    draw_spanning_set,
    two_spaces,
    vector_handles,
)
from course_utils.kernels import bases


@still
def dots_and_arrows() -> Explorer:
    """The same six points as dots, as arrows from the origin, and as both."""
    X = np.array([(3, 1), (2, 3), (-1, 2), (-3, -1), (-1, -3), (2, -2)])
    sheet = Sheet(height=370)
    dots, arrows, both = sheet.panels(3)
    for panel, title in ((dots, "dots"), (arrows, "arrows"), (both, "both")):
        panel.plane(title, "x₁", "x₂", (-4, 4))
    for panel in (dots, both):
        panel.dots(X, size=9, name=f"dots of {panel.get_title()}")
    for panel in (arrows, both):
        for x in X:
            panel.vector(x, DATA, width=1.8, name=f"arrow of {panel.get_title()}")
    dots.label(X[0], written(X[0]), DATA, offset=(0, 18))
    return Explorer(
        sheet,
        lambda: f"The same {len(X)} points three times. Each arrow ends where its dot is.",
        alt="Six points in the plane, drawn as dots, as arrows from the origin, and as both. "
        "Each arrow ends at its dot.",
    )


@live
def subtract_the_mean(center: Callable[..., Any] | None = None) -> Explorer:
    """A cloud slides to the origin as its mean is subtracted, and keeps its shape."""
    yours = StandIn(center, bases.center)
    X = _slanted_cloud() + np.array([8, 2.5])
    centred, _ = yours(X)
    sheet = Sheet()
    (space,) = sheet.panels(1)
    space.plane("", "x₁", "x₂", (-8.5, 16.5), (-3.5, 6.5))
    space.dots(X, GUIDE, 6, hollow=True, mew=1)
    space.label(X.mean(axis=0), "as measured", GUIDE, offset=(130, -20))

    def draw(share: float) -> str:
        moved = X + share * (centred - X)
        mean = moved.mean(axis=0)
        space.dots(moved, name="cloud")
        space.vector(mean, INK, start=X.mean(axis=0), width=1.5)
        space.dots(mean, INK, 14, "P", name="mean")
        space.label(mean, "mean", offset=(-60, 25))
        return (
            f"The mean is at {written(mean)}. "
            f"The standard deviations of x₁ and x₂ are {written(moved.std(axis=0))}."
        )

    return Explorer(
        sheet,
        draw,
        controls={"share": slider("share of the mean subtracted", 1.0, 0.0, 1.0, 0.02, ".0%")},
        play=25,
        yours=yours,
        alt="A slanted cloud of fifty points slides until its mean is at the origin. "
        "Its size, shape and tilt do not change.",
    )


@live
def encode_a_cloud() -> Explorer:
    """Fifty centred points beside their encodings, over two vectors that can be dragged."""
    X, _ = bases.center(_slanted_cloud())
    X = X[X[:, 0].argsort()]
    sheet, space, weights = two_spaces(3.5, 3.5)
    space.dots(X, size=6, name="points")
    walk = slider("point", 48, 1, len(X))

    def draw(p: int, c1: Pair, c2: Pair) -> str:
        C = np.column_stack([c1, c2])
        W = bases.encode(C, X)
        x, w = X[p - 1], W[p - 1]
        rank = draw_collapse(space, C)
        draw_spanning_set(space, C)
        weights.dots(W, WEIGHTS, 5.5, "D", name="encodings")
        if outside := np.sum(np.any(np.abs(W) > weights.viewLim.p1, axis=1)):
            weights.notice(f"{outside} of {len(W)} off the chart")
        space.dots(x, DATA, 12, mec=INK, mew=1.5, name="x")
        space.label(x, "x", DATA, offset=(20, -18))
        weights.dots(w, WEIGHTS, 10, "D", mec=INK, mew=1.5, name="w")
        weights.label(w, "w", WEIGHTS, offset=(20, -18))
        back = bases.decode(C, w)
        space.line([x, back], ERROR, name="lost")
        story = f"Point {p} is x = {written(x)}, and its encoding is w = {written(w)}."
        if rank < 2:
            return f"{story}\nThat decodes to {written(back)}: what lies off the span is lost."
        return f"{story} Decoding gives x back."

    return Explorer(
        sheet,
        draw,
        controls={"p": walk, **vector_handles(space)},
        gestures=[Grip(space, walk, lambda p: X[p - 1])],
        presets={
            "Standard basis": {"c1": (1, 0), "c2": (0, 1)},
            "Short vectors": {"c1": (0.8, 0.4), "c2": (0.4, 0.8)},
            "Nearly parallel": {"c2": (2, 1.4)},
            "Parallel": {"c2": (-2, -1)},
        },
        play=5,
        alt="Fifty centred points form a long slanted cloud. Beside them, their encodings over "
        "(2, 1) and (1, 2) form a small round one: the same data in a new feature space.",
    )


def _slanted_cloud() -> np.ndarray:
    round_cloud, _ = datasets.clouds([(0, 0)], count=50, spread=0.65)
    return bases.decode(SKEW, round_cloud)

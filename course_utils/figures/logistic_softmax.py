"""Lesson 05: three classes, their scores and their probabilities."""

from collections.abc import Callable

import numpy as np

from course_utils import datasets
from course_utils.explorer import Explorer, Panel, Point, Sheet, StandIn, choice, slider, stops
from course_utils.explorer.gestures import Pair
from course_utils.explorer.style import GUIDE, INK, class_style
from course_utils.figures.catalog import live
from course_utils.figures.common_marks import class_dots, tint
from course_utils.figures.logistic_marks import PENALTIES, shade_regions
from course_utils.kernels import logistic
from course_utils.kernels.arguments import Array

_CENTERS = ((-2.0, -1.0), (2.0, -1.2), (0.2, 2.2))
_NAMES = ("● 0", "■ 1", "▲ 2")
_COLORS = [class_style(k)["color"] for k in range(3)]
_REACH = (-5, 5)


@live
def probe_scores(softmax: Callable[..., Array] | None = None) -> Explorer:
    """A probe to drag among three classes, with its scores and its probabilities."""
    normalize = StandIn(softmax, logistic.softmax)
    X, y = datasets.clouds(_CENTERS, count=30, spread=0.9)
    model = logistic.SoftmaxClassifier(l2=0.1).fit(X, y)
    sheet = Sheet()
    plane, middle, right = sheet.panels([1.75, 1, 1])
    plane.plane("drag the probe", "x₁", "x₂", _REACH)
    shade_regions(plane, model.weights_, model.bias_)
    class_dots(plane, X, y, range(3))
    middle.chart("scores", "class", "", (-0.6, 2.6), (-10, 10)).axhline(0, color=GUIDE, lw=1)
    right.chart("probabilities", "class", "", (-0.6, 2.6), (0, 1.12))
    for panel in (middle, right):
        panel.set_xticks(range(3), _NAMES)
        panel.grid(False, axis="x")

    def draw(probe: Pair, shift: float, squash: str) -> str:
        # The probe is one row among many, so that a softmax along the wrong axis shows.
        S = model.scores(np.vstack([probe, X])) + shift
        Y = normalize(S) if squash == "softmax" else logistic.sigmoid(S)
        plane.dots(probe, INK, 11, "X", name="probe", zorder=6)
        _draw_bars(middle, S[0], 1, "scores")
        _draw_bars(right, Y[0], 2, "probabilities")
        total = Y[0].sum()
        verdict = "They are" if abs(total - 1) < 1e-3 and Y[0].min() >= 0 else "They are not"
        return (
            f"Class {S[0].argmax()} has the largest score. The three outputs add up to "
            f"{total:.2f}. {verdict} a distribution."
        )

    return Explorer(
        sheet,
        draw,
        controls={
            "probe": Point(plane, "the probe", (1.2, 0.2), anywhere=True),
            "shift": slider("add to every score", 0.0, -4.0, 4.0, 0.25),
            "squash": choice("", ["softmax", "three sigmoids"]),
        },
        yours=normalize,
        alt="Three clouds and their decision regions, with a probe. Bars show the probe's three "
        "scores and three probabilities; raising all scores alike leaves softmax unchanged.",
    )


def _draw_bars(panel: Panel, heights: Array, decimals: int, name: str) -> None:
    panel.bars(range(3), heights, _COLORS, name=name)
    for k, height in enumerate(heights):
        text = f"{round(height, decimals) + 0.0:.{decimals}f}" if abs(height) < 100 else "huge"
        panel.label((k, height), text, offset=(0, 13 if height >= 0 else -13), size=12)


@live
def moving_clouds() -> Explorer:
    """Three clouds to drag. The classifier is fitted afresh at every move."""
    steps = np.linspace(*_REACH, 60)
    grid = np.stack(np.meshgrid(steps, steps[::-1]), axis=-1).reshape(-1, 2)
    paints = np.array([tint(color, 0.75) for color in _COLORS])
    sheet = Sheet()
    left, right = sheet.panels(2)
    left.plane("which class wins", "x₁", "x₂", _REACH)
    right.plane("the probabilities, as mixed colours", "x₁", "x₂", _REACH)

    def draw(l2: float, center0: Pair, center1: Pair, center2: Pair) -> str:
        X, y = datasets.clouds([center0, center1, center2], count=30, spread=0.7)
        model = logistic.SoftmaxClassifier(l2, standardize=False).fit(X, y)
        shade_regions(left, model.weights_, model.bias_)
        class_dots(left, X, y, range(3))
        mixed = model.predict_proba(grid) @ paints
        right.picture(mixed.reshape(len(steps), -1, 3), (0, 1), smooth=True, name="mixture")
        return (
            f"{model.accuracy(X, y):.0%} of the points are right. The winner's probability is "
            f"{model.predict_proba(X).max(axis=1).mean():.2f} on average, "
            f"and ‖W‖ is {np.linalg.norm(model.weights_):.1f}."
        )

    centers = {
        f"center{k}": Point(left, f"cloud {k}", center, low=(-4, -4), high=(4, 4))
        for k, center in enumerate(_CENTERS)
    }
    return Explorer(
        sheet,
        draw,
        controls={"l2": stops("penalty λ", PENALTIES, 0.03), **centers},
        presets={
            "In a row": {"center0": (-3, -1), "center1": (0, 0), "center2": (3, 1)},
            "Two on one spot": {"center1": _CENTERS[0]},
        },
        alt="Three clouds with straight-edged regions, beside a wash of colour that shows the "
        "probabilities. A larger penalty blurs the colours and hardly moves the boundaries.",
    )

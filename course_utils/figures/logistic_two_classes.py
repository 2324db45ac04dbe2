"""Lesson 05: from a straight line to a probability, with two classes."""

from collections.abc import Callable

import ipywidgets as widgets
import numpy as np

from course_utils import datasets
from course_utils.explorer import Explorer, Grip, Panel, Sheet, StandIn, slider
from course_utils.explorer.gestures import Gesture
from course_utils.explorer.style import DECODED, ERROR, GUIDE, WEIGHTS, class_style
from course_utils.figures.catalog import live
from course_utils.figures.common_marks import class_dots
from course_utils.figures.logistic_marks import shade_regions
from course_utils.kernels import bases, logistic
from course_utils.kernels.arguments import Array

_FAILED = [0.5, 1.0, 1.5, 2.0, 2.5, 3.0, 3.5, 4.5]
_PASSED = [4.0, 5.0, 5.5, 6.0, 6.5, 7.0]
_KEEN = np.array([-1, -0.5, 0, 0.5])


@live
def line_or_sigmoid() -> Explorer:
    """Least squares and logistic regression on pass and fail, as four keen students move."""
    hours = np.linspace(0, 26, 261)
    t = np.repeat([0, 1], [len(_FAILED), len(_PASSED) + len(_KEEN)])
    sheet = Sheet()
    left, right = sheet.panels(2)
    for panel, title in ((left, "a line, by least squares"), (right, "a sigmoid")):
        panel.chart(title, "hours of revision", "fail 0, pass 1", (0, 26), (-0.3, 1.6))
        panel.set_yticks([0, 0.5, 1])

    def draw(keen: float) -> str:
        x = np.r_[_FAILED, _PASSED, keen + _KEEN]
        slope, intercept = bases.encode(np.c_[x, np.ones_like(x)], t)
        model = logistic.SoftmaxClassifier(standardize=False).fit(x[:, None], t)
        by_line = (0.5 - intercept) / slope
        by_sigmoid = -np.diff(model.bias_).item() / np.diff(model.weights_).item()
        wrong = [
            _draw_fit(left, x, t, np.c_[hours, slope * hours + intercept], by_line, "line"),
            _draw_fit(
                right,
                x,
                t,
                np.c_[hours, model.predict_proba(hours[:, None])[:, 1]],
                by_sigmoid,
                "sigmoid",
            ),
        ]
        return (
            f"The line crosses ½ at {by_line:.1f} hours and gets {wrong[0]} of {len(x)} wrong "
            f"(ringed).\nThe sigmoid crosses at {by_sigmoid:.1f} hours and gets {wrong[1]} wrong."
        )

    keen = slider("hours of the four keenest", 9.0, 8.0, 25.0, 0.5)
    return Explorer(
        sheet,
        draw,
        controls={"keen": keen},
        gestures=[Grip(left, keen, lambda at: (at, 1))],
        alt="Pass and fail against hours of revision. Students who pass easily tilt the "
        "least-squares line and shift its threshold, while the sigmoid's threshold stays put.",
    )


def _draw_fit(panel: Panel, x: Array, t: Array, curve: Array, threshold: float, name: str) -> int:
    """Draw one fit with its threshold, and return how many points are on the wrong side."""
    points, missed = np.c_[x, t], (x > threshold) != t
    panel.line(curve, DECODED, 3, name=name)
    panel.line([(threshold, -0.3), (threshold, 1.6)], GUIDE, 1.5, f"{name} threshold", ls="--")
    panel.label((threshold, 1.5), "fail   pass", offset=(7, 0), halo=False)
    class_dots(panel, points, t, range(2))
    panel.dots(points[missed], ERROR, 12, hollow=True)
    return int(missed.sum())


class _Tip(Gesture):
    """A ring whose two coordinates are two sliders."""

    description = "the tip of w"

    def __init__(self, panel: Panel, *sliders: widgets.ValueWidget) -> None:
        self.panel, self._sliders = panel, sliders

    def spot(self) -> Array:
        return np.array([control.value for control in self._sliders])

    def drag(self, path: Array) -> None:
        for control, value in zip(self._sliders, path[-1], strict=True):
            control.value = round(round(value / control.step) * control.step, 10)

    def nudge(self, right: int, up: int, shift: bool) -> None:
        step = self._sliders[0].step * (5 if shift else 1)
        self.drag(self.spot() + step * np.array([[right, up]]))


@live
def sigmoid_boundary(sigmoid: Callable[..., Array] | None = None) -> Explorer:
    """Two classes, the boundary of one unit, and each point's place on the sigmoid."""
    squash = StandIn(sigmoid, logistic.sigmoid)
    X, t = datasets.clouds([(-0.5, -0.5), (2, 1.2)], count=25, seed=3)
    grid = np.linspace(-10, 10, 161)
    sheet = Sheet()
    plane, curve = sheet.panels([1, 1.35])
    plane.plane("the points", "x₁", "x₂", (-4.5, 4.5))
    curve.chart("the sigmoid", "score s = w·x + b", "probability y", (-10.5, 10.5), (-0.2, 1.2))
    curve.set_yticks([0, 0.5, 1])
    curve.label((6.5, -0.11), "● target t = 0", class_style(0)["color"])
    curve.label((-6.5, 1.11), "■ target t = 1", class_style(1)["color"])

    def draw(w1: float, w2: float, b: float) -> str:
        s = X @ (w1, w2) + b
        y = squash(s)
        shade_regions(plane, np.array([[0, w1], [0, w2]]), np.array([0, b]))
        class_dots(plane, X, t, range(2))
        plane.vector((w1, w2), WEIGHTS, "w", width=3).set_zorder(6)
        shown = s.clip(grid[0], grid[-1])
        curve.segments(np.stack([np.c_[shown, t], np.c_[shown, y]], 1), ERROR, name="errors")
        curve.line(np.c_[grid, squash(grid)], DECODED, 3, name="sigmoid")
        class_dots(curve, np.c_[shown, t], t, range(2))
        cost = logistic.cross_entropy(np.c_[np.zeros_like(s), s], logistic.one_hot(t))
        return (
            f"{np.sum((y > 0.5) == t)} of {len(t)} points are on the right side, and the cost is "
            f"{cost:.3f}.\nEach red line is the gap between a point's probability and its target."
        )

    w1, w2 = slider("w₁", -0.5, -4.0, 4.0, 0.1), slider("w₂", 1.5, -4.0, 4.0, 0.1)
    return Explorer(
        sheet,
        draw,
        controls={"w1": w1, "w2": w2, "b": slider("bias b", 0.0, -6.0, 6.0, 0.1)},
        gestures=[_Tip(plane, w1, w2)],
        presets={"Best fit": {"w1": 2.8, "w2": 1.8, "b": -1.9}},
        yours=squash,
        alt="Two clouds split by a straight boundary at right angles to the arrow w. Beside them "
        "an S-shaped curve turns each point's score into a probability between 0 and 1.",
    )

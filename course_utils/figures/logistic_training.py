"""Lesson 05: gradient descent, going well and going wrong."""

import warnings
from collections.abc import Callable
from functools import lru_cache

import numpy as np

from course_utils import datasets
from course_utils.explorer import Explorer, Grip, Panel, Sheet, StandIn, menu, slider, stops, switch
from course_utils.explorer.style import ERROR, GUIDE, WEIGHTS
from course_utils.figures.catalog import live
from course_utils.figures.common_marks import class_dots
from course_utils.figures.logistic_marks import shade_regions, write_ticks
from course_utils.kernels import descent, logistic
from course_utils.kernels.arguments import Array, require_choice

_CENTERS = [(1, 1), (4, 1.5), (2, 4)]
_STEP_SIZE, _STEPS = 0.3, 200


@live
def training(gradient: Callable[..., tuple[Array, Array]] | None = None) -> Explorer:
    """Gradient descent on three clouds, step by step, beside its cost."""
    yours = StandIn(gradient, logistic.gradient)
    X, y = datasets.clouds(_CENTERS, count=50, spread=0.8)
    history = descent.follow(yours, X, logistic.one_hot(y), _STEP_SIZE, _STEPS)
    last = len(history) - 1
    top = 1.2 * max(1, history.cost.max())
    curve = np.c_[history.step, history.cost]
    sheet = Sheet()
    plane, chart = sheet.panels([1, 1.35])
    plane.plane("decision regions", "x₁", "x₂", (-1.5, 7))
    chart.chart("the cost", "step", "cross-entropy", (-3, _STEPS + 3), (0, top))
    chart.line(curve, GUIDE, 1)

    def draw(step: int) -> str:
        reached = min(step, last)
        W, b = history.weights[reached], history.bias[reached]
        shade_regions(plane, W, b)
        class_dots(plane, X, y, range(3))
        chart.line(curve[: reached + 1], ERROR, 3, name="cost")
        chart.dots(curve[reached], ERROR, 9)
        if history.cost[reached] > history.cost[0]:
            chart.notice("The cost is above where it started.")
        cost = f"the cost is {history.cost[reached]:.3f}"
        if reached == 0:
            return f"Step 0: all weights are zero, every probability is ⅓, and {cost}."
        right = np.sum((X @ W + b).argmax(axis=1) == y)
        given_up = " Training was stopped here." * (reached == last < _STEPS)
        return f"Step {reached}: {cost}, and {right} of {len(y)} points are right.{given_up}"

    step = slider("step", 5, 0, _STEPS)
    return Explorer(
        sheet,
        draw,
        controls={"step": step},
        gestures=[Grip(chart, step, lambda at: curve[min(at, last)])],
        play=25,
        frames=51,
        yours=yours,
        alt="Three clouds whose straight decision boundaries slide into the gaps between them, "
        "beside a cost curve that falls quickly at first and then ever more slowly.",
    )


_TRIANGLE = np.array([(-1.5, -1), (1.5, -1), (0, 1.5)])
_SQUARE = 1.5 * np.array([(-1, -1), (-1, 1), (1, 1), (1, -1)])
_STRETCH = 100
_TRIAL_STEPS = 100
_STEP_SIZES = (1e-4, 3e-4, 1e-3, 3e-3, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100)
_DATA = ("overlapping", "unscaled", "separable", "XOR")
_LONGEST = 12


@live
def descent_trouble(data: str = "overlapping", step_size: float = 1) -> Explorer:
    """A hundred steps on "overlapping", "unscaled", "separable" or "XOR" data."""
    require_choice(data, "data", _DATA)
    sheet = Sheet()
    plane, costs, lengths = sheet.panels([1.5, 1, 1])
    plane.chart("after the last step", "x₁", "x₂", (-5, 5), (-5, 5)).set_yticks([])
    plane.yaxis.labelpad = 42
    costs.chart("the cost", "step", "", (0, _TRIAL_STEPS), (0.002, 300), log="y")
    lengths.chart("the length ‖W‖", "step", "", (0, _TRIAL_STEPS), (0, _LONGEST))

    def draw(data: str, step_size: float, l2: float, standardize: bool) -> str:
        X, y, model = _trial(data, step_size, l2, standardize)
        units = np.array([1, _STRETCH if data == "unscaled" else 1])
        write_ticks(plane, "y", -5 * units[1], 5 * units[1])
        shade_regions(plane, model.weights_ * units[:, None], model.bias_)
        class_dots(plane, X / units, y, model.classes_, size=6)
        history = model.history_
        length = np.linalg.norm(history.weights, axis=(1, 2))
        _draw_curve(costs, history.step, history.cost, ERROR, "cost")
        _draw_curve(lengths, history.step, length, WEIGHTS, "length")
        return f"{_in_words(model)}\n{model.accuracy(X, y):.0%} of the points are right."

    explorer = Explorer(
        sheet,
        draw,
        controls={
            "step_size": stops("step size α", {f"{size:g}": size for size in _STEP_SIZES}, 1),
            "l2": stops("penalty λ", {f"{l2:g}": l2 for l2 in (0, 0.001, 0.01, 0.1)}, 0),
            "data": menu("data", _DATA, data),
            "standardize": switch("standardise"),
        },
        scrub="l2" if data == "separable" else "step_size",
        alt="Decision regions after a hundred steps, the cost, and the length of the weights. "
        "Small steps crawl, large ones make the cost jump about, and no line separates XOR.",
    )
    explorer.move({"step_size": step_size})
    explorer.start = explorer.values
    return explorer


@lru_cache(maxsize=64)
def _trial(
    data: str, step_size: float, l2: float, standardize: bool
) -> tuple[Array, Array, logistic.SoftmaxClassifier]:
    if data == "XOR":
        X, corner = datasets.clouds(_SQUARE, count=30, spread=0.55)
        y = corner % 2
    elif data == "separable":
        X, y = datasets.clouds(1.3 * _TRIANGLE, spread=0.55)
    else:
        X, y = datasets.clouds(_TRIANGLE)
        X = X * [1, _STRETCH if data == "unscaled" else 1]
    model = logistic.SoftmaxClassifier(l2, standardize, "gradient_descent", step_size, _TRIAL_STEPS)
    with warnings.catch_warnings(action="ignore", category=logistic.TrainingWarning):
        return X, y, model.fit(X, y)  # the caption says what the warning would


def _draw_curve(panel: Panel, steps: Array, values: Array, color: str, name: str) -> None:
    low, high = panel.get_ylim()
    panel.line(np.c_[steps, values.clip(low / 10, 10 * high)], color, 1.8, name=name)
    if not low <= values[-1] <= high:
        panel.notice(f"ends at {values[-1]:.3g}", f"{name} notice")


def _in_words(model: logistic.SoftmaxClassifier) -> str:
    history = model.history_
    course = f"The cost went from {history.cost[0]:.3g} to {history.cost[-1]:.3g}"
    if model.outcome_ == "diverged":
        fate = "diverged" if history.cost[-1] > 10 * history.cost[0] else "only made it worse"
        return f"{course}: training {fate}. The step is too large."
    if model.outcome_ == "thrashed":
        return f"{course}, but rose on {history.rises} steps. The step is too large."
    return f"{course}, and never rose."

"""Lesson 01: walking down the least-squares cost of one point."""

import numpy as np

from course_utils.explorer import Explorer, Point, Sheet, choice, slider, stops
from course_utils.explorer.style import ERROR, INK, WEIGHTS
from course_utils.figures.catalog import live
from course_utils.figures.common_numbers import written
from course_utils.figures.spanning_drawing import C1, Pair, turned
from course_utils.kernels import bases

_STEPS = 30
_LOWEST_COST = 1e-6
_METHODS = {
    "coordinate descent": bases.coordinate_descent,
    "gradient descent": bases.gradient_descent,
}
_SKEW_ANGLE = float(np.degrees(np.arccos(0.8)))  # from (2, 1) to (1, 2)
_ANGLES = {f"{angle:.0f}°": angle for angle in (10, 15, 20, 25, 30, _SKEW_ANGLE, *range(45, 91, 5))}


@live
def descend_the_cost() -> Explorer:
    """Coordinate or gradient descent across the contours of the cost of x = c₁ + c₂."""
    best = np.ones(2)
    sheet = Sheet()
    weights, progress = sheet.panels(2)
    weights.plane("contours of the cost", "w₁", "w₂", (-2.4, 3.6), (-1, 4))
    progress.chart("cost at each step", "step", "cost", (0, _STEPS), (_LOWEST_COST, 1e3), log="y")
    progress.set_yticks([1e-6, 1e-4, 1e-2, 1, 100], ["10⁻⁶", "10⁻⁴", "0.01", "1", "100"])
    weights.dots(best, INK, 18, "*", name="best")
    circle = np.array([turned((1, 0), degrees) for degrees in range(0, 361, 4)])
    circles = np.multiply.outer([0.5, 1, 2, 3, 4, 6, 8], circle)

    def draw(step: int, angle: float, method: str, start: Pair) -> str:
        C = np.column_stack([C1, turned(C1, angle)])
        x = bases.decode(C, best)
        path = _METHODS[method](C, x, _STEPS, start)
        costs = bases.cost(C, x, path)
        # A contour is the encoding of a circle about x: those weights all miss x by its radius.
        contours = bases.encode(C, x + circles.reshape(-1, 2)).reshape(circles.shape)
        weights.segments(contours, ERROR, alpha=0.4, name="contours")
        weights.line(path[: step + 1], WEIGHTS, marker="o", ms=3, zorder=6, name="path")
        weights.dots(path[step], WEIGHTS, 8, "D", zorder=7)
        weights.label(start, "start", INK, offset=(-10, -28))
        weights.label(best, "lowest", INK, offset=(-42, -16))
        curve = np.c_[np.arange(len(costs)), np.maximum(costs, _LOWEST_COST)]
        progress.line(curve, ERROR, 1, alpha=0.3)
        progress.line(curve[: step + 1], ERROR, 2.5, clip_on=False, name="costs")
        progress.dots(curve[step], ERROR, 9, clip_on=False)
        cost = f"{costs[step]:.3g}" if costs[step] >= 1e-4 else "below 0.0001"
        close = np.flatnonzero(costs < 0.01)
        when = f"from step {close[0]}" if close.size else f"at none of the {_STEPS} steps"
        return (
            f"Step {step} of {method}: w = {written(path[step])}, and the cost is {cost}.\n"
            f"With c₂ = {written(C[:, 1])} and x = {written(x)}, the cost is under 0.01 {when}."
        )

    return Explorer(
        sheet,
        draw,
        controls={
            "step": slider("step", 8, 0, _STEPS),
            "angle": stops("angle from c₁ to c₂", _ANGLES, _SKEW_ANGLE),
            "method": choice("", list(_METHODS)),
            "start": Point(weights, "the start", (-1.8, 3)),
        },
        play=4,
        alt="Coordinate descent zigzags along a valley of elliptical contours to the lowest cost. "
        "The valley is narrow when the vectors are nearly parallel, and round at a right angle.",
    )

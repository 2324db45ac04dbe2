"""Lesson 02: projecting onto a line in the plane, one point and then a data set."""

from collections.abc import Callable

import numpy as np

from course_utils.explorer import Explorer, Grip, Point, Sheet, StandIn, slider
from course_utils.explorer.space import with_gaps
from course_utils.explorer.style import BASIS, DATA, DECODED, ERROR, GUIDE, INK, WEIGHTS
from course_utils.figures.catalog import live
from course_utils.figures.common_marks import direction, right_angle
from course_utils.figures.common_numbers import number, written
from course_utils.kernels import bases


@live
def closest_on_line() -> Explorer:
    """Slide a point along a line, beside its squared distance from x."""
    c = np.array([2.0, 1.0])
    sheet = Sheet()
    left, right = sheet.panels([1.15, 1])
    left.plane("a point that slides along the span of c", "x₁", "x₂", (-4.4, 5.4), (-3, 4))
    right.chart("its squared error", "weight, w", "‖x − wc‖²", (-2.1, 2.6), (0, 64))
    left.line([-3 * c, 3 * c], BASIS, 1.2)
    weight = slider("weight, w", -0.5, -2.0, 2.5, 0.02)
    weights = np.linspace(-2, 2.5, 60)[:, None]

    def draw(w: float, point: tuple[float, float]) -> str:
        x, decoded = np.array(point), w * c
        r, error = x - decoded, float(bases.cost(c, x, [w]))
        left.vector(c, BASIS)
        left.line([decoded, x], ERROR, 2.5, name="residual")
        left.dots(x, DATA, 11)
        left.dots(decoded, DECODED, 11, "s", name="decoded")
        left.label(x, "x", DATA, (0, 26))
        left.label(decoded, "wc", DECODED, (10, -26))
        left.label(0.7 * c, "c", BASIS, (8, -18))
        right.line(np.c_[weights, bases.cost(c, x, weights)], ERROR, name="parabola")
        right.dots((w, error), WEIGHTS, 11, name="error")
        said = f"At w = {number(w)} the squared error is {number(error)}"
        if error < 1e-9:
            return f"{said}: x lies on the line, so nothing is lost."
        said += f", and c·r = {number(c @ r)}."
        if abs(c @ r) < 1e-9:
            left.line(right_angle(decoded, r, c, 0.4), INK, 1.2, name="right angle")
            return f"{said}\nThe residual is perpendicular to c, and no w does better."
        angle = np.degrees(np.arccos(np.clip(c @ r / np.sqrt(error * c @ c), -1, 1)))
        way = "larger" if c @ r > 0 else "smaller"
        return f"{said}\nThe residual is at {angle:.0f}° to c, so a {way} w gets closer."

    return Explorer(
        sheet,
        draw,
        controls={"w": weight, "point": Point(left, "x", (2, 3), low=(-3, -2), high=(4, 3.5))},
        gestures=[Grip(left, weight, lambda w: w * c)],
        presets={"closest": {"w": 1.4}, "x on the line": {"point": (3, 1.5), "w": 1.5}},
        play=30,
        alt="A point slides along a line, joined to a fixed point x by a red residual. Its squared "
        "error is a parabola, which is lowest when the residual meets the line at a right angle.",
    )


@live
def mean_restored(project_data: Callable[..., np.ndarray] | None = None) -> Explorer:
    """A cloud far from the origin, projected as it stands and about its mean."""
    yours = StandIn(project_data, _project_about_mean)
    cloud, _ = bases.center(np.random.default_rng(4).normal(size=(24, 2)) @ [[1, 0.5], [-0.2, 0.5]])
    sheet = Sheet()
    left, right = sheet.panels(2)
    left.plane("projected as it stands", "x₁", "x₂", (-5, 5), (-2.5, 5.5))
    right.plane("centred, projected, mean added back", "x₁", "x₂", (-5, 5), (-2.5, 5.5))

    def draw(angle: int, mean: tuple[float, float]) -> str:
        X, C = cloud + mean, direction(angle)[:, None]
        ends, errors = np.outer([-12, 12], C), []
        right.line(ends, GUIDE, 1, linestyle=":")
        for panel, rebuilt, line, name in (
            (left, bases.project(C, X), ends, "uncentred"),
            (right, yours(C, X), ends + mean, "rebuilt"),
        ):
            panel.line(line, BASIS, 1.5)
            panel.line(with_gaps(X, rebuilt), ERROR, 0.8)
            panel.dots(X, DATA, 6)
            panel.dots(rebuilt, DECODED, 6, "s", name=name)
            errors.append(np.mean(np.sum((X - rebuilt) ** 2, axis=1)))
        right.dots(mean, INK, 11, "P")
        right.label(mean, "mean", INK, (-24, 34))
        return (
            f"The mean is {written(mean)} and the line is at {angle}°.\nThe reconstruction error "
            f"is {errors[0]:.2f} on the left and {errors[1]:.2f} on the right."
        )

    return Explorer(
        sheet,
        draw,
        controls={
            "angle": slider("angle of the line", 30, 0, 180),
            "mean": Point(right, "the mean", (-1.5, 3), low=(-3, -1), high=(3, 4)),
        },
        presets={"already centred": {"mean": (0, 0)}},
        yours=yours,
        alt="One cloud, far from the origin, projected twice. A line through the origin misses it "
        "and leaves long residuals. The parallel line through its mean leaves short ones.",
    )


def _project_about_mean(C: np.ndarray, X: np.ndarray) -> np.ndarray:
    centred, mean = bases.center(X)
    return bases.project(C, centred) + mean

"""Lesson 04: the best line through a cloud, found by hand."""

from collections.abc import Callable

import numpy as np

from course_utils import datasets
from course_utils.explorer import Explorer, Grip, Sheet, StandIn, choice, slider
from course_utils.explorer.space import with_gaps
from course_utils.explorer.style import BASIS, DATA, DECODED, ERROR, GUIDE
from course_utils.figures.catalog import live
from course_utils.figures.common_marks import direction
from course_utils.kernels import bases, pca

_ANGLES = np.arange(0, 181, 4)
_HANDLE = 24  # millimetres from the mean to the ring


@live
def best_line(line_error: Callable[..., float] | None = None) -> Explorer:
    """Turn a line through the penguins, beside the error at every angle by `line_error(X, c)`."""
    yours = StandIn(line_error, lambda X, c: bases.reconstruction_error(c, X))
    clouds = _clouds()
    total = clouds["penguins"].var(axis=0).sum()
    curves = {name: [yours(X, c) for c in direction(_ANGLES)] for name, X in clouds.items()}
    sheet = Sheet()
    left, right = sheet.panels([1.1, 1])
    left.plane("centred, in mm", "flipper length", "bill length", (-36, 36), (-29, 29))
    right.chart("what the line loses and keeps", "angle", "mean square, mm²", (0, 180), (0, 270))
    right.set_xticks(range(0, 181, 45))
    right.line([(0, total), (180, total)], GUIDE, 1.2, linestyle="--")
    right.label((90, total), f"total variance, {total:.1f}", GUIDE, (0, 14))
    turning = slider("angle of the line", 60, 0, 180)

    def draw(angle: int, cloud: str) -> str:
        X, c = clouds[cloud], direction(angle)
        error, kept = yours(X, c), bases.encode(c, X).var()
        shown = X[::3]  # all 342 residuals would merge into a red patch
        rebuilt = bases.project(c, shown)
        left.line(with_gaps(shown, rebuilt), ERROR, 0.7)
        left.line([-60 * c, 60 * c], BASIS, 2, name="line")
        left.dots(shown, DATA, 5.5)
        right.line(np.c_[_ANGLES, curves[cloud]], ERROR, name="curve")
        right.line([(angle, 0), (angle, error)], ERROR, 6, solid_capstyle="butt", name="lost")
        right.line([(angle, error), (angle, error + kept)], DECODED, 6, solid_capstyle="butt")
        side = 30 if angle < 140 else -30
        right.label((angle, error / 2), "lost", ERROR, (side, 0))
        right.label((angle, min(error + kept / 2, 0.9 * total)), "kept", DECODED, (side, 0))
        said = f"At {angle}° the line loses {error:.1f} and keeps {kept:.1f}."
        if not np.isclose(error + kept, total, rtol=1e-4):
            return f"{said} These should add up to {total:.1f}, and do not."
        if cloud == "stretched round":
            return f"{said} A round cloud has no best line: every angle ties."
        return f"{said} One penguin in three is drawn; all are counted."

    return Explorer(
        sheet,
        draw,
        controls={"angle": turning, "cloud": choice("data", list(clouds))},
        gestures=[Grip(left, turning, lambda angle: _HANDLE * direction(angle))],
        play=30,
        yours=yours,
        alt="A line through a long cloud of penguins, with a red residual from each. The error "
        "against the angle is a wave, lowest near 15 degrees, where the line follows the cloud.",
    )


def _clouds() -> dict[str, np.ndarray]:
    """Flipper and bill lengths, and the same points stretched to one variance in all directions."""
    X, _ = bases.center(datasets.penguins().X[:, [2, 0]])
    model = pca.fit(X)
    return {"penguins": X, "stretched round": model.encode(X) / np.sqrt(2 * model.shares)}

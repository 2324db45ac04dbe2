"""Lesson 02: Gram–Schmidt, one move at a time."""

import numpy as np

from course_utils.explorer import Explorer, Sheet, Turn, choice, slider
from course_utils.explorer.space import Space, view_sliders
from course_utils.explorer.style import BASIS, DECODED, ERROR, GUIDE, INK, SIGNED
from course_utils.figures.catalog import live
from course_utils.figures.common_marks import right_angle
from course_utils.figures.common_numbers import number
from course_utils.kernels import bases

_FIRST_TWO = np.array([[1.9, -0.5, 0.0], [2.0, 1.4, 0.0]])
_THIRD = {"out of the plane": (0.8, 1.7, 1.6), "in the plane": (-0.6, 1) @ _FIRST_TWO}
_ORIGIN = np.zeros(3)
_SUBSCRIPTS = "₁₂₃"
_LABEL_OFFSETS = (-8, 22), (22, -8), (20, 10)
_MOVES = (
    "Shrink c₁ to length 1. That is q₁.",
    "From c₂, take away its projection onto q₁. What is left is perpendicular to q₁.",
    "Shrink what is left to length 1. That is q₂.",
    "From c₃, take away its projection onto the plane of q₁ and q₂.",
    "Shrink what is left to length 1. That is q₃.",
)
_DROPPED = "Nothing is left of c₃. It depends on c₁ and c₂, so it is dropped."


@live
def straightening() -> Explorer:
    """Three skew vectors turned into orthonormal ones, beside their dot products."""
    sheet = Sheet()
    space = Space(sheet.panel(10, 2, 600, 408), (-0.5, -1, 0), (2.3, 2.3, 1.8))
    table = sheet.panel(630, 70, 290, 290).frame("their dot products", (4, 4))
    for place, ordinal in enumerate(("1st", "2nd", "3rd"), start=1):
        table.label((place, 0.2), ordinal, GUIDE)
        table.label((0.1, place), ordinal, GUIDE)
    view = view_sliders(28, 28)

    def draw(move: float, third: str, azimuth: int, elevation: int) -> str:
        C = np.column_stack([*_FIRST_TWO, _THIRD[third]])
        space.look(azimuth, elevation)
        if move > 3:
            q1, q2 = bases.gram_schmidt(C[:, :2]).T
            space.surface(q1, q2, BASIS)
        # Vector k loses its projection during move 2k, and is scaled during move 2k + 1.
        now = [_draw_vector(space, C, k, move - 2 * k + 1) for k in range(3)]
        products = np.inner(now, now)
        table.picture(products, (-9, 9), SIGNED, (0.5, 3.5, 3.5, 0.5), name="products")
        for (row, column), value in np.ndenumerate(products):
            table.label((column + 1, row + 1), number(round(value, 1)), "black", halo=False)
        if move == 0:
            return "Three vectors, neither perpendicular nor of length 1. Press Play."
        current = int(np.ceil(move))
        said = _DROPPED if current == 5 and bases.rank(C) < 3 else _MOVES[current - 1]
        return f"Move {current} of 5. {said}"

    return Explorer(
        sheet,
        draw,
        controls={
            "move": slider("move", 3.5, 0.0, 5.0, 0.05),
            "third": choice("c₃ is", list(_THIRD)),
            **view,
        },
        gestures=[Turn(space.panel, **view)],
        play=14,
        alt="Three skew arrows in 3-D. Each slides until it is perpendicular to the earlier "
        "ones and shrinks to length 1, and the table of their dot products becomes the identity.",
    )


def _draw_vector(space: Space, C: np.ndarray, k: int, stage: float) -> np.ndarray:
    """Draw column k, which is straight by stage 1 and of length 1 by stage 2, and return it."""
    c, earlier = C[:, k], C[:, :k]
    shadow = bases.project(earlier, c) if k else _ORIGIN
    v = c - np.clip(stage, 0, 1) * shadow
    survives = np.linalg.norm(v) > 1e-9
    if survives:
        v = v + np.clip(stage - 1, 0, 1) * (v / np.linalg.norm(v) - v)
    if stage > 0:
        space.line([_ORIGIN, c], GUIDE, 1, linestyle="--")
    if k and 0 < stage <= 1:
        space.line([c, v], DECODED, 2, linestyle=":")
        space.line([c, shadow], ERROR, 1.5)
        space.line([_ORIGIN, shadow], DECODED, 8, alpha=0.5, solid_capstyle="butt")
        space.dots(shadow, DECODED, 9, marker="s")
        space.label(shadow, "projection", DECODED, (0, -24))
    if stage >= 1:
        for q in bases.gram_schmidt(earlier).T if k else ():
            space.line(right_angle(_ORIGIN, q, v, 0.18 * survives), INK, 1)
    done = stage >= 2
    if survives:
        label = ("q" if done else "c") + _SUBSCRIPTS[k]
        space.vector(v, BASIS, width=4 if done else 2.5, name=f"vector {k + 1}")
        space.label(v, label, BASIS, _LABEL_OFFSETS[k])
        if v[2] > 1e-9:
            space.shadows(v, stalks=True)
    return v

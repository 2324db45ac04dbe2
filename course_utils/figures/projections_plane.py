"""Lesson 02: lines and planes in three dimensions, and what is dropped onto them."""

from collections.abc import Callable

import numpy as np

from course_utils.explorer import (
    Explorer,
    Grip,
    Panel,
    Sheet,
    StandIn,
    Turn,
    choice,
    slider,
    switch,
)
from course_utils.explorer.space import Space, view_sliders, with_gaps
from course_utils.explorer.style import BASIS, DATA, DECODED, ERROR, INK, WEIGHTS
from course_utils.figures.catalog import live
from course_utils.figures.common_marks import direction, right_angle
from course_utils.figures.common_numbers import number, written
from course_utils.kernels import bases

_PLANE = np.array([[0.0, 2.0], [1.0, 1.0], [0.5, 0.0]])
_SPANS = {
    "one vector": _PLANE[:, :1],
    "two vectors": _PLANE,
    "two parallel": np.outer(_PLANE[:, 0], [1, -0.8]),
}
_POINT = np.array([2.5, 1.0, 2.5])
_BOX = (-1, -1, -1), (3, 3, 3)


@live
def projection(project: Callable[..., np.ndarray] | None = None) -> Explorer:
    """A point in 3-D dropped onto the span of one or two vectors, by `project(C, x)`."""
    yours = StandIn(project, bases.project)
    sheet = Sheet()
    space, ledger = Space(sheet.panel(10, 2, 600, 408), *_BOX), sheet.panel(610, 30, 340, 360)
    ledger.set_axis_off()
    view = view_sliders(16, 18)

    def draw(span: str, height: float, azimuth: int, elevation: int) -> str:
        C, x = _SPANS[span], np.array([*_POINT[:2], height])
        rank = bases.rank(C)
        p = yours(C[:, :rank], x)  # the exercise promises independent columns
        dots = C.T @ (x - p)
        space.look(azimuth, elevation)
        if rank == 2:
            space.surface(C[:, 0], C[:, 1], BASIS, "plane")
        else:
            space.line(space.chords((0, 0, 0), C[:, 0])[0], BASIS, 1.5, name="line")
        _drop(space, x, p)
        for c, name in zip(C.T, ("c₁", "c₂"), strict=False):
            space.vector(c, BASIS, name, width=3)
        space.shadows([x, p], 9, stalks=True)
        _list_numbers(ledger, C, x, p, dots)
        if not np.allclose(bases.project(C, p), p, atol=1e-4):
            return "p is not in the span, so no weights can decode to it."
        if not np.allclose(dots, 0, atol=1e-4):
            return "p is in the span, but the residual is not perpendicular: a closer point exists."
        if np.allclose(x, p):
            return "x lies in the span, so it is its own projection and nothing is lost."
        space.line(right_angle(p, x - p, -p, 0.3), INK, 1.2, name="right angle")
        shape = "a plane" if rank == 2 else "a line"
        if rank < C.shape[1]:
            shape = "still a line, because c₂ adds no new direction"
        distance = np.linalg.norm(x - p)
        return f"The span is {shape}. Its closest point to x is p, {distance:.2f} away."

    return Explorer(
        sheet,
        draw,
        controls={
            "span": choice("span of", list(_SPANS), "two vectors"),
            "height": slider("height of x", 2.5, -1.0, 3.0, 0.125, ".2f"),
            **view,
        },
        gestures=[Turn(space.panel, **view)],
        presets={"edge on": {"azimuth": 26, "elevation": 0}},
        scrub="azimuth",
        yours=yours,
        alt="A point x floats above a tilted plane spanned by two arrows. A red residual drops "
        "to its projection p, and meets the plane at a right angle rather than vertically.",
    )


def _drop(space: Space, x: np.ndarray, p: np.ndarray) -> None:
    space.links(x, p, ERROR, 3)
    space.dots(x, DATA, 13, name="x")
    space.dots(p, DECODED, 11, marker="s", name="projection")
    space.label(x, "x", DATA, (-18, 10))
    if space.in_view(p):
        space.label(p, "p", DECODED, (14, -18))
    else:
        space.panel.notice("p is outside the picture.")


def _list_numbers(
    ledger: Panel, C: np.ndarray, x: np.ndarray, p: np.ndarray, dots: np.ndarray
) -> None:
    names = ("c₁", "c₂")[: C.shape[1]]
    entries = [
        ([f"{name} = {written(c)}" for name, c in zip(names, C.T, strict=True)], BASIS),
        ([f"x = {written(x)}"], DATA),
        ([f"w = {written(bases.encode(C, p))}"], WEIGHTS),
        ([f"p = {written(p)}"], DECODED),
        ([f"r = x − p = {written(x - p)}"], ERROR),
        ([f"{name}·r = {number(dot)}" for name, dot in zip(names, dots, strict=True)], INK),
    ]
    for (lines, color), y in zip(entries, (0.88, 0.71, 0.58, 0.45, 0.32, 0.15), strict=True):
        ledger.label((0.5, y), "\n".join(lines), color)


@live
def cloud_on_plane() -> Explorer:
    """A 3-D cloud, its encodings over a plane that tilts, and what they decode to."""
    noise = np.random.default_rng(5).uniform(-1, 1, (40, 3)) * (2.3, 2.6, 0.4)
    X, _ = bases.center(noise @ _tilted(30).T)
    sheet = Sheet(400)
    box = (-3, -3, -2), (3, 3, 2)
    original = Space(sheet.panel(0, 34, 350, 316), *box, "original: 3 numbers")
    decoded = Space(sheet.panel(610, 34, 350, 316), *box, "decoded: back on the plane")
    encoded = sheet.panel(412, 90, 190, 190).plane("encoded: 2 numbers", "w₁", "w₂", (-3, 3))
    view = view_sliders(-15, 20)

    def draw(tilt: int, azimuth: int, elevation: int) -> str:
        along, across, _ = _tilted(tilt).T
        C = np.column_stack([2 * along + across, along + 2 * across])
        W = bases.encode(C, X)
        rebuilt = bases.decode(C, W)
        for space in (original, decoded):
            space.look(azimuth, elevation)
            space.surface(along, across, BASIS)
        original.links(X, rebuilt, ERROR, 1)
        original.dots(X, DATA, 6.5)
        encoded.dots(W, WEIGHTS, 5.5, "D", name="encoded")
        decoded.dots(rebuilt, DECODED, 6, marker="s", name="decoded")
        for c, name in zip(C.T, ("c₁", "c₂"), strict=True):
            decoded.vector(c, BASIS, name, width=3)
        flat = " This plane only deletes x₃." if tilt == 0 else ""
        return (
            f"c₁ = {written(C[:, 0])} and c₂ = {written(C[:, 1])}.{flat}\n"
            f"The mean squared length of the residuals is {bases.reconstruction_error(C, X):.2f}."
        )

    return Explorer(
        sheet,
        draw,
        controls={"tilt": slider("tilt of the plane", 0, -60, 90), **view},
        gestures=[Turn(space.panel, **view) for space in (original, decoded)],
        alt="A slanted, flattish cloud in 3-D with red residuals to a plane, its two weights per "
        "point, and the decoded points on the plane. Tilting the plane to match shortens the red.",
    )


def _tilted(degrees: float) -> np.ndarray:
    """The rotation about the x₁ axis."""
    cos, sin = direction(degrees)
    return np.array([[1, 0, 0], [0, cos, -sin], [0, sin, cos]])


@live
def two_bases() -> Explorer:
    """One plane seen face on, with the same projection reached over two different bases."""
    face = bases.gram_schmidt(_PLANE)
    sheet = Sheet()
    left, right = sheet.panels(2, bare=True)
    for panel, title in ((left, "the plane, face on, over c₁ and c₂"), (right, "over b₁ and b₂")):
        panel.set(xlim=(-1.8, 4.4), ylim=(-1.7, 3.3), aspect="equal", title=title)
        panel.apply_aspect()
        panel.set_axis_off()
        panel.shapes([[(-9, -9), (9, -9), (9, 9), (-9, 9)]], BASIS, alpha=0.1, zorder=0)
    w = _walk(left, _PLANE, face, "c")

    def draw(angle: int, shortcut: bool) -> str:
        B = face @ direction([0, angle]).T
        weights = _walk(right, B, face, "b")
        if shortcut:
            guess = bases.decode(B, _POINT @ B) @ face
            right.dots(guess, ERROR, 17, hollow=True, name="shortcut")
            right.label(guess, "BBᵀx", ERROR, (0, 26))
        if bases.rank(B) < 2:
            right.notice("b₁ and b₂ are parallel. They span a line, not the plane, so p has moved.")
        return (
            f"Over C the weights are {written(w)} and p = {written(_PLANE @ w)}.\n"
            f"Over B the weights are {written(weights)} and p = {written(B @ weights)}."
        )

    angle = slider("angle from b₁ to b₂", 120, 0, 180)
    return Explorer(
        sheet,
        draw,
        controls={"angle": angle, "shortcut": switch("show the shortcut BBᵀx")},
        gestures=[Grip(right, angle, direction)],
        presets={"orthonormal": {"angle": 90, "shortcut": True}},
        alt="The same plane twice, ruled by two different pairs of vectors. The purple paths of "
        "scaled vectors differ, and both end at the same green projection.",
    )


def _walk(panel: Panel, C: np.ndarray, face: np.ndarray, letter: str) -> np.ndarray:
    """Draw a basis, its grid, and the walk along it to the projection; return the weights."""
    w = bases.encode(C, _POINT)
    one, other = C.T @ face
    for along, across in ((one, other), (other, one)):
        through = np.outer(np.arange(-25, 26), across)
        panel.line(with_gaps(through - 30 * along, through + 30 * along), BASIS, 0.6, alpha=0.5)
    corner, p = w[0] * one, bases.decode(C, w) @ face
    panel.line([(0, 0), corner, p], WEIGHTS, 7, alpha=0.4, name=f"walk over {letter}")
    panel.dots(p, DECODED, 11, "s")
    panel.label(p, "p", DECODED, (20, -8))
    panel.vector(one, BASIS, width=3)
    panel.label(one, f"{letter}₁", BASIS, (-8, -22))
    panel.vector(other, BASIS, f"{letter}₂", width=3)
    return w

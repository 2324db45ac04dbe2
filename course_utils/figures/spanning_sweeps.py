"""Lesson 01: a walk over a grid of points, in the original space and in the weight space."""

from collections.abc import Callable
from typing import Any

import ipywidgets as widgets
import numpy as np

from course_utils.explorer import Explorer, Grip, Panel, StandIn, slider
from course_utils.explorer.style import DATA, ERROR, WEIGHTS
from course_utils.figures.catalog import live
from course_utils.figures.common_numbers import written
from course_utils.figures.spanning_drawing import (
    SKEW,
    Pair,
    draw_combination,
    draw_spanning_set,
    mesh,
    square_grid,
    turned,
    two_spaces,
)
from course_utils.kernels import bases

_GRID = square_grid(2)
_POINTS = _GRID.reshape(-1, 2)


@live
def walk_the_grid(encode: Callable[..., Any] | None = None) -> Explorer:
    """Each point of a grid as a combination of (2, 1) and (1, 2), beside its weights."""
    yours = StandIn(encode, bases.encode)
    W = np.array([yours(SKEW, x) for x in _POINTS])
    sheet, space, weights = two_spaces(3.6, 3.6)
    _draw_grid(space, _POINTS, DATA, "o")
    _draw_grid(weights, W, WEIGHTS, "D")
    walk, grip = _walk(space, start=(-2, 1))

    def draw(p: int) -> str:
        return _draw_visit(space, weights, SKEW, _POINTS[p - 1], W[p - 1])

    return Explorer(
        sheet,
        draw,
        controls={"p": walk},
        gestures=[grip],
        play=3,
        yours=yours,
        alt="A point of a square grid is reached by scaled copies of (2, 1) and (1, 2) laid tip "
        "to tail. In the weight space beside it, the whole grid is squeezed into a diamond.",
    )


@live
def turn_the_basis(encode_orthonormal: Callable[..., Any] | None = None) -> Explorer:
    """The same walk with `w = Cᵀx`, over perpendicular vectors that turn and stretch."""
    yours = StandIn(encode_orthonormal, bases.encode_orthonormal)
    sheet, space, weights = two_spaces(3.2, 3.2)
    weights.set_title("weight space, by w = Cᵀx")
    _draw_grid(space, _POINTS, DATA, "o")
    walk, grip = _walk(space, start=(-2, 1))
    turn = slider("turn, degrees", 30, 0, 355, 5)

    def draw(p: int, angle: int, length: float) -> str:
        C = np.column_stack([turned((1, 0), angle), turned((0, length), angle)])
        W = yours(C, _POINTS)
        _draw_grid(weights, W, WEIGHTS, "D")
        visit = _draw_visit(space, weights, C, _POINTS[p - 1], W[p - 1])
        if not np.isclose(length, 1):
            kind = f"Orthogonal, not orthonormal: Cᵀx gives {length**2:.2f} times the true w₂."
        elif angle:
            kind = f"An orthonormal basis, turned by {angle}°."
        else:
            kind = "The standard basis: the weights are the coordinates."
        return f"{visit}\n{kind}"

    return Explorer(
        sheet,
        draw,
        controls={
            "angle": turn,
            "p": walk,
            "length": slider("length of c₂", 1.0, 0.5, 1.5, 0.1),
        },
        gestures=[grip, Grip(space, turn, lambda angle: turned((1, 0), angle))],
        presets={"Standard basis": {"angle": 0}, "Stretch c₂": {"length": 1.2}},
        play=12,
        yours=yours,
        alt="Two perpendicular unit vectors turn. The grid of weights turns the opposite way and "
        "stays square; at the standard basis it is the grid of points itself.",
    )


def _walk(space: Panel, start: Pair) -> tuple[widgets.ValueWidget, Grip]:
    """A slider over the points of the grid, and the ring that moves it from the picture."""
    first = _POINTS.tolist().index(list(start)) + 1
    walk = slider("point", first, 1, len(_POINTS))
    return walk, Grip(space, walk, lambda p: _POINTS[p - 1])


def _draw_grid(panel: Panel, points: np.ndarray, color: str, marker: str) -> None:
    panel.line(mesh(points.reshape(_GRID.shape)), color, 0.8, alpha=0.3)
    panel.dots(points, color, 4, marker, mew=0, alpha=0.6, name=f"grid of {panel.get_xlabel()[0]}")


def _draw_visit(space: Panel, weights: Panel, C: np.ndarray, x: np.ndarray, w: np.ndarray) -> str:
    """One point, its weights, and what they decode to."""
    draw_spanning_set(space, C)
    total = draw_combination(space, C, w)
    space.dots(x, DATA, 8, name="x")
    space.label(x, "x", DATA, offset=(0, 25 if x[1] >= 0 else -25))
    weights.vector(w, WEIGHTS, width=2, name="w")
    weights.dots(w, WEIGHTS, 8, "D")
    weights.label(w, "w", WEIGHTS, offset=np.copysign(15, w))
    story = f"x = {written(x)} gets the weights w = {written(w)}"
    if np.allclose(total, x, atol=0.005):
        return f"{story}, and Cw lands on x."
    space.line([total, x], ERROR, 2.5, name="miss")
    return f"{story}, but Cw = {written(total)} misses x."

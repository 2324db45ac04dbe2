"""Lesson 01: the panels and marks that its figures share."""

import numpy as np
from numpy.typing import ArrayLike

from course_utils.explorer import Panel, Point, Sheet
from course_utils.explorer.style import BASIS, DECODED, WEIGHTS
from course_utils.kernels import bases

Pair = tuple[float, float]

C1, C2 = (2.0, 1.0), (1.0, 2.0)
SKEW = np.column_stack([C1, C2])
_FAR = 100  # beyond the edge of every panel


def two_spaces(reach: float, weight_reach: float) -> tuple[Sheet, Panel, Panel]:
    """The original space beside the weight space, each reaching so far up and down."""
    sheet = Sheet()
    space, weights = sheet.panels(2)
    space.plane("original space", "x₁", "x₂", *limits(reach))
    weights.plane("weight space", "w₁", "w₂", *limits(weight_reach))
    return sheet, space, weights


def limits(reach: float) -> tuple[Pair, Pair]:
    """Limits about the origin that fill half a sheet at equal scales."""
    return (-1.2 * reach, 1.2 * reach), (-reach, reach)


def vector_handles(space: Panel) -> dict[str, Point]:
    return {"c1": Point(space, "c₁", C1), "c2": Point(space, "c₂", C2)}


def draw_spanning_set(space: Panel, C: np.ndarray) -> None:
    for c, k in zip(C.T, "₁₂", strict=True):
        space.vector(c, BASIS, f"c{k}", width=4)


def draw_combination(space: Panel, C: np.ndarray, w: np.ndarray) -> np.ndarray:
    """The scaled copies laid tip to tail, and their sum, which is returned."""
    corner, total = w[0] * C[:, 0], bases.decode(C, w)
    space.vector(total, DECODED, width=2, name="sum")
    space.dots(total, DECODED, 13, "s", hollow=True)
    if space.viewLim.contains(*total):
        space.label(total, "Cw", DECODED, offset=_direction(total) * (36, 28))
    for start, tip, k in (((0, 0), corner, "₁"), (corner, total, "₂")):
        space.vector(tip, WEIGHTS, start=start, width=1.8, name=f"w{k}c{k}")
        middle, across = (start + tip) / 2, turned(_direction(tip - start), 90)
        if np.hypot(*(tip - start)) > 0.3 and space.viewLim.contains(*middle):
            outward = -1 if across @ (total / 2 - middle) >= 0 else 1
            space.label(middle, f"w{k}c{k}", WEIGHTS, offset=outward * across * (30, 18))
    return total


def draw_collapse(space: Panel, C: np.ndarray) -> int:
    """Show and say what is left of the span of dependent vectors. Returns the rank."""
    rank = bases.rank(C)
    if rank == 1:
        space.line(line_through((0, 0), bases.gram_schmidt(C)[:, 0]), BASIS, 10, "span", alpha=0.3)
    if rank < 2:
        space.notice(f"dependent: the span is {'a line' if rank else 'the origin'}")
    return rank


def line_through(point: ArrayLike, direction: ArrayLike) -> np.ndarray:
    return np.add(point, np.outer([-_FAR, _FAR], _direction(direction)))


def mesh(grid: np.ndarray) -> np.ndarray:
    """One path along every row and every column of a square `(side, side, 2)` grid of points."""
    lines = np.concatenate([grid, grid.swapaxes(0, 1)])
    return np.concatenate([lines, np.full((len(lines), 1, 2), np.nan)], axis=1)


def square_grid(reach: int) -> np.ndarray:
    """The points with whole coordinates from `-reach` to `reach`, as `(side, side, 2)`."""
    ticks = np.arange(-reach, reach + 1.0)
    return np.stack(np.meshgrid(ticks, ticks), axis=-1)


def turned(vector: ArrayLike, degrees: float) -> np.ndarray:
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.array([[cos, -sin], [sin, cos]]) @ np.asarray(vector)


def _direction(vector: ArrayLike) -> np.ndarray:
    length = np.linalg.norm(vector)
    return np.divide(vector, length) if length > 1e-9 else np.array([-0.7, -0.7])

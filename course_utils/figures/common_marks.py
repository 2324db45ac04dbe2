"""Marks that the figures of several lessons draw."""

from collections.abc import Iterable
from math import isqrt
from typing import Any

import numpy as np
from matplotlib.colors import to_rgb
from numpy.typing import ArrayLike

from course_utils.explorer import Panel
from course_utils.explorer.lettering import Label
from course_utils.explorer.style import DATA, INK, TEXT_SIZE, class_style
from course_utils.kernels.arguments import Array


def tint(color: str, strength: float = 0.2) -> Array:
    """`color` thinned with white."""
    return 1 - strength * (1 - np.array(to_rgb(color)))


def class_dots(panel: Panel, X: Array, y: Array, classes: Iterable[int], size: float = 7) -> None:
    for k in classes:
        panel.dots(X[y == k], size=size, name=f"class {k}", **class_style(k))


def write(panel: Panel, x: float, y: float, text: str, name: str = "", **style: Any) -> None:
    """Text exactly at a place in or beside the panel, which runs from 0 to 1 each way."""
    style = {"color": INK, "size": TEXT_SIZE - 1, "ha": "center", "va": "center", **style}
    panel.add_artist(Label(x, y, text, False, transform=panel.transAxes, gid=name, **style))


def outline(
    panel: Panel, first: ArrayLike, size: ArrayLike = 1, color: str = DATA, name: str = ""
) -> None:
    """A frame around `size` cells of a picture, from the cell at `first`."""
    path = np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)]) * size + first - 0.5
    panel.line(path, "white", 4.5).set_clip_on(False)
    panel.line(path, color, 2.5, name=name).set_clip_on(False)


def rule(panel: Panel, shape: tuple[int, ...], color: str) -> None:
    """Lines between the cells of a picture of this shape."""
    rows, columns = shape[:2]
    across = [[(0, y), (columns, y)] for y in range(rows + 1)]
    down = [[(x, 0), (x, rows)] for x in range(columns + 1)]
    panel.segments(np.array(across + down) - 0.5, color, name="grid")


def tiled(patches: Array, across: int, margins: tuple[int, int], gap: float = 0) -> Array:
    """Flattened square patches as one picture, with `margins` of `gap` before and after each.

    >>> tiled(np.array([[1], [2]]), across=2, margins=(0, 1)).tolist()
    [[1, 0, 2, 0], [0, 0, 0, 0]]
    """
    side = isqrt(patches.shape[1])
    grid = patches.reshape(-1, across, side, side).swapaxes(1, 2)
    grid = np.pad(grid, [(0, 0), margins] * 2, constant_values=gap)
    return grid.reshape(len(grid) * grid.shape[1], -1)


def ring(panel: Panel, node: ArrayLike, size: float = 16, name: str = "winner") -> None:
    """Mark the node at (row, column), in a way that shows on any colour."""
    spot = np.asarray(node)[::-1]
    panel.dots(spot, INK, size, hollow=True, mew=4.5, clip_on=False)
    panel.dots(spot, "white", size, hollow=True, mew=2, clip_on=False, name=name)


def direction(degrees: ArrayLike) -> np.ndarray:
    """The unit vector at this angle in the plane, or one per row."""
    return np.stack([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))], axis=-1)


def right_angle(corner: np.ndarray, one: np.ndarray, other: np.ndarray, size: float) -> np.ndarray:
    """The path of the small square that marks a right angle between two directions."""
    a, b = (size * side / max(np.linalg.norm(side), 1e-9) for side in (one, other))
    return corner + np.array([a, a + b, b])

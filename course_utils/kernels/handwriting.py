"""From pen strokes to 64 numbers like those of the built-in digits.

Those were cut from paper forms, scaled into 32×32 black and white cells, and counted in squares
of 4×4. The sizes here imitate them.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from course_utils.kernels.arguments import Array, as_count, as_points

CELLS = 32
INKED_CELLS = 312  # the mean over the built-in digits; every class is within 6% of it

_ROOM = np.array([16, 28])  # for the middle of the pen: across and down
_MOST_SQUEEZE = 3
_MOST_STEPS = 400


def scan(strokes: Sequence[ArrayLike]) -> Array:
    """A drawing as `(32, 32)` zeros and ones, whatever its size and place.

    It is scaled to fill the height, stood more upright, squeezed if it is too wide, centred, and
    traced with a pen just thick enough to ink as many cells as a typical built-in digit.

    Parameters
    ----------
    strokes : paths of shape (points, 2), with x to the right and y downwards

    Examples
    --------
    >>> count_ink(scan([[(5, 1), (5, 2)]]), 4)[3]
    array([ 0.,  0.,  4., 16., 16.,  4.,  0.,  0.])
    """
    paths = [as_points(stroke, "a stroke", features=2).astype(float) for stroke in strokes]
    if not paths:
        return np.zeros((CELLS, CELLS))
    x, y = _traced(_fitted(_straightened(_fitted(paths)))).T
    centres = np.arange(CELLS)[:, None] - (CELLS - 1) / 2
    across, down = (centres - (x - x.mean())) ** 2, (centres - y) ** 2
    # Rounded, so that cells equally far from the pen are inked together.
    distances = (down[:, None] + across).min(axis=2).round(6)
    return (distances <= np.sort(distances, axis=None)[INKED_CELLS - 1]).astype(float)


def count_ink(bitmap: ArrayLike, side: int) -> Array:
    """The sum over each square of `side` × `side` cells, `(height / side, width / side)`.

    >>> count_ink([[1, 1, 0, 0], [1, 0, 0, 1]], 2)
    array([[3., 1.]])
    """
    cells, side = as_points(bitmap, "bitmap"), as_count(side, "side")
    height, width = cells.shape
    if height % side or width % side:
        raise ValueError(f"bitmap is {height}×{width}. Pass a side that divides both, not {side}.")
    return cells.reshape(height // side, side, width // side, side).sum(axis=(1, 3))


def _fitted(paths: list[Array]) -> list[Array]:
    """The paths in cells, about the middle of the box that holds them."""
    points = np.vstack(paths)
    low, high = points.min(axis=0), points.max(axis=0)
    across, down = (high - low) / _ROOM
    # Nothing is widened, or a 1 would become a blot; nor does a dash become a tall wobble.
    cell = np.array([max(across, down), max(down, across / _MOST_SQUEEZE)])
    return [(path - (low + high) / 2) / np.where(cell > 0, cell, 1) for path in paths]


def _straightened(paths: list[Array]) -> list[Array]:
    """The paths sheared to half their slant: a 1 should stand up, but a 7 must still lean."""
    _, (shared, vertical) = np.cov(_traced(paths).T)
    slant = np.clip(shared / vertical, -1, 1) if vertical else 0
    return [path @ [[1, 0], [-slant / 2, 1]] for path in paths]


def _traced(paths: list[Array]) -> Array:
    """Evenly spaced points along the paths, so that the speed of the hand does not matter."""
    walks = [np.r_[0, np.hypot(*np.diff(path, axis=0).T).cumsum()] for path in paths]
    step = max(0.5, sum(walk[-1] for walk in walks) / _MOST_STEPS)
    traces = []
    for path, walk in zip(paths, walks, strict=True):
        stops = np.linspace(0, walk[-1], 2 + round(walk[-1] / step))
        traces.append(np.column_stack([np.interp(stops, walk, axis) for axis in path.T]))
    return np.vstack(traces)

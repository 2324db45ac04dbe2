"""Small pieces that the figures of lessons 02 and 04 share."""

import numpy as np
from numpy.typing import ArrayLike

from course_utils.figures.spanning_drawing import written


def number(value: float) -> str:
    """One number, as `written` shows it in a point."""
    return written([value]).strip("()")


def direction(degrees: ArrayLike) -> np.ndarray:
    """The unit vector at this angle in the plane, or one per row."""
    return np.stack([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))], axis=-1)


def right_angle(corner: np.ndarray, one: np.ndarray, other: np.ndarray, size: float) -> np.ndarray:
    """The path of the small square that marks a right angle between two directions."""
    a, b = (size * side / max(np.linalg.norm(side), 1e-9) for side in (one, other))
    return corner + np.array([a, a + b, b])

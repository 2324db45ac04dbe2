"""What the map's figures share: panels ruled in lattice steps, and ways to draw on them."""

import numpy as np

from course_utils.explorer import Panel, Sheet
from course_utils.explorer.style import AMOUNT
from course_utils.kernels.arguments import Array


def lattice_panel(
    sheet: Sheet, place: tuple[float, float, float, float], title: str, shape: tuple[int, ...]
) -> Panel:
    """A bare panel in which x is the column and y the row. A chain is stretched to fill it."""
    panel = sheet.panel(*place).frame(title, shape)
    panel.set_aspect("auto")
    panel.apply_aspect()
    return panel


def draw_u_matrix(panel: Panel, distances: Array) -> None:
    """From dark at zero. An even lattice is mid-grey, and one wild node does not dim the rest."""
    middle, high = np.quantile(distances, [0.5, 0.98])
    brightest = max(2 * middle, high) or distances.max() or 1
    panel.picture(distances / brightest, (0, 1), AMOUNT, name="U-matrix")

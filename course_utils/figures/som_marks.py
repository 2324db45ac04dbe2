"""What the map's figures share: panels ruled in lattice steps, and ways to draw on them."""

import colorsys

import numpy as np

from course_utils.explorer import Panel, Point, Sheet
from course_utils.explorer.style import AMOUNT
from course_utils.kernels.arguments import Array

Place = tuple[float, float, float, float]  # left, top, width and height in pixels

_HUES, _SHADES = 36, 19


def lattice_panel(sheet: Sheet, place: Place, title: str, shape: tuple[int, ...]) -> Panel:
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


def draw_colors(panel: Panel, weights: Array, name: str = "map") -> None:
    panel.picture(weights, (0, 1), name=name)


def palette(sheet: Sheet, place: Place, title: str, start: tuple[int, int]) -> Point:
    """A handle on a chart of colours. `color_at` turns its value into red, green and blue."""
    panel = lattice_panel(sheet, place, title, (_SHADES, _HUES))
    chart = [[color_at((hue, shade)) for hue in range(_HUES)] for shade in range(_SHADES)]
    draw_colors(panel, np.array(chart), "palette")
    return Point(panel, "the colour", start, step=1, anywhere=True)


def color_at(spot: tuple[int, int]) -> Array:
    hue, shade = spot
    return np.array(colorsys.hls_to_rgb(hue / _HUES, 1 - (shade + 1) / (_SHADES + 1), 1))


def swatch(panel: Panel, color: Array, name: str) -> None:
    draw_colors(panel, np.reshape(color, (1, 1, 3)), name)


def written_color(color: Array) -> str:
    return f"({', '.join(f'{part:z.2f}' for part in color)})"

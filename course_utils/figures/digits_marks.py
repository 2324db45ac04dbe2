"""How the capstone draws digits, and offers its two usual controls."""

from functools import cache
from math import isqrt

import numpy as np
from ipywidgets import ValueWidget
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import TextPath

from course_utils.explorer import Panel, Sheet, choice, stops
from course_utils.explorer.style import GUIDE, INK, SIGNED, TEXT_SIZE, class_style
from course_utils.figures.common_marks import rule, tiled, tint, write
from course_utils.figures.digits_study import BASES
from course_utils.kernels.arguments import Array

COUNTS = (1, 2, 3, 4, 5, 6, 8, 10, 13, 16, 20, 24, 32, 48, 64)


def count_slider(K: int) -> ValueWidget:
    return stops("numbers kept, K", COUNTS, K)


def basis_choice() -> ValueWidget:
    return choice("basis", BASES, "PCA")


def numbers(K: int) -> str:
    return f"{K} number{'s' * (K > 1)}"


def shelf(sheet: Sheet, top: float, title: str, color: str = INK) -> Panel:
    """A row for ten digits, with its title on the left."""
    panel = sheet.panel(170, top, 780, 78).frame("", (1, 10))
    write(panel, -0.015, 0.5, title, ha="right", size=TEXT_SIZE, color=color)
    return panel


def draw_ink(panel: Panel, digits: Array, across: int = 1, name: str = "") -> None:
    """Flattened square pictures on 0..16 as tiles, dark where there is ink."""
    _draw_tiles(panel, digits, across, (16, 0), None, name)


def draw_signed(panel: Panel, rows: Array, across: int = 1, name: str = "") -> None:
    """Rows of 64 numbers as tiles on one scale: orange above zero and purple below."""
    largest = float(np.abs(rows).max()) or 1.0
    _draw_tiles(panel, rows, across, (-largest, largest), SIGNED, name)


def draw_territories(panel: Panel, labels: Array, name_all: bool) -> None:
    """A map's nodes tinted by class. If not all are named, the midmost of each class is."""
    colors = np.ones((*labels.shape, 3))
    for digit in np.intersect1d(range(10), labels).astype(int):
        colors[labels == digit] = tint(class_style(digit)["color"], 0.55)
        nodes = np.argwhere(labels == digit)
        if not name_all:
            spread = np.linalg.norm(nodes[:, None] - nodes, axis=2).sum(axis=1).round(6)
            nodes = nodes[[spread.argmin()]]
        panel.dots(nodes[:, ::-1], INK, 10, _numeral(digit), mew=0, name=f"numeral {digit}")
    panel.picture(colors, (0, 1), name="territories")


@cache
def _numeral(digit: int) -> Path:
    """As a marker, since a hundred labels would be too slow for Play."""
    glyph = TextPath((0, 0), str(digit), prop=FontProperties(family=["DejaVu Sans"]))
    return Path(glyph.vertices - glyph.get_extents().get_points().mean(axis=0), glyph.codes)


def _draw_tiles(
    panel: Panel, rows: Array, across: int, limits: tuple[float, float], cmap: str | None, name: str
) -> None:
    margin = isqrt(rows.shape[1]) // 8
    panel.picture(tiled(rows, across, (margin, margin)), limits, cmap, name=name)
    rule(panel, (len(rows) // across, across), GUIDE)
    panel.collections[-1].set_clip_on(False)

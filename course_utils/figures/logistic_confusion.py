"""A confusion matrix that stays legible: a dozen classes at a time, by name and by marker."""

from collections.abc import Sequence

import numpy as np

from course_utils.explorer import Panel
from course_utils.explorer.lettering import abridged, fitting_size, text_width
from course_utils.explorer.style import DECODED, ERROR, GUIDE, TEXT_SIZE, class_style
from course_utils.figures.common_marks import tint, write
from course_utils.kernels.arguments import Array

_NAME_WIDTH = 135


def name_classes(panel: Panel, names: Sequence[str], page: range) -> None:
    """Names and markers beside the rows, and markers under the columns. They are the legend too."""
    columns = len(page) + (len(page) < len(names))
    width, height = panel.bbox.size
    fit = all(text_width(names[k], TEXT_SIZE - 1) < width / columns for k in page)
    for place, k in enumerate(page):
        x, y = (place + 0.5) / columns, 1 - (place + 0.5) / len(page)
        spots = [(-12 / width, y), (x, -12 / height)]
        panel.dots(spots, size=9, clip_on=False, **class_style(k))
        write(panel, -22 / width, y, abridged(names[k], _NAME_WIDTH, TEXT_SIZE - 1), ha="right")
        if fit:
            write(panel, x, -21 / height, abridged(names[k], width), va="top")
    if columns > len(page):
        write(panel, 1 - 0.5 / columns, -12 / height, "rest", size=TEXT_SIZE - 3)


def draw_counts(panel: Panel, counts: Array, page: range) -> None:
    """The rows of `page`, each shaded as a share of its class; other classes share a column."""
    totals = counts[page].sum(axis=1, keepdims=True)
    shown = counts[np.ix_(page, page)]
    if len(page) < len(counts):
        shown = np.c_[shown, totals - shown.sum(axis=1, keepdims=True)]
    rows, columns = shown.shape
    strength = np.where(shown > 0, 0.15 + 0.45 * shown / np.maximum(totals, 1), 0)[..., None]
    ink = np.where(np.eye(rows, columns)[..., None], tint(DECODED, 1), tint(ERROR, 1))
    panel.picture(1 - strength * (1 - ink), (0, 1), extent=(0, 1, 0, 1), name="cells")
    panel.line([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)], GUIDE, 1, clip_on=False)
    size = fitting_size(str(shown.max()), panel.bbox.width / columns + 2, TEXT_SIZE + 1)
    for row, column in np.argwhere((shown > 0) | (rows <= 5)):
        x, y = (column + 0.5) / columns, 1 - (row + 0.5) / rows
        if totals[row]:
            write(panel, x, y, str(shown[row, column]), f"count {row} {column}", size=size)
    for row in np.flatnonzero(totals == 0):
        write(panel, 0.5, 1 - (row + 0.5) / rows, "too few rows to hold any out", size=11)

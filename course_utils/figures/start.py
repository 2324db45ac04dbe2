"""Lesson 00: a first figure to try the controls on."""

import numpy as np

from course_utils import datasets
from course_utils.explorer import Explorer, Point, Sheet, slider
from course_utils.explorer.style import DATA, DECODED
from course_utils.figures.catalog import live
from course_utils.kernels import bases


@live
def few_numbers() -> Explorer:
    """One row of a photo, described by the average brightness of K equal stretches."""
    photo = datasets.photo("camera")
    columns = np.arange(photo.shape[1])
    sheet = Sheet()
    left, right = sheet.panels([1, 1.4], bare=[True, False])
    left.frame("a photo", photo.shape).picture(photo)
    right.chart("one row of it", "column", "brightness", (0, columns[-1]), (0, 300))
    right.label((120, 280), "— the row", DATA)
    right.label((350, 280), "━ from K numbers", DECODED)

    def draw(K: int, row: tuple[int, int]) -> str:
        x = photo[row[1]]
        stretches = np.eye(K)[columns * K // len(columns)]
        rebuilt = bases.decode(stretches, x @ stretches / stretches.sum(axis=0))
        left.line([(0, row[1]), (columns[-1], row[1])], DATA, 3)
        right.line(np.c_[columns, x], DATA, 1.2, name="row")
        right.line(np.c_[columns, rebuilt], DECODED, 3, name="rebuilt")
        return (
            f"Row {row[1]} has {len(x)} numbers. Rebuilt from {K}, "
            f"it is off by {np.abs(x - rebuilt).mean():.1f} grey levels on average."
        )

    return Explorer(
        sheet,
        draw,
        controls={
            "K": slider("numbers kept, K", 12, 1, 100),
            "row": Point(left, "the row", (40, 400), step=4, low=(40, 0), high=(40, 508)),
        },
        play=25,
        alt="A photo of a man with a tripod, and the brightness along one row of it. A staircase "
        "of K steps follows the broad shapes, and misses the thin tripod legs until K is large.",
    )

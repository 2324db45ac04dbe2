"""Lesson 03: one block of a photo, as 64 pixels and as 64 weights."""

import numpy as np
from numpy.typing import ArrayLike

from course_utils.explorer import Explorer, Grip, Panel, slider
from course_utils.explorer.style import BASIS, DATA, FAINT, GUIDE, WEIGHTS
from course_utils.figures.catalog import live
from course_utils.figures.common_marks import outline, rule
from course_utils.figures.dct_photo import Block, BlockPicker, cell_of, photo_sheet
from course_utils.kernels import bases, dct
from course_utils.kernels.arguments import Array
from course_utils.kernels.ranking import RankedWeights, ranks


@live
def block_grid(image: ArrayLike | None = None) -> Explorer:
    """The grid of 8×8 blocks on a photo, and one block laid out as a vector of 64."""
    sheet, photo = photo_sheet(image, grey=True)
    picker = BlockPicker(sheet.panel(14, 34, 230, 354), "click the photo", photo)
    picker.show(photo)
    zoom = picker.zoom_panel(sheet.panel(258, 34, 280, 354), "its blocks, enlarged")
    pixels = sheet.panel(740, 34, 120, 120).frame("one block", (8, 8))
    vector = sheet.panel(626, 200, 320, 130)
    vector.chart("its vector x", "entry", "grey level", (-0.5, 63.5), (0, 260))
    vector.set(xticks=range(0, 64, 8), yticks=(0, 128, 255))
    X, entries = dct.to_blocks(photo), np.arange(64)
    row_slider = slider("row of the block", 0, 0, 7)

    def draw(block: Block, row: int) -> str:
        x, (first, size) = X[picker.index(block)], picker.window(block)
        picker.mark_window(block)
        zoom.picture(picker.zoomed(photo, block), name="zoom")
        rule(zoom, tuple(size[::-1]), "white")
        outline(zoom, block - first)
        pixels.picture(x.reshape(8, 8), name="block")
        outline(pixels, (0, row), (8, 1))
        vector.bars(entries, x, np.where(entries // 8 == row, DATA, GUIDE), 1, name="vector")
        values = ", ".join(f"{value:.0f}" for value in x.reshape(8, 8)[row])
        return (
            f"The photo is {picker.grid[0]}×{picker.grid[1]} blocks, and this is number "
            f"{picker.index(block)}.\nIts row {row} fills entries {8 * row} to {8 * row + 7} "
            f"of x: {values}."
        )

    return Explorer(
        sheet,
        draw,
        controls={"row": row_slider, "block": picker.point},
        gestures=[Grip(pixels, row_slider, lambda row: (7.5, row))],
        play=2,
        alt="A photo, a part of it enlarged under a grid of 8 by 8 blocks, and one block whose "
        "eight rows are laid end to end as 64 bars. Neighbouring bars have similar heights.",
    )


@live
def block_weights(image: ArrayLike | None = None) -> Explorer:
    """Click a block: its 64 weights, and the block rebuilt from them, largest term first."""
    sheet, photo = photo_sheet(image, grey=True)
    picker = BlockPicker(sheet.panel(14, 34, 290, 354), "click a block", photo)
    picker.show(photo)
    squares = sheet.panel(324, 34, 290, 354).frame("its 64 weights (area = size)", (8, 8))
    rule(squares, (8, 8), FAINT)
    titles = ("the block", "rebuilt", "latest patch", "still missing")
    places = [(left, top) for top in (34, 238) for left in (634, 796)]
    given, rebuilt, latest, missing = (
        sheet.panel(*place, 150, 150).frame(title, (8, 8))
        for place, title in zip(places, titles, strict=True)
    )
    X, C, W = dct.to_blocks(photo), dct.basis(), RankedWeights(photo).weights

    def draw(block: Block, terms: int) -> str:
        x, w = X[picker.index(block)], W[picker.index(block)]
        rank = ranks(w)
        decoded = bases.decode(C, w * (rank < terms)) + 128
        picker.mark_block(block)
        _squares(squares, w, rank < terms)
        given.picture(x.reshape(8, 8), name="block")
        rebuilt.picture(decoded.reshape(8, 8), name="rebuilt")
        missing.picture((x - decoded).reshape(8, 8), (-128, 128), name="missing")
        left_over = f"The rebuilt pixels are off by {np.abs(x - decoded).mean():.1f} on average."
        if terms == 0:
            latest.label((3.5, 3.5), "none yet", GUIDE)
            return f"With no terms the block is the flat grey of the shift, 128.\n{left_over}"
        k = int(np.flatnonzero(rank == terms - 1)[0])
        outline(squares, cell_of(k), color=BASIS)
        latest.picture(C[:, k].reshape(8, 8), (-0.25, 0.25), name="latest")
        weight = f"{round(float(w[k]), 1) + 0.0:.1f}".replace("-", "−")
        return (
            f"Term {terms} adds {weight} times patch {k}. Weights in use are purple.\n{left_over}"
        )

    def block_at(index: np.intp) -> dict[str, Block]:
        row, column = divmod(int(index), int(picker.grid[0]))
        return {"block": (column, row)}

    spread = X.std(axis=1)
    return Explorer(
        sheet,
        draw,
        controls={"terms": slider("terms", 6, 0, 64), "block": picker.point},
        presets={
            "Flattest": block_at(spread.argmin()),
            "Strongest edge": block_at(spread.argmax()),
            "Finest texture": block_at(np.median(np.abs(W), axis=1).argmax()),
        },
        play=4,
        frames=65,
        alt="One block of a photo and its 64 weights, drawn as squares. A few large weights sit "
        "at the top left, and those few already rebuild the broad shape of the block.",
    )


def _squares(panel: Panel, w: Array, used: Array) -> None:
    """One square per weight, placed as its patch is in the basis; the largest fills its cell."""
    sides = 0.92 * np.sqrt(np.abs(w) / max(np.abs(w).max(), 1))
    corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2
    outlines = cell_of(np.arange(64))[:, None] + sides[:, None, None] * corners
    panel.shapes(outlines[~used], GUIDE, name="unused", alpha=0.6)
    panel.shapes(outlines[used], WEIGHTS, name="used")

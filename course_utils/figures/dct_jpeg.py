"""Lesson 03: what JPEG adds to the DCT, and what its quality setting buys."""

from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from course_utils import datasets
from course_utils.explorer import Explorer, Panel, slider, stops
from course_utils.explorer.style import DECODED, FAINT, GUIDE, INK, WEIGHTS
from course_utils.figures.catalog import live
from course_utils.figures.common_marks import rule
from course_utils.figures.dct_photo import Block, BlockPicker, cell_of, decibels, photo_sheet
from course_utils.kernels import dct, jpeg, neighbors
from course_utils.kernels.arguments import Array, as_count
from course_utils.kernels.ranking import RankedWeights

_NUMBER_SIZE = 11
_TABLE_SIDE = 293  # eight cells, each two lines of that size high
_PAIRS_SHOWN = 7
_CURVE_QUALITIES = (1, 3, 6, 10, 20, 35, 50, 65, 75, 85, 90, 95, 98, 100)
_PSNR_RANGE = (15, 60)


@live
def brightness_and_color(image: ArrayLike | None = None) -> Explorer:
    """A photo with its brightness averaged over squares, and with its colour averaged instead."""
    image = datasets.photo("coffee", color=True) if image is None else image
    sheet, photo = photo_sheet(image, longest=200)
    is_grey = photo.ndim == 2
    photo = np.dstack([photo] * 3) if is_grey else photo
    left = sheet.panel(60, 34, 400, 354).frame("coarse brightness Y, sharp colour", photo.shape)
    right = sheet.panel(500, 34, 400, 354).frame("sharp brightness, coarse Cb and Cr", photo.shape)

    def draw(side: int) -> str:
        no_brightness, no_color = neighbors.coarse_brightness_and_color(photo, side)
        left.picture(no_brightness, name="coarse brightness")
        right.picture(no_color, name="coarse color")
        if is_grey:
            right.notice("This photo is grey: it has no colour to lose.")
        saved = 1 - 1 / side**2
        return (
            f"Averaged over {side}×{side} squares, the left photo keeps {1 - saved / 3:.0%} of "
            f"its numbers and the right one {1 - 2 * saved / 3:.0%}."
        )

    return Explorer(
        sheet,
        draw,
        controls={"side": stops("side of a square", (1, 2, 3, 4, 6, 8, 12, 16), 4)},
        alt="Two versions of a colour photo. With its brightness averaged over small squares it "
        "is plainly blocky. With its colour averaged over the same squares it still looks sharp.",
    )


@live
def jpeg_block(image: ArrayLike | None = None) -> Explorer:
    """One block through JPEG's steps: the table, the levels, the zigzag and the run lengths."""
    sheet, photo = photo_sheet(image, grey=True)
    picker = BlockPicker(sheet.panel(44, 34, 200, 200), "click a block", photo)
    picker.show(photo)
    given = sheet.panel(20, 272, 116, 116).frame("the block", (8, 8))
    rebuilt = sheet.panel(152, 272, 116, 116).frame("decoded", (8, 8))
    steps = sheet.panel(310, 60, _TABLE_SIDE, _TABLE_SIDE).frame("step sizes", (8, 8))
    counts = sheet.panel(640, 60, _TABLE_SIDE, _TABLE_SIDE).frame("levels, and the zigzag", (8, 8))
    rule(steps, (8, 8), FAINT)
    path = cell_of(jpeg.zigzag_order())
    counts.line(path, FAINT, 1.5)
    X, W = dct.to_blocks(photo), RankedWeights(photo).weights

    def draw(block: Block, quality: int) -> str:
        table = jpeg.quantization_table(quality)
        levels = jpeg.quantize(W[picker.index(block)].reshape(8, 8), table)
        ordered = jpeg.zigzag(levels)
        picker.mark_block(block)
        given.picture(X[picker.index(block)].reshape(8, 8), name="block")
        rebuilt.picture(dct.inverse(levels * table) + 128, name="decoded")
        _numbers(steps, table, "steps")
        _numbers(counts, levels, "levels")
        last = np.flatnonzero(ordered).max(initial=0)
        counts.line(path[: last + 1], WEIGHTS, 4, alpha=0.25, name="zigzag")
        counts.dots(path[ordered != 0], FAINT, 24)
        return (
            f"Levels that are not zero: {np.count_nonzero(levels)} of 64. "
            f"Along the zigzag, as (zeros skipped, level):\n{_pairs(ordered)}"
        )

    return Explorer(
        sheet,
        draw,
        controls={"quality": slider("quality", 10, 1, 95), "block": picker.point},
        alt="JPEG's table of step sizes, which grow towards the bottom right, and one block's "
        "levels. The few that are not zero lie at the top left, at the start of a zigzag path.",
    )


def _numbers(panel: Panel, table: Array, name: str) -> None:
    """An 8×8 table with its zeros left blank. One label per column is eight times quicker."""
    for x, column in enumerate(table.T):
        text = "\n\n".join(str(number or "") for number in column)
        panel.label((x, 3.5), text, INK, size=_NUMBER_SIZE, halo=False, name=f"{name} {x}")


def _pairs(ordered: Array) -> str:
    runs, values, _ = jpeg.run_lengths(ordered)
    pairs = [f"({run}, {value})" for run, value in zip(runs, values, strict=True)]
    if ordered[-1] == 0:
        pairs[-1] = "end"
    if len(pairs) > _PAIRS_SHOWN + 2:
        pairs[_PAIRS_SHOWN:-1] = ["…"]
    return "  ".join(pairs).replace("-", "−")


@live
def jpeg_quality(image: ArrayLike | None = None, quality: int = 10) -> Explorer:
    """A real JPEG file at each quality: the picture in it, its size in bytes and its PSNR."""
    quality = as_count(quality, "quality", 1, 100)
    sheet, photo = photo_sheet(image)
    picker = BlockPicker(sheet.panel(14, 34, 354, 354), "the JPEG file", photo, "the close-up")
    before = picker.zoom_panel(sheet.panel(386, 34, 160, 160), "original, close up")
    after = picker.zoom_panel(sheet.panel(386, 228, 160, 160), "JPEG, close up")

    @lru_cache(maxsize=1)  # dragging the patch leaves the file as it is
    def file_at(quality: int) -> tuple[int, float, Array]:
        data = jpeg.encode(photo, quality)
        decoded = jpeg.decode(data)
        return len(data), dct.psnr(photo, decoded), decoded.astype(np.uint8)

    def spot(quality: int) -> tuple[float, float]:
        size, psnr, _ = file_at(quality)
        return size / 1000, float(np.clip(psnr, *_PSNR_RANGE))

    curve = np.array([spot(quality) for quality in _CURVE_QUALITIES])
    chart = sheet.panel(636, 34, 300, 300)
    kilobytes = (0, 1.08 * curve[:, 0].max())
    chart.chart("quality 1 to 100", "file size (kB)", "PSNR (dB)", kilobytes, _PSNR_RANGE)
    chart.line(curve, GUIDE, name="curve")

    def draw(quality: int, zoom: Block) -> str:
        size, psnr, decoded = file_at(quality)
        picker.show(decoded, name="decoded")
        picker.mark_window(zoom)
        before.picture(picker.zoomed(photo, zoom), name="original patch")
        after.picture(picker.zoomed(decoded, zoom), name="JPEG patch")
        chart.dots(spot(quality), DECODED, 13, name="this file").set_clip_on(False)
        verdict = (
            f"That is {size / photo.size:.1%} of the {photo.size:,} bytes of raw pixels."
            if size < photo.size
            else f"That is more than the raw pixels ({photo.size:,}): headers and tables count too."
        )
        return f"At quality {quality} the file has {size:,} bytes and {decibels(psnr)}.\n{verdict}"

    return Explorer(
        sheet,
        draw,
        controls={"quality": slider("quality", quality, 1, 100), "zoom": picker.point},
        alt="A photo saved as a JPEG file, a patch of it enlarged beside the original, and a curve "
        "of PSNR against file size. The first few kilobytes buy the most quality.",
    )

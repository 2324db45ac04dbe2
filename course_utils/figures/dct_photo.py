"""Lesson 03: what its photo figures share. A small working copy, and a block picked in it."""

import numpy as np
from ipywidgets import SelectionSlider
from numpy.typing import ArrayLike

from course_utils import datasets
from course_utils.explorer import Panel, Point, Sheet, stops
from course_utils.explorer.style import DATA, GUIDE
from course_utils.figures.common_marks import outline
from course_utils.figures.common_numbers import percent
from course_utils.kernels import jpeg
from course_utils.kernels.arguments import Array, as_number
from course_utils.kernels.blocks import as_image, pad_edges, padded_shape, require_pixel_range

LONGEST_SIDE = 512
ZOOM_BLOCKS = 5
_PERCENTS = [0, 0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 70, 100]

Block = tuple[int, int]  # column, row


def photo_sheet(
    image: ArrayLike | None, grey: bool = False, longest: int = LONGEST_SIDE
) -> tuple[Sheet, Array]:
    """A uint8 copy of `image` that keeps a slider live, and a sheet that says how it was made.

    The sheet's panels must end 388 pixels from its top.
    """
    given = datasets.photo("camera") if image is None else as_image(image)
    middle = _middle(given, max(2 * min(given.shape[:2]), longest))
    small = datasets.reduced(middle, longest) if max(middle.shape[:2]) > longest else middle
    require_pixel_range(small)
    photo = np.rint(small.astype(float)).clip(0, 255).astype(np.uint8)
    steps = []
    if middle.shape != given.shape:
        steps.append("cropped to its middle")
    if small.shape != middle.shape:
        steps.append("reduced")
    if grey and photo.ndim == 3:
        photo = jpeg.to_ycbcr(photo)[..., 0].astype(np.uint8)
        steps.append("in grey")
    sheet = Sheet()
    if steps:
        note = f"Working on a {_size(photo)} copy of the {_size(given)} photo: {', '.join(steps)}."
        strip = sheet.panel(14, 390, 932, 20)
        strip.set_axis_off()
        strip.label((0.5, 0.5), note, GUIDE, size=11, name="note")
    return sheet, photo


def _middle(image: Array, longest: int) -> Array:
    """A panorama reduced whole would be a few pixels high."""
    top, left = (max(0, side - longest) // 2 for side in image.shape[:2])
    return image[top : top + longest, left : left + longest]


def _size(image: Array) -> str:
    return f"{image.shape[1]}×{image.shape[0]}"


def block_grid_shape(photo: Array) -> tuple[int, int]:
    """How many rows and columns of blocks cover `photo`."""
    height, width = padded_shape(photo.shape)[:2]
    return height // 8, width // 8


class BlockPicker:
    """Frames a panel in units of blocks, so that `point` is a block's (column, row)."""

    def __init__(self, panel: Panel, title: str, photo: Array, label: str = "the block") -> None:
        self._padded_shape = padded_shape(photo.shape)
        self.grid = np.array(block_grid_shape(photo)[::-1])
        self.panel = panel.frame(title, block_grid_shape(photo))
        start = int(0.52 * self.grid[0]), int(0.3 * self.grid[1])
        self.point = Point(panel, label, start, step=1, anywhere=True)

    def show(self, image: Array, name: str = "photo") -> None:
        padded = pad_edges(image, self._padded_shape, image.dtype)
        self.panel.picture(padded, name=name)

    def index(self, block: Block) -> int:
        """The block's row in `to_blocks`."""
        return int(block[1] * self.grid[0] + block[0])

    def window(self, block: Block) -> tuple[Array, Array]:
        """The first block of the square around `block`, and the square's size in blocks."""
        size = np.minimum(self.grid, ZOOM_BLOCKS)
        return np.clip(block - size // 2, 0, self.grid - size), size

    def zoom_panel(self, panel: Panel, title: str) -> Panel:
        return panel.frame(title, tuple(self.window((0, 0))[1][::-1]))

    def zoomed(self, image: Array, block: Block) -> Array:
        """The window's pixels, in whole blocks."""
        (left, top), (width, height) = (8 * part for part in self.window(block))
        pixels = image[top : top + height, left : left + width]
        return pad_edges(pixels, padded_shape(pixels.shape), pixels.dtype)

    def mark_window(self, block: Block) -> None:
        outline(self.panel, *self.window(block), name="window")

    def mark_block(self, block: Block) -> None:
        self.panel.dots(block, DATA, 7, "s", name="picked", mew=1.5)


def cell_of(k: ArrayLike) -> Array:
    """The (column, row) at which entry k of a flattened block is drawn."""
    return np.stack(np.divmod(k, 8)[::-1], axis=-1)


def keep_slider(keep: float) -> SelectionSlider:
    """The share of the weights kept, in roughly logarithmic steps that include `keep`."""
    keep = as_number(keep, "keep", 0, 1)
    shares = sorted({keep, *(round(stop / 100, 4) for stop in _PERCENTS)})
    return stops("share kept", {percent(share): share for share in shares}, keep)


def decibels(psnr: float) -> str:
    """Above 100 dB only the rounding of single precision is left."""
    return f"{psnr:.1f} dB" if psnr < 100 else "∞ dB"

"""Text that changes with every frame.

Matplotlib takes 9 ms to set a sentence and Pillow 0.4 ms, so on screen Pillow sets it.
"""

from functools import lru_cache
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.text import Text
from matplotlib.transforms import Bbox
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from course_utils.explorer.style import DPI, TEXT_SIZE

_FONT_FILE = Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf")
_SHARE_BEFORE_ANCHOR = {"left": 0.0, "bottom": 0.0, "center": 0.5, "right": 1.0, "top": 1.0}
_MARGIN = 2
_HALO_OPACITY = [min(255, 8 * level) for level in range(256)]


@lru_cache(maxsize=32)
def _font(pixels: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_FONT_FILE, pixels, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=1024)
def _measure(text: str, pixels: float) -> tuple[int, int]:
    lines = text.split("\n")
    width = max(_font(pixels).getlength(line) for line in lines)
    return int(width) + 2 * _MARGIN, int(1.2 * pixels * len(lines)) + _MARGIN


def text_width(text: str, size: float) -> int:
    """The width in pixels of `text` set at `size` points."""
    return _measure(text, size * DPI / 72)[0]


def wrapped(text: str, size: float, width: float) -> str:
    """`text` broken between words into lines of at most `width` pixels."""
    if text_width(text, size) <= width:
        return text
    lines = []
    for paragraph in text.split("\n"):
        used = np.inf
        for word in paragraph.split(" "):
            needed = _font(size * DPI / 72).getlength(f" {word}")
            if used + needed > width:
                lines.append(word)
                used = needed
            else:
                lines[-1] += f" {word}"
                used += needed
    return "\n".join(lines)


def abridged(text: str, width: float, size: float = TEXT_SIZE) -> str:
    """`text` in at most `width` pixels. The middle goes, as long names often differ at the end."""
    whole = text = " ".join(text.split())
    for kept in range(min(len(whole) - 1, int(width / 4)), 1, -1):
        if text_width(text, size) <= width:
            break
        text = f"{whole[: kept - kept // 2]}…{whole[-(kept // 2) :]}"
    return text


def fitting_size(text: str, width: float, largest: int) -> int:
    """The largest type in which `text` fits into `width` pixels."""
    return next((size for size in range(largest, 4, -1) if text_width(text, size) <= width), 4)


@lru_cache(maxsize=128)
def _stamp(text: str, pixels: float, color: str, align: str, halo: bool) -> np.ndarray:
    width, height = _measure(text, pixels)
    ink = Image.new("L", (width, height))
    share = _SHARE_BEFORE_ANCHOR[align]
    for row, line in enumerate(text.split("\n")):
        left = _MARGIN + round(share * (width - _measure(line, pixels)[0]))
        ImageDraw.Draw(ink).text((left, 1 + round(1.2 * pixels * row)), line, 255, _font(pixels))
    stamp = Image.new("RGB", ink.size, "white" if halo else color)
    stamp.paste(color, mask=ink)
    stamp.putalpha(ink.filter(ImageFilter.BoxBlur(2)).point(_HALO_OPACITY) if halo else ink)
    return np.ascontiguousarray(np.asarray(stamp)[::-1])


class Label(Text):
    """Upright plain text, with a white halo to lift it off whatever lies beneath."""

    def __init__(self, x: float, y: float, text: str, halo: bool, **properties: Any) -> None:
        super().__init__(x, y, text, parse_math=False, clip_on=False, zorder=9, **properties)
        self.halo = halo

    def set_clip_path(self, path: Any, transform: Any = None) -> None:
        """A label is never clipped, so spare it the work."""

    def get_window_extent(self, renderer: Any = None, dpi: Any = None) -> Bbox:
        width, height = _measure(self.get_text(), self._pixels())
        x, y = self.get_transform().transform(self.get_position())
        left = x - width * _SHARE_BEFORE_ANCHOR[self.get_horizontalalignment()]
        bottom = y - height * _SHARE_BEFORE_ANCHOR[self.get_verticalalignment()]
        return Bbox.from_bounds(left, bottom, width, height)

    def draw(self, renderer: RendererBase) -> None:
        if not isinstance(renderer, RendererAgg):
            super().draw(renderer)
        elif self.get_visible() and self.get_text():
            color = matplotlib.colors.to_hex(self.get_color())
            align = self.get_horizontalalignment()
            stamp = _stamp(self.get_text(), self._pixels(), color, align, self.halo)
            box = self.get_window_extent()
            renderer.draw_image(renderer.new_gc(), round(box.x0), round(box.y0), stamp)

    def _pixels(self) -> float:
        return float(self.get_fontsize()) * self.figure.dpi / 72

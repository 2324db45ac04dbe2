"""Arrows and pictures, each many times cheaper to draw than matplotlib's general ones."""

import matplotlib
import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.path import Path
from matplotlib.transforms import IdentityTransform
from PIL import Image


class Vector(Artist):
    """An arrow from `start` to `tip`, whose head keeps its size on screen."""

    zorder = 4

    def __init__(self, start: np.ndarray, tip: np.ndarray, color: str, width: float) -> None:
        super().__init__()
        self.start, self.tip, self.color, self.width = start, tip, color, width

    def draw(self, renderer: RendererBase) -> None:
        start, tip = self.get_transform().transform([self.start, self.tip])
        length = np.hypot(*(tip - start))
        if not (self.get_visible() and 0.5 < length < np.inf):
            return
        along = (tip - start) / length
        across = np.array([-along[1], along[0]])
        length = min(length, 1e5)  # Agg's fixed-point coordinates wrap around far off screen
        shaft = float(np.asarray(renderer.points_to_pixels(self.width))) / 2
        head = min(7 * shaft + 4, length)
        side = [(0, shaft), (length - head, shaft), (length - head, max(0.42 * head, shaft))]
        outline = [*side, (length, 0), *((a, -b) for a, b in reversed(side))]
        corners = start + np.array(outline) @ [along, across]
        fill = matplotlib.colors.to_rgba(self.color, self.get_alpha())
        renderer.draw_path(_brush(self, renderer), Path(corners), IdentityTransform(), fill)


class Picture(Artist):
    """A uint8 grey, RGB or RGBA array stretched over `extent`, row 0 at `extent`'s top."""

    zorder = 0

    def __init__(self, pixels: np.ndarray, extent: tuple[float, ...], smooth: bool) -> None:
        super().__init__()
        self.pixels, self.extent, self.smooth = pixels, extent, smooth

    def draw(self, renderer: RendererBase) -> None:
        if not self.get_visible():
            return
        left, right, bottom, top = self.extent
        corners = self.get_transform().transform([(left, bottom), (right, top)]).round()
        zoom = renderer.get_image_magnification()
        width, height = np.maximum(np.abs(corners[1] - corners[0]) * zoom, 1).astype(int)
        upright = corners[0, 1] < corners[1, 1]
        image = Image.fromarray(self.pixels[::-1] if upright else self.pixels)
        blend = self.smooth or width < image.width
        resample = Image.Resampling.BILINEAR if blend else Image.Resampling.NEAREST
        rgba = np.array(image.resize((width, height), resample).convert("RGBA"))
        x, y = corners.min(axis=0)
        renderer.draw_image(_brush(self, renderer), x, y, rgba)


def _brush(artist: Artist, renderer: RendererBase) -> GraphicsContextBase:
    brush = renderer.new_gc()
    brush.set_linewidth(0)
    if artist.get_clip_on():
        brush.set_clip_rectangle(artist.get_clip_box())
    return brush

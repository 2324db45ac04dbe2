"""From control values to pixels: draw the still parts once, and blit the rest over them."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import RendererAgg
from PIL import Image

from course_utils.explorer.sheet import WIDTH, Sheet
from course_utils.explorer.stand_in import StandIn
from course_utils.explorer.style import DPI, course_style

Values = Mapping[str, Any]
_ABOVE_THE_STILL_PARTS = 100


class Scene:
    """A sheet in two layers: what is already on it, and what `draw` adds.

    `draw` takes, by name, the controls that it needs. What it adds is removed before it runs again.
    """

    def __init__(self, sheet: Sheet, draw: Callable[..., Any], yours: StandIn | None) -> None:
        self.sheet, self._draw = sheet, draw
        self._needs = list(inspect.signature(draw).parameters)
        self._yours = yours if yours and yours.is_students else None
        if self._yours:
            sheet.make_room_for_banner()
        self.caption = ""
        self.moving: list[Artist] = []
        self.unfinished = False
        self._steps: Iterator[str | None] = iter(())
        self._drawn_for: Values | None = None
        self._backdrop: _Backdrop | None = None

    def start(self, values: Values) -> None:
        """Draw the first picture for these values, unless they are the ones on show."""
        if values == self._drawn_for:
            return
        self._drawn_for = None
        self._steps = self._pictures(values)
        self.step()
        self._drawn_for = values

    def step(self) -> None:
        """Draw the next picture of a `draw` that yields several."""
        while self.moving:
            self.moving.pop().remove()
        self.unfinished = False
        drawn_for, self._drawn_for = self._drawn_for, None
        with course_style(), self._collecting():
            self.caption = self._advance()
            self.sheet.caption(self.caption)
            if self._yours:
                self.sheet.banner(*self._yours.banner())
        self._drawn_for = drawn_for
        for artist in self.moving:
            artist.set_zorder(artist.get_zorder() + _ABOVE_THE_STILL_PARTS)

    def finish(self, values: Values) -> None:
        self.start(values)
        while self.unfinished:
            self.step()

    def _advance(self) -> str:
        try:
            caption = next(self._steps)
        except StopIteration as last:
            return last.value or ""
        self.unfinished = True
        return caption or ""

    def _pictures(self, values: Values) -> Iterator[str | None]:
        result = self._draw(**{name: values[name] for name in self._needs})
        return (yield from result) if inspect.isgenerator(result) else result

    def image(self, width: int = WIDTH) -> Image.Image:
        """The picture as it stands, `width` pixels across."""
        self._backdrop = self._backdrop or _Backdrop(self, WIDTH)
        backdrop = self._backdrop if width == WIDTH else _enlarged(self._backdrop, width)
        return backdrop.under(self.moving)

    @contextmanager
    def _collecting(self) -> Iterator[None]:
        before = set(self._artists())
        try:
            yield
        finally:
            self.moving.extend(artist for artist in self._artists() if artist not in before)

    def _artists(self) -> list[Artist]:
        owners = [self.sheet, *self.sheet.axes]
        return [artist for owner in owners for artist in owner.get_children()]


class _Backdrop:
    """The pixels of everything that does not move, at one width."""

    def __init__(self, scene: Scene, width: int) -> None:
        self.scene, self._dpi = scene, DPI * width / WIDTH
        self._size = width, round(scene.sheet.height * width / WIDTH)
        self._renderer = RendererAgg(*self._size, self._dpi)
        shown = [artist for artist in scene.moving if artist.get_visible()]
        with self._resolution(), course_style():
            for artist in shown:
                artist.set_visible(False)
            scene.sheet.draw(self._renderer)
            for artist in shown:
                artist.set_visible(True)
        self._pixels = self._renderer.copy_from_bbox(self._renderer.bbox)

    def under(self, artists: list[Artist]) -> Image.Image:
        self._renderer.restore_region(self._pixels)
        with self._resolution():
            for artist in sorted(artists, key=Artist.get_zorder):
                artist.draw(self._renderer)
        return Image.frombytes("RGB", self._size, self._renderer.buffer_rgba(), "raw", "RGBX")

    @contextmanager
    def _resolution(self) -> Iterator[None]:
        self.scene.sheet.set_dpi(self._dpi)
        try:
            yield
        finally:
            self.scene.sheet.set_dpi(DPI)


@lru_cache(maxsize=1)  # 14 MB each on a dense screen, so only the figure in use keeps one
def _enlarged(backdrop: _Backdrop, width: int) -> _Backdrop:
    return _Backdrop(backdrop.scene, width)

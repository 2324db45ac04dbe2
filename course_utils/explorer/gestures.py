"""What the pointer and the arrow keys can do to a picture. Each gesture sets controls."""

from collections.abc import Callable
from typing import Any

import ipywidgets as widgets
import numpy as np
import traitlets
from numpy.typing import ArrayLike

from course_utils.explorer.controls import place_of, positions
from course_utils.explorer.panel import Panel

Pair = tuple[float, float]


class Gesture:
    """Something to grab in a panel: a ring at `spot()`, the whole panel, or both."""

    panel: Panel
    description: str
    cursor = ""  # if set, a press anywhere in the panel starts the gesture

    def spot(self) -> ArrayLike | None:
        """Where the ring is, in the panel's coordinates."""
        return None

    def begin(self) -> None:
        """The pointer has gone down."""

    def drag(self, path: np.ndarray) -> None:
        """The pointer has followed `path` since it went down: one (x, y) per row."""
        raise NotImplementedError

    def nudge(self, right: int, up: int, shift: bool) -> None:
        """Arrow keys have been pressed, so many times in each direction."""
        raise NotImplementedError


class _PointerControl(widgets.ValueWidget, Gesture):
    """A control that lives in the picture, and so has no view of its own."""

    def open(self) -> None:
        """There is nothing to tell the browser."""

    def _step(self, right: int, up: int, size: float) -> np.ndarray:
        return np.array([right, -up if self.panel.yaxis_inverted() else up]) * size


class Point(_PointerControl):
    """A draggable (x, y), snapped to multiples of `step` and kept between `low` and `high`.

    With `anywhere`, a click in the panel also moves it there.
    """

    def __init__(
        self,
        panel: Panel,
        label: str,
        value: Pair,
        step: float = 0.1,
        low: Pair | None = None,
        high: Pair | None = None,
        anywhere: bool = False,
    ) -> None:
        corners = np.sort([panel.get_xlim(), panel.get_ylim()]).T / step
        self.panel, self.description, self.step = panel, label, step
        self.min = low or self._pair(np.ceil(corners[0] - 1e-9) * step)
        self.max = high or self._pair(np.floor(corners[1] + 1e-9) * step)
        self.cursor = "crosshair" if anywhere else ""
        super().__init__(value=value)

    @traitlets.validate("value")
    def _within_bounds(self, proposal: Any) -> Pair:
        x, y = proposal["value"]
        if not np.isfinite([x, y]).all():
            raise ValueError(f"{self.description} is ({x}, {y}). Pass two finite numbers.")
        return self._pair(np.clip((x, y), self.min, self.max))

    def _pair(self, xy: np.ndarray) -> Pair:
        x, y = (round(v) if isinstance(self.step, int) else round(v, 10) + 0.0 for v in xy.tolist())
        return x, y

    def extremes(self) -> list[Pair]:
        (left, bottom), (right, top) = self.min, self.max
        return [self.min, (right, bottom), (0, 0), (left, top), self.max]

    def spot(self) -> Pair:
        return self.value

    def drag(self, path: np.ndarray) -> None:
        self.value = np.round(path[-1] / self.step) * self.step

    def nudge(self, right: int, up: int, shift: bool) -> None:
        self.value = self.value + self._step(right, up, self.step * (5 if shift else 1))


class Sketch(_PointerControl):
    """Strokes drawn in a panel: a tuple of strokes, each a tuple of (x, y).

    The first stroke by hand replaces a drawing that was set any other way.
    """

    cursor = "crosshair"

    def __init__(self, panel: Panel, label: str, value: tuple[tuple[Pair, ...], ...] = ()) -> None:
        super().__init__(value=value)
        self.panel, self.description = panel, f"{label} (Shift and an arrow key draws)"
        self._corners = np.sort([panel.get_xlim(), panel.get_ylim()]).T
        self._pen = self._corners.mean(axis=0)
        self._by_hand: tuple[Any, ...] = ()
        self._earlier: tuple[Any, ...] = ()

    def extremes(self) -> list[Any]:
        low, high = map(tuple, self._corners)
        return [(), ((low,),), ((low, high),)]

    def spot(self) -> np.ndarray:
        return self._pen

    def begin(self) -> None:
        self._earlier = self.value if self.value == self._by_hand else ()

    def drag(self, path: np.ndarray) -> None:
        path = np.clip(path, *self._corners)
        self._pen = path[-1]
        self.value = self._by_hand = (*self._earlier, tuple(map(tuple, path.tolist())))

    def nudge(self, right: int, up: int, shift: bool) -> None:
        step = self._step(right, up, np.ptp(self._corners[:, 0]) / 16)
        path = np.clip([self._pen, self._pen + step], *self._corners)
        self._pen = path[-1]
        if shift:
            self.begin()
            self.drag(path)


class Grip(Gesture):
    """A ring that moves a slider, to the value whose `place(value)` is nearest the pointer."""

    def __init__(
        self, panel: Panel, slider: widgets.ValueWidget, place: Callable[[Any], ArrayLike]
    ) -> None:
        self.panel, self.description = panel, slider.description
        self._slider, self._place = slider, place

    def spot(self) -> ArrayLike:
        return self._place(self._slider.value)

    def drag(self, path: np.ndarray) -> None:
        values = positions(self._slider)
        places = np.array([self._place(value) for value in values])
        on_screen = self.panel.transData.transform
        distances = np.linalg.norm(on_screen(places) - on_screen(path[-1]), axis=1)
        self._slider.value = values[distances.argmin()]

    def nudge(self, right: int, up: int, shift: bool) -> None:
        _advance(self._slider, (right + up) * (5 if shift else 1))


class Turn(Gesture):
    """Dragging across a panel turns a 3-D view: two sliders, in degrees."""

    cursor = "grab"

    def __init__(
        self, panel: Panel, azimuth: widgets.ValueWidget, elevation: widgets.ValueWidget
    ) -> None:
        self.panel, self.description = panel, "turn the view"
        self._azimuth, self._elevation = azimuth, elevation
        self.begin()

    def begin(self) -> None:
        self._start = np.array([self._azimuth.value, self._elevation.value])

    def drag(self, path: np.ndarray) -> None:
        first, last = self.panel.transLimits.transform(path[[0, -1]])
        self._turn_to(*(self._start - 180 * (last - first)))

    def nudge(self, right: int, up: int, shift: bool) -> None:
        degrees = 15 if shift else 5
        self._turn_to(self._azimuth.value - degrees * right, self._elevation.value - degrees * up)

    def _turn_to(self, azimuth: float, elevation: float) -> None:
        if self._azimuth.max - self._azimuth.min >= 360:
            azimuth = (azimuth - self._azimuth.min) % 360 + self._azimuth.min
        self._azimuth.value, self._elevation.value = round(azimuth), round(elevation)


def _advance(slider: widgets.ValueWidget, steps: int) -> None:
    values = positions(slider)
    slider.value = values[np.clip(place_of(slider) + steps, 0, len(values) - 1)]

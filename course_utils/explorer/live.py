"""An explorer in the browser: the screen, its controls, and the messages between them."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
import numpy as np
import traitlets
from threadpoolctl import ThreadpoolController

from course_utils.explorer.controls import place_of, positions
from course_utils.explorer.explorer import Explorer, close_widgets
from course_utils.explorer.gestures import Gesture
from course_utils.explorer.sheet import WIDTH
from course_utils.explorer.still import data_address

_WIDEST = 3 * WIDTH
_THREADS = ThreadpoolController()


def asset(*names: str) -> str:
    """Files of this folder, joined: a widget's script cannot import another."""
    return "\n".join(Path(__file__).with_name(name).read_text(encoding="utf-8") for name in names)


class Screen(anywidget.AnyWidget):
    """Shows frames, and reports the pointer in fractions of the picture."""

    _esm = asset("keys.js", "screen.js")
    _css = asset("screen.css")
    alt = traitlets.Unicode().tag(sync=True)
    frame = traitlets.Dict().tag(sync=True)
    pace = traitlets.Float(0).tag(sync=True)  # Play's steps a second; 0 while paused


class LiveView:
    """Redraws whenever a control moves.

    No queue can build: ipywidgets sends a control's next value only once the kernel is idle,
    and the screen sends its next request only once the last is answered.
    """

    def __init__(self, explorer: Explorer) -> None:
        self.explorer = explorer
        self.screen = Screen(alt=explorer.alt)
        self._answered = self._serial = 0
        self._busy = False
        self._press: float | None = None
        self._play = widgets.ToggleButton(description="Play")
        self._play.observe(self._toggle_play, "value")
        self._buttons = self._preset_buttons()
        self._bar = widgets.Box(list(self._bar_items())).add_class("course-controls")
        self.box = widgets.VBox([self.screen, self._bar]).add_class("course-explorer")
        self.screen.on_msg(self._answer)
        for control in explorer.controls.values():
            control.observe(self._refresh, "value")
        with self._one_frame(WIDTH):
            explorer.scene.finish(explorer.values)

    def close(self) -> None:
        for control in self.explorer.controls.values():
            control.unobserve(self._refresh, "value")
        close_widgets([self.box, self._bar, self.screen, self._play, *self._buttons])

    def _bar_items(self) -> Iterator[widgets.Widget]:
        for name, control in self.explorer.controls.items():
            if name == self.explorer.scrub and self.explorer.play:
                yield self._play
            if not isinstance(control, Gesture):
                yield control
        yield from self._buttons

    def _preset_buttons(self) -> list[widgets.Button]:
        presets = dict(self.explorer.presets)
        if presets or self.explorer.gestures or len(self.explorer.controls) > 2:
            presets["Reset"] = self.explorer.start
        buttons = [widgets.Button(description=label) for label in presets]
        for button, values in zip(buttons, presets.values(), strict=True):
            button.on_click(self._applying(values))
        return buttons

    def _applying(self, preset: Mapping[str, Any]) -> Callable[[Any], None]:
        def apply(_: Any) -> None:
            with self._one_frame():
                self._play.value = False
                self.explorer.move(preset)

        return apply

    def _refresh(self, _: Any) -> None:
        if not self._busy:
            with self._one_frame():
                pass

    def _toggle_play(self, _: Any) -> None:
        slider = self.explorer.controls[str(self.explorer.scrub)]
        values = positions(slider)
        if self._play.value and place_of(slider) == len(values) - 1:
            slider.value = values[0]
        self._play.description = "Pause" if self._play.value else "Play"
        self.screen.pace = self.explorer.play if self._play.value else 0

    def _answer(self, _: Any, request: dict[str, Any], __: Any) -> None:
        self._answered = request["ticket"]
        sharp = request["kind"] == "sharp"
        with self._one_frame(int(np.clip(request["width"], WIDTH, _WIDEST)) if sharp else None):
            match request["kind"]:
                case "drag":
                    self._drag(self.explorer.gestures[request["target"]], request)
                case "nudge":
                    gesture = self.explorer.gestures[request["target"]]
                    gesture.nudge(request["right"], request["up"], request["shift"])
                case "tick" if self._play.value:
                    self._tick()
                case "more" if self.explorer.scene.unfinished:
                    self.explorer.scene.step()

    def _drag(self, gesture: Gesture, request: dict[str, Any]) -> None:
        if request["press"] != self._press:
            self._press = request["press"]
            gesture.begin()
        on_sheet = self.explorer.scene.sheet.transFigure.transform(request["path"])
        gesture.drag(gesture.panel.transData.inverted().transform(on_sheet))

    def _tick(self) -> None:
        slider = self.explorer.controls[str(self.explorer.scrub)]
        values = positions(slider)
        following = place_of(slider) + 1
        slider.value = values[min(following, len(values) - 1)]
        self._play.value = following < len(values) - 1

    @contextmanager
    def _one_frame(self, lossless_width: int | None = None) -> Iterator[None]:
        """Let any number of controls move, then send one frame: the picture, or what failed."""
        self._busy = True
        frame = {**self.screen.frame, "error": "", "unfinished": False}
        try:
            # BLAS threads spin on after a product, on the cores that the browser needs.
            with _THREADS.limit(limits=1):
                yield
                frame |= self._picture(lossless_width)
        except Exception as error:
            self._play.value = False
            frame["error"] = f"This figure could not be drawn. {type(error).__name__}: {error}"
        finally:
            self._busy = False
        self._serial += 1
        self.screen.frame = frame | {"serial": self._serial, "answered": self._answered}

    def _picture(self, lossless_width: int | None) -> dict[str, Any]:
        scene = self.explorer.scene
        scene.start(self.explorer.values)
        if lossless_width:
            image = data_address(scene.image(lossless_width), "png", compress_level=1)
        else:
            image = data_address(scene.image(), "jpeg", quality=90, subsampling=0)
        return {
            "image": image,
            "lossless_width": lossless_width or 0,
            "caption": scene.caption,
            "unfinished": scene.unfinished,
            "targets": [self._target(gesture) for gesture in self.explorer.gestures],
        }

    def _target(self, gesture: Gesture) -> dict[str, Any]:
        size, panel, spot = self.explorer.scene.sheet.bbox.size, gesture.panel, gesture.spot()
        if spot is not None:
            pixel = np.clip(panel.transData.transform(spot), panel.bbox.p0, panel.bbox.p1)
            spot = (pixel / size).tolist()
        return {
            "label": gesture.description,
            "spot": spot,
            "area": (panel.bbox.get_points() / size).ravel().tolist() if gesture.cursor else None,
            "cursor": gesture.cursor,
        }

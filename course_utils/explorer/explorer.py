"""One declaration of a figure, from which every form of it comes."""

import weakref
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import numpy as np
from PIL import Image

from course_utils.explorer.controls import place_of, positions, readout
from course_utils.explorer.gestures import Gesture
from course_utils.explorer.scene import Scene
from course_utils.explorer.sheet import WIDTH, Sheet
from course_utils.explorer.stand_in import StandIn
from course_utils.explorer.style import DPI, course_style

_STILLS = (".png", ".svg", ".pdf")


class Explorer:
    """A figure and its controls. As the last line of a cell it shows itself, live.

    Parameters
    ----------
    sheet : with everything that never changes already drawn on it.
    draw : draws what changes, from the controls that it names, and returns the caption.
        A slow one may `yield` a caption whenever it has drawn a picture worth showing.
    alt : what to notice, for a reader who cannot see the picture.
    controls : sliders, choices, and the `Point`s and `Sketch`es that live in the picture.
    gestures : `Grip`s and `Turn`s, which move sliders from the picture.
    presets : {button label: control values}; the other controls go back to their start.
    kept : the controls that presets leave as they are.
    scrub : the control that still works in an export and runs in a GIF; by default the first.
    play : give that control a Play button, at so many steps a second.
    frames : the most pictures that an export holds of it.
    yours : the student's function that the figure calls, to say so in the picture.
    """

    def __init__(
        self,
        sheet: Sheet,
        draw: Callable[..., Any] = lambda: None,
        *,
        alt: str,
        controls: Mapping[str, widgets.ValueWidget] | None = None,
        gestures: Sequence[Gesture] = (),
        presets: Mapping[str, Mapping[str, Any]] | None = None,
        kept: Sequence[str] = (),
        scrub: str | None = None,
        play: float = 0,
        frames: int = 31,
        yours: StandIn | None = None,
    ) -> None:
        self.scene = Scene(sheet, draw, yours)
        self.name, self.alt, self.play, self.frames = "figure", alt, play, frames
        self.controls = dict(controls or {})
        in_picture = [control for control in self.controls.values() if isinstance(control, Gesture)]
        self.gestures = [*gestures, *in_picture]
        beside = (name for name, control in self.controls.items() if control not in in_picture)
        self.scrub = scrub or next(beside, None)
        self.start = self.values
        afresh = {name: value for name, value in self.start.items() if name not in kept}
        self.presets = {label: {**afresh, **values} for label, values in (presets or {}).items()}
        weakref.finalize(self, close_widgets, list(self.controls.values())).atexit = False

    @property
    def values(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    @property
    def caption(self) -> str:
        """The sentence under the current picture."""
        self.scene.finish(self.values)
        return self.scene.caption

    def set(self, **values: Any) -> None:
        """Move controls, as if by hand: a slider stops at its ends, or at its nearest stop."""
        self.move(values)
        self.scene.finish(self.values)

    def move(self, values: Mapping[str, Any]) -> None:
        """Like `set`, but leaves the drawing until a picture is asked for."""
        if unknown := values.keys() - self.controls.keys():
            raise TypeError(
                f"{self.name} has no control called {min(unknown)!r}. "
                f"Its controls are: {', '.join(self.controls) or 'none'}."
            )
        allowed = {name: _allowed(self.controls[name], name, v) for name, v in values.items()}
        for name, value in allowed.items():
            self.controls[name].value = value

    def image(self, width: int = WIDTH) -> Image.Image:
        self.scene.finish(self.values)
        return self.scene.image(width)

    def frame(self) -> np.ndarray:
        """The current picture, `(height, width, 3)` uint8."""
        return np.array(self.image())

    def drawn(self, name: str) -> Any:
        """The mark in the current picture that was given this name, or None."""
        self.scene.finish(self.values)
        return next(iter(self.scene.sheet.findobj(lambda mark: mark.get_gid() == name)), None)

    def sweep(self, most: int, width: int = WIDTH) -> Iterator[tuple[str, Image.Image, bool]]:
        """Run the scrub control from end to end, through its current value, and put it back.

        Yields at most `most` times: the readout, the picture, and whether it is the current one.
        """
        if self.scrub is None:
            raise ValueError(f"{self.name} has no slider to run through. Save it as a .png.")
        control = self.controls[self.scrub]
        values, here, before = positions(control), place_of(control), control.value
        places = np.unique(np.linspace(0, len(values) - 1, most).round().astype(int))
        if here not in places:
            places[1 + np.abs(places[1:-1] - here).argmin()] = here
        try:
            for place in places:
                control.value = values[place]
                yield readout(control), self.image(width), place == here
        finally:
            control.value = before

    def save(self, path: str | PathLike[str], width: int | None = None) -> None:
        """Write a .png, .svg or .pdf of the current picture, or a .gif of the scrub control."""
        path = Path(path)
        suffix = path.suffix.lower()
        if suffix == ".gif":
            self._save_gif(path, width or WIDTH)
        elif suffix == ".png":
            self.image(width or 2 * WIDTH).save(path)
        elif suffix in _STILLS:
            self.scene.finish(self.values)
            with course_style():
                self.scene.sheet.savefig(path, dpi=2 * DPI)
        else:
            raise ValueError(f"path is {path.name!r}. End it in .png, .svg, .pdf or .gif.")

    def _save_gif(self, path: Path, width: int) -> None:
        first, *rest = (_in_256_colors(image) for _, image, _ in self.sweep(61, width))
        steps = len(positions(self.controls[str(self.scrub)]))
        milliseconds = max(1000 * (steps / self.play if self.play else 5) / (1 + len(rest)), 40)
        durations = [milliseconds] * len(rest) + [1500]
        first.save(path, save_all=True, append_images=rest, duration=durations, loop=0)

    def __repr__(self) -> str:
        return f"<Explorer {self.name}: {', '.join(self.controls) or 'no controls'}>"

    def _ipython_display_(self) -> None:
        from course_utils.explorer.notebook import show  # only a notebook needs IPython

        show(self)


def close_widgets(closing: Iterable[widgets.Widget]) -> None:
    """Free widgets, which ipywidgets otherwise keeps for the life of the kernel."""
    for widget in closing:
        for part in (getattr(widget, "layout", None), getattr(widget, "style", None), widget):
            if part is not None:
                part.close()


def _in_256_colors(image: Image.Image) -> Image.Image:
    """Pillow's default palette favours the commonest colours, and leaves a blend in blotches."""
    return image.quantize(palette=image.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=2))


def _allowed(control: widgets.ValueWidget, name: str, value: Any) -> Any:
    if not hasattr(control, "options"):
        return value
    options = positions(control)
    if value in options:
        return value
    if isinstance(control, widgets.SelectionSlider) and all(
        isinstance(number, int | float | np.number) and np.isfinite(number)
        for number in (value, *options)
    ):
        return min(options, key=lambda option: abs(option - value))
    raise ValueError(f"{name} is {value!r}. Pass one of {', '.join(map(repr, options))}.")

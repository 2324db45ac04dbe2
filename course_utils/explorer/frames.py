"""An explorer as a run of pictures, which a page can scrub through with no kernel."""

import base64
import io
from typing import Any

import ipywidgets as widgets
import numpy as np
from PIL import Image

from course_utils.explorer.controls import positions
from course_utils.explorer.explorer import Explorer
from course_utils.explorer.marks import Picture
from course_utils.explorer.sheet import WIDTH

FRAMES = "application/vnd.course.frames+json"
MOST_FRAMES = "COURSE_FRAMES"  # a number, in the environment of a kernel that runs for an export

_SHARP = WIDTH * 3 // 2
_PHOTO_COLUMNS = 100


def frames_of(explorer: Explorer, most: int) -> dict[str, Any]:
    """A figure as JSON: its picture, and for each step of its scrub control a patch to lay on it.

    All are lossless, since a lesson on JPEG must show no artefacts but its own.
    """
    image = explorer.image(WIDTH if _has_photo(explorer) else _SHARP)
    figure = {
        "alt": explorer.alt,
        "caption": explorer.caption,
        "size": image.size,
        "webp": _encoded(image),
        "does_more": bool(explorer.gestures or explorer.controls.keys() - {explorer.scrub}),
        "frames": [],
    }
    if explorer.scrub is None:
        return figure
    control, start = explorer.controls[explorer.scrub], _pixels(image)
    frames = [
        {"readout": text, "caption": explorer.caption, "is_start": bool(here), **_patch(start, new)}
        for text, new, here in explorer.sweep(min(most, explorer.frames), image.width)
    ]
    return figure | {
        "frames": frames,
        "label": control.description,
        "is_choice": isinstance(control, widgets.ToggleButtons),
        "play_seconds": len(positions(control)) / explorer.play if explorer.play else 0,
    }


def _has_photo(explorer: Explorer) -> bool:
    """Enlarging a photo by half would double some of its pixels and not others."""
    explorer.scene.finish(explorer.values)
    pictures: Any = explorer.scene.sheet.findobj(Picture)
    return any(not mark.smooth and mark.pixels.shape[1] >= _PHOTO_COLUMNS for mark in pictures)


def _patch(start: np.ndarray, image: Image.Image) -> dict[str, Any]:
    """Only the pixels that differ from the start, which halves the size of an export."""
    pixels = _pixels(image)
    changes = Image.frombytes("RGBA", image.size, (pixels * (pixels != start)).tobytes())
    box = changes.getbbox() or (0, 0, 1, 1)
    return {"webp": _encoded(changes.crop(box)), "left": box[0], "top": box[1]}


def _pixels(image: Image.Image) -> np.ndarray:
    """One number per opaque pixel; zero would be transparent."""
    return np.frombuffer(image.convert("RGBA").tobytes(), np.uint32)


def _encoded(image: Image.Image) -> str:
    encoded = io.BytesIO()
    image.save(encoded, "webp", lossless=True, method=1, quality=0)
    return base64.b64encode(encoded.getvalue()).decode()

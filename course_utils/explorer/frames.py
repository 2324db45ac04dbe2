"""An explorer as a run of pictures, which a page can scrub through with no kernel."""

import base64
import io
from typing import Any

import ipywidgets as widgets
from PIL import Image

from course_utils.explorer.controls import positions
from course_utils.explorer.explorer import Explorer
from course_utils.explorer.sheet import WIDTH

FRAMES = "application/vnd.course.frames+json"
FRAMES_WANTED = "COURSE_FRAMES"  # set in the environment of a kernel that runs for an export

_SHARP = WIDTH * 3 // 2
_LARGEST_DRAWING = 60_000  # bytes; more is a photo, which gains nothing from being enlarged


def frames_of(explorer: Explorer) -> dict[str, Any]:
    """Everything that an exported figure needs, as JSON."""
    image = explorer.image(_SHARP)
    if len(_lossless(image)) > _LARGEST_DRAWING:
        image = explorer.image()
    figure = {
        "alt": explorer.alt,
        "size": image.size,
        "does_more": bool(explorer.gestures or explorer.controls.keys() - {explorer.scrub}),
    }
    if explorer.scrub is None:
        return figure | {"frames": [_frame(explorer, "", image, True)]}
    control = explorer.controls[explorer.scrub]
    frames = [_frame(explorer, *step) for step in explorer.sweep(explorer.frames, image.width)]
    return figure | {
        "frames": frames,
        "label": control.description,
        "is_choice": isinstance(control, widgets.ToggleButtons),
        "play_seconds": len(positions(control)) / explorer.play if explorer.play else 0,
    }


def _frame(explorer: Explorer, readout: str, image: Image.Image, first: bool) -> dict[str, Any]:
    return {
        "readout": readout,
        "caption": explorer.caption,
        "webp": base64.b64encode(_lossless(image)).decode(),
        "is_start": bool(first),
    }


def _lossless(image: Image.Image) -> bytes:
    encoded = io.BytesIO()
    image.save(encoded, "webp", lossless=True, method=1, quality=0)
    return encoded.getvalue()

"""The picture that a notebook keeps, for reading with no kernel."""

import base64
import html
import io
from typing import Any

from PIL import Image

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
_LONGEST_PNG = 66_000

# An output that stands in for a widget comes right after it. It hides while the widget lives, and
# hides the widget once that is dead: plain JupyterLab saves it, to read "model not found".
_ONE_OR_THE_OTHER = (
    "<style>"
    ".jp-OutputArea-child:has(.course-screen) + .jp-OutputArea-child:has(.course-of-live),"
    ".jp-OutputArea-child:not(:has(.course-screen)):has(+ .jp-OutputArea-child .course-of-live)"
    "{display: none}</style>"
)


def data_address(image: Image.Image, kind: str, **options: Any) -> str:
    """`image` as the `src` of an `<img>`. The options are Pillow's for that kind of file."""
    encoded = io.BytesIO()
    image.save(encoded, kind, **options)
    return f"data:image/{kind};base64,{base64.b64encode(encoded.getvalue()).decode()}"


def still_html(image: Image.Image, alt: str, of_live: bool) -> str:
    """An `<img>` that holds `image` without loss."""
    source = data_address(image, "png", compress_level=4)
    if len(source) > _LONGEST_PNG:  # a photo, which WebP stores in half the bytes
        source = data_address(image, "webp", lossless=True, method=1, quality=20)
    picture = (
        f'<img class="course-still" alt="{html.escape(alt)}" width="{image.width}" src="{source}">'
    )
    if not of_live:
        return picture
    return without_kernel_html("A still. Run this cell to use the controls.", f"{picture}<br>")


def without_kernel_html(advice: str, picture: str = "") -> str:
    return f'<div class="course-of-live">{_ONE_OR_THE_OTHER}{picture}<small>{advice}</small></div>'

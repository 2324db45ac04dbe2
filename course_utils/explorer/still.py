"""The picture that a notebook keeps, for reading with no kernel."""

import base64
import html
import io

from PIL import Image

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
_LARGEST_PNG = 50_000

# An output that stands in for a widget comes right after it. It hides while the widget lives, and
# hides the widget once that is dead: plain JupyterLab saves it, to read "model not found".
_ONE_OR_THE_OTHER = (
    "<style>"
    ".jp-OutputArea-child:has(.course-screen) + .jp-OutputArea-child:has(.course-of-live),"
    ".jp-OutputArea-child:not(:has(.course-screen)):has(+ .jp-OutputArea-child .course-of-live)"
    "{display: none}</style>"
)


def still_html(image: Image.Image, alt: str, of_live: bool) -> str:
    """An `<img>` that holds `image` without loss."""
    kind, encoded = "png", io.BytesIO()
    image.save(encoded, kind, compress_level=4)
    if encoded.tell() > _LARGEST_PNG:  # a photo, which WebP stores in half the bytes
        kind, encoded = "webp", io.BytesIO()
        image.save(encoded, kind, lossless=True, method=1, quality=20)
    source = f"data:image/{kind};base64,{base64.b64encode(encoded.getvalue()).decode()}"
    picture = (
        f'<img class="course-still" alt="{html.escape(alt)}" width="{image.width}" src="{source}">'
    )
    if not of_live:
        return picture
    return without_kernel_html("A still. Run this cell to use the controls.", f"{picture}<br>")


def without_kernel_html(advice: str, picture: str = "") -> str:
    return f'<div class="course-of-live">{_ONE_OR_THE_OTHER}{picture}<small>{advice}</small></div>'

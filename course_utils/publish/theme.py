"""The templates, style sheets, scripts and fonts that live and exported pages share."""

from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from course_utils.publish.installed import folder_of

WEB = Path(__file__).parent / "web"

_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(WEB), autoescape=True, trim_blocks=True, lstrip_blocks=True
)
_FONTS = ("regular", "italic", "semibold", "semibolditalic")
_FROM_SPHINX_REVEALJS = {
    "reveal.js": "dist/reveal.js",
    "reveal.css": "dist/reveal.css",
    "notes.js": "plugin/**/notes.js",
    "reveal-licence.txt": "revealjs*/LICENSE",
    "font-licence.txt": "source-sans-pro/LICENSE",
    **{f"{font}.woff": f"source-sans-pro-{font}.woff" for font in _FONTS},
}


def render(template: str, **values: Any) -> Markup:
    return Markup(_TEMPLATES.get_template(f"{template}.html.j2").render(values))


def assets() -> dict[str, bytes]:
    """The files that pages expect, by their path from the page."""
    library = folder_of("sphinx_revealjs")
    paths = {name: next(library.rglob(where)) for name, where in _FROM_SPHINX_REVEALJS.items()}
    paths |= {path.name: path for path in WEB.iterdir() if path.suffix in (".css", ".js")}
    return {f"assets/{name}": path.read_bytes() for name, path in paths.items()}

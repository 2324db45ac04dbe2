"""The cells of a notebook that has run, as HTML for a slide or a reading page."""

import base64
import hashlib
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Any

from markupsafe import Markup
from nbconvert.filters import strip_ansi
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name

from course_utils.explorer.frames import FRAMES
from course_utils.explorer.still import WIDGET_VIEW
from course_utils.publish.markup import markdown_html
from course_utils.publish.theme import render

_STILL = re.compile(r'<img class="course-still"[^>]*>')
_PICTURES = ("image/svg+xml", "image/png", "image/jpeg", "image/gif")
_TEXT = Markup('<pre class="{}">{}</pre>')


def shows_figure(cell: NotebookNode) -> bool:
    return any(FRAMES in data or _STILL.search(data.get("text/html", "")) for data in _data(cell))


def shows_picture(cell: NotebookNode) -> bool:
    return shows_figure(cell) or any(data.keys() & _PICTURES for data in _data(cell))


@dataclass
class CellWriter:
    """Writes cells, and keeps in `files` the frames that their HTML refers to.

    `links` and `folder` are as for `markdown_html`. With `live`, widgets are left for Voilà.
    """

    links: Mapping[str, str] = field(default_factory=dict)
    folder: Path | None = None
    live: bool = False
    files: dict[str, bytes] = field(default_factory=dict)

    def html(self, cell: NotebookNode, code: bool = True) -> Markup:
        if cell.cell_type == "markdown":
            return self._markdown(cell.source, cell.get("attachments"))
        return Markup("\n").join(self._code_cell(cell, code) if cell.cell_type == "code" else [])

    def _code_cell(self, cell: NotebookNode, code: bool) -> Iterator[Markup]:
        if code and cell.source.strip():
            yield Markup(highlight(cell.source, get_lexer_by_name("python"), HtmlFormatter()))
        for kind, outputs in groupby(cell.outputs, key=lambda output: output.output_type):
            if kind != "stream":
                yield from self._results(outputs)
            elif text := "".join(output.text for output in outputs if output.name == "stdout"):
                yield _TEXT.format("output", strip_ansi(text).rstrip())

    def _results(self, outputs: Iterable[NotebookNode]) -> Iterator[Markup]:
        after_widget = False
        for output in outputs:
            if output.output_type == "error":
                yield _TEXT.format("output failure", strip_ansi(f"{output.ename}: {output.evalue}"))
            elif not (after_widget and _stands_in(output.data)):
                yield self._display(output.data)
            after_widget = self.live and WIDGET_VIEW in output.get("data", {})

    def _display(self, data: Mapping[str, Any]) -> Markup:
        if FRAMES in data:
            figure = self._stored(**data[FRAMES])
            figure["frames"] = [self._stored(**frame) for frame in figure["frames"]]
            return render("figure", **figure)
        if WIDGET_VIEW in data and self.live:
            return render("widget", data={WIDGET_VIEW: data[WIDGET_VIEW]})
        if still := _STILL.search(data.get("text/html", "")):
            return Markup(f'<figure class="figure"><div class="stage">{still[0]}</div></figure>')
        if _stands_in(data):
            return Markup('<p class="aside">The live lesson has an upload button here.</p>')
        if "text/html" in data:
            return Markup('<div class="output">{}</div>').format(Markup(data["text/html"]))
        if text := data.get("text/markdown") or data.get("text/latex"):
            return self._markdown(text)
        if kind := next((kind for kind in _PICTURES if kind in data), None):
            encoded = base64.b64encode(data[kind].encode()).decode() if "+" in kind else data[kind]
            picture = Markup('<img class="plot" alt="{}" src="data:{};base64,{}">')
            return picture.format(data.get("text/plain", ""), kind, encoded)
        text = strip_ansi(data.get("text/plain", ""))
        return _TEXT.format("output", text) if text else Markup()

    def _markdown(self, text: str, attachments: dict[str, Any] | None = None) -> Markup:
        return Markup(markdown_html(text, self.links, self.folder, attachments))

    def _stored(self, webp: str, **facts: Any) -> dict[str, Any]:
        """The same facts, with the name of a file in place of the picture."""
        content = base64.b64decode(webp)
        name = f"frames/{hashlib.sha256(content).hexdigest()[:16]}.webp"
        self.files[name] = content
        return facts | {"src": name}


def _data(cell: NotebookNode) -> list[Mapping[str, Any]]:
    return [output.get("data", {}) for output in cell.get("outputs", [])]


def _stands_in(data: Mapping[str, Any]) -> bool:
    """Whether this is what a notebook shows in place of the widget before it."""
    return data.get("text/html", "").startswith('<div class="course-of-live">')

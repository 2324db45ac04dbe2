"""Which cells of a notebook go on which slide, and which into the speaker's notes."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from markupsafe import Markup
from nbformat import NotebookNode

from course_utils.publish.cells import CellWriter, shows_figure, shows_picture
from course_utils.publish.markup import CODE
from course_utils.publish.theme import render

_STARTS = ("slide", "subslide")
_CODE_OR_HEADING = re.compile(rf"{CODE}|^(?P<heading>#{{1,3}} [^\n]*)", re.DOTALL | re.MULTILINE)


@dataclass
class _Slide:
    body: list[Markup] = field(default_factory=list)
    notes: list[Markup] = field(default_factory=list)


def slides_html(cells: Sequence[NotebookNode], writer: CellWriter) -> Markup:
    """Follow Jupyter's slide types, or the headings if no cell starts a slide."""
    marked = [(_slide_type(cell), cell) for cell in cells]
    if not any(kind in _STARTS for kind, _ in marked):
        marked = list(_split_at_headings(marked))
    slides = [_Slide()]
    for kind, cell in marked:
        if kind in _STARTS and slides[-1].body:
            slides.append(_Slide())
        hidden = shows_figure(cell) or cell.metadata.get("jupyter", {}).get("source_hidden")
        if kind == "skip" or not (html := writer.html(cell, code=not hidden)):
            continue
        if kind == "fragment":
            html = Markup('<div class="fragment">{}</div>').format(html)
        (slides[-1].notes if kind == "notes" else slides[-1].body).append(html)
    return render("slides", slides=[slide for slide in slides if slide.body or slide.notes])


def title_of(cells: Iterable[NotebookNode], otherwise: str) -> str:
    """The first heading, as plain text."""
    headings = (found for cell in cells for found in _headings(cell))
    return next((re.sub(r"[$*`]", "", found[0].strip("# ")) for found in headings), otherwise)


def _slide_type(cell: NotebookNode) -> str:
    return cell.metadata.get("slideshow", {}).get("slide_type") or "-"


def _headings(cell: NotebookNode) -> list[re.Match[str]]:
    text = cell.source if cell.cell_type == "markdown" else ""
    return [found for found in _CODE_OR_HEADING.finditer(text) if found["heading"]]


def _split_at_headings(
    marked: Iterable[tuple[str, NotebookNode]],
) -> Iterator[tuple[str, NotebookNode]]:
    """A slide starts at each heading and at its second picture. Imports are not shown."""
    has_picture = False
    for kind, cell in marked:
        if kind in ("skip", "notes"):
            yield kind, cell
        elif cell.cell_type == "markdown":
            cuts = [0, *(found.start() for found in _headings(cell))]
            for index, (start, end) in enumerate(zip(cuts, [*cuts[1:], None], strict=True)):
                yield "slide" if index else kind, NotebookNode(cell, source=cell.source[start:end])
            has_picture = has_picture and len(cuts) == 1
        elif shows_picture(cell):
            yield "slide" if has_picture else kind, cell
            has_picture = True
        elif cell.get("outputs") or not all(map(_is_set_up, cell.source.splitlines())):
            yield kind, cell


def _is_set_up(line: str) -> bool:
    return not line.strip() or line.startswith(("import ", "from ", "%", "#"))

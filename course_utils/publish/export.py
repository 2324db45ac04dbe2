"""The course as a folder that needs only a browser: an index, and a page and a deck per lesson."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from markupsafe import Markup
from nbformat import NotebookNode

from course_utils.explorer.frames import MOST_FRAMES
from course_utils.publish.build import run_all
from course_utils.publish.cells import CellWriter
from course_utils.publish.lessons import Lesson
from course_utils.publish.manifest import check_writable, write_files
from course_utils.publish.slides import slides_html, title_of
from course_utils.publish.source import read_source
from course_utils.publish.theme import assets, render

_AWAITS_AN_ANSWER = re.compile(r"(check|progress)\(|show_source\(.*after=", re.DOTALL)
_SECTION = re.compile(r'<h2 id="([^"]*)">(.*?)</h2>')
_FIRST_PARAGRAPH = re.compile(r"<p>(.*?)</p>", re.DOTALL)
_PICTURE = re.compile(r'<img class="frame" src="([^"]+)"')


@dataclass
class _Chapter:
    """A lesson's place in the site."""

    name: str
    notebook: NotebookNode
    opening: str = ""
    picture: str = ""

    @property
    def title(self) -> str:
        return title_of(self.notebook.cells, self.name)

    @property
    def page(self) -> str:
        return f"{self.name}.html"

    @property
    def deck(self) -> str:
        return f"{self.name}_slides.html"


def export(lessons: Sequence[Lesson], folder: Path, solutions: bool, frames: int) -> Iterator[str]:
    """Run the lessons and write the site, saying how far it has got."""
    chapters = [_Chapter(lesson.name, read_source(lesson.source, solutions)) for lesson in lessons]
    files = assets()
    pages = [name for chapter in chapters for name in (chapter.page, chapter.deck)]
    check_writable(folder, ["index.html", *pages, *files])  # before the wait, as well as after
    yield f"Running {len(chapters)} lessons, and drawing every frame of their figures"
    runs = run_all({c.name: c.notebook for c in chapters}, **{MOST_FRAMES: str(frames)})
    for done, (chapter, _) in enumerate(zip(chapters, runs, strict=True), start=1):
        files |= _chapter_files(chapter, chapters, solutions)
        yield f"[{done}/{len(chapters)}] {chapter.name}"
    files["index.html"] = render("index", chapters=chapters, solutions=solutions).encode()
    write_files(folder, files)
    yield f"Wrote {sum(map(len, files.values())) / 1e6:.0f} MB. Open {folder / 'index.html'}"


def _chapter_files(
    chapter: _Chapter, chapters: list[_Chapter], solutions: bool
) -> dict[str, bytes]:
    cells, place = chapter.notebook.cells, chapters.index(chapter)
    for cell in cells:
        if not solutions and cell.cell_type == "code" and _AWAITS_AN_ANSWER.match(cell.source):
            cell.outputs = []  # they could only say "not started"
    for_page = CellWriter({f"{other.name}.ipynb": other.page for other in chapters})
    for_deck = CellWriter({f"{other.name}.ipynb": other.deck for other in chapters})
    body = Markup("\n").join(map(for_page.html, cells))
    if opening := _FIRST_PARAGRAPH.search(body):
        chapter.opening = Markup(opening[1])
    if picture := _PICTURE.search(body):
        chapter.picture = picture[1]
    page = render(
        "page",
        chapter=chapter,
        body=body,
        sections=[(Markup(name), Markup(text)) for name, text in _SECTION.findall(body)],
        earlier=chapters[:place][-1:],
        later=chapters[place + 1 :][:1],
        solutions=solutions,
    )
    deck = render("deck", title=chapter.title, slides=slides_html(cells, for_deck), home=True)
    return {chapter.page: page.encode(), chapter.deck: deck.encode(), **for_page.files}

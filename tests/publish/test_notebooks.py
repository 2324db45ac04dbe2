"""The committed notebooks against their sources. nbval runs them."""

import re

import nbformat
import pytest

from course_utils import figures
from course_utils.publish.build import LARGEST_NOTEBOOK, executed
from course_utils.publish.lessons import all_lessons
from course_utils.publish.source import as_bytes, read_source

every_lesson = pytest.mark.parametrize("lesson", all_lessons(), ids=lambda lesson: lesson.name)


def without_outputs(notebook):
    cells = [(cell.id, cell.cell_type, cell.source, cell.metadata) for cell in notebook.cells]
    return notebook.metadata, cells


@every_lesson
def test_it_has_not_drifted_from_its_source(lesson):
    built = nbformat.read(lesson.notebook, 4)
    assert without_outputs(built) == without_outputs(read_source(lesson.source)), (
        f"Run `course build {lesson.number}`"
    )


@every_lesson
def test_it_reads_with_no_kernel(lesson):
    text = lesson.notebook.read_text(encoding="utf-8")
    assert lesson.notebook.stat().st_size < LARGEST_NOTEBOOK
    assert "widget-view" not in text
    assert '"stderr"' not in text
    for cell in nbformat.reads(text, 4).cells:
        if cell.cell_type == "code" and re.search(r"^figures\.[a-z]", cell.source, re.MULTILINE):
            assert re.search(r'<img [^>]*alt="[^"]+"', cell.outputs[-1].data["text/html"])
    for link in re.findall(r"\]\((\w+\.ipynb)", text):
        assert lesson.notebook.with_name(link).exists()


@every_lesson
def test_the_solution_notebook_runs_and_passes_every_check(lesson):
    solved = as_bytes(executed(read_source(lesson.source, solutions=True), lesson.name)).decode()
    assert re.search(rf"Lesson {lesson.number}: (\d+) of \1 passed", solved)
    assert '"stderr"' not in solved


def test_every_figure_is_in_a_lesson():
    sources = "".join(lesson.source.read_text(encoding="utf-8") for lesson in all_lessons())
    names = [figure.__name__ for figure in figures.ALL + figures.STILLS]
    assert [name for name in names if f"figures.{name}(" not in sources] == []
    assert len(figures.ALL) >= 25


def test_building_twice_gives_the_same_bytes():
    first, second = (
        as_bytes(executed(read_source(all_lessons()[0].source), "start")) for _ in range(2)
    )
    assert first == second

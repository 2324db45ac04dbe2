"""Copying the lessons to a student's folder, where nothing is ever overwritten."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from course_utils.publish.lessons import all_lessons


def copy_lessons(folder: Path) -> Iterator[str]:
    """Copy what is missing or newer, and say what was done."""
    for lesson in all_lessons():
        if not lesson.notebook.exists():
            yield f"{lesson.name} is left out until `course build {lesson.number}` has been run."
        elif place := _place_for(folder / lesson.notebook.name, _edition_in(lesson.notebook)):
            yield _create(place, lesson.notebook.read_bytes())


def copy_solutions(folder: Path) -> Iterator[str]:
    """Likewise for the solutions, which are run first so that they hold their pictures."""
    # Imported here because they take a second, which `course lab` should not wait for.
    from course_utils.publish.build import run_all
    from course_utils.publish.source import as_bytes, read_source

    places, due = [], {}
    for lesson in all_lessons():
        notebook = read_source(lesson.source, solutions=True)
        usual = folder / f"{lesson.name}_solutions.ipynb"
        if place := _place_for(usual, notebook.metadata.course.edition):
            places.append(place)
            due[lesson.name] = notebook
    for place, notebook in zip(places, run_all(due), strict=True):
        yield _create(place, as_bytes(notebook))


class _Place(NamedTuple):
    path: Path
    news: str


def _place_for(usual: Path, edition: str) -> _Place | None:
    """Where this edition should go; None if it is there already."""
    beside = usual.with_stem(f"{usual.stem}_edition_{edition}")
    if not usual.exists():
        return _Place(usual, f"Copied {usual.name}")
    if _edition_in(usual) == edition or beside.exists():
        return None
    news = f"{usual.name} is untouched. Its newer edition is beside it: {beside.name}"
    return _Place(beside, news)


def _create(place: _Place, content: bytes) -> str:
    with place.path.open("xb") as file:
        file.write(content)
    return place.news


def _edition_in(notebook: Path) -> str:
    """Empty for a file that is damaged or did not come from the course."""
    try:
        return json.loads(notebook.read_bytes())["metadata"]["course"]["edition"]
    except (OSError, ValueError, KeyError, TypeError):
        return ""

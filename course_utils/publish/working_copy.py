"""Copying the lessons to a student's folder, where nothing is ever overwritten."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from course_utils.publish.lessons import Lesson, all_lessons


def copy_lessons(folder: Path, solutions: bool = False) -> Iterator[str]:
    """Copy what is missing or newer, and say what was done."""
    folder.mkdir(parents=True, exist_ok=True)
    for lesson in all_lessons():
        if not lesson.notebook.exists():
            yield f"{lesson.name} is left out until `course build {lesson.number}` has been run."
            continue
        edition = _edition_of(lesson.notebook)
        if solutions:
            target = folder / f"{lesson.name}_solutions.ipynb"
            yield from _deliver(target, edition, partial(_solution_bytes, lesson))
        else:
            yield from _deliver(folder / lesson.notebook.name, edition, lesson.notebook.read_bytes)


def _deliver(target: Path, edition: str, content: Callable[[], bytes]) -> Iterator[str]:
    alongside = target.with_stem(f"{target.stem}_edition_{edition}")
    if not target.exists():
        _create(target, content())
        yield f"Copied {target.name}"
    elif _edition_of(target) != edition and not alongside.exists():
        _create(alongside, content())
        yield f"{target.name} is untouched. Its newer edition is beside it: {alongside.name}"


def _create(path: Path, content: bytes) -> None:
    with path.open("xb") as file:
        file.write(content)


def _edition_of(notebook: Path) -> str:
    """Empty for a file that is damaged or did not come from the course."""
    try:
        return json.loads(notebook.read_bytes())["metadata"]["course"]["edition"]
    except (OSError, ValueError, KeyError, TypeError):
        return ""


def _solution_bytes(lesson: Lesson) -> bytes:
    # Imported here because they take a second, which `course lab` should not wait for.
    from course_utils.publish.build import executed
    from course_utils.publish.source import as_bytes, read_source

    return as_bytes(executed(read_source(lesson.source, solutions=True), lesson.name))

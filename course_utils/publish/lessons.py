"""Where the lessons are."""

from dataclasses import dataclass
from importlib import resources
from pathlib import Path


class CourseError(Exception):
    """A failure that the person at the command line can mend; the message says how."""


@dataclass(frozen=True)
class Lesson:
    source: Path

    @property
    def name(self) -> str:
        return self.source.stem

    @property
    def number(self) -> int:
        return int(self.name.partition("_")[0])

    @property
    def notebook(self) -> Path:
        """The built student notebook."""
        return self.source.parent.parent / f"{self.name}.ipynb"


def all_lessons() -> list[Lesson]:
    sources = Path(str(resources.files("course_notebooks"))) / "source"
    return [Lesson(path) for path in sorted(sources.glob("[0-9][0-9]_*.py"))]


def find_lesson(wanted: str) -> Lesson:
    """The lesson with this number or name."""
    for lesson in all_lessons():
        if wanted in (lesson.name, str(lesson.number), f"{lesson.number:02}"):
            return lesson
    names = ", ".join(lesson.name for lesson in all_lessons())
    raise CourseError(f"There is no lesson {wanted!r}. Give the number of one of: {names}.")

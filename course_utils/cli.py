"""The `course` command."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click

from course_utils.console import printable
from course_utils.publish.installed import require
from course_utils.publish.lab import run_lab
from course_utils.publish.lessons import CourseError, all_lessons, find_lesson
from course_utils.publish.working_copy import copy_lessons, copy_solutions

FOLDER = click.Path(file_okay=False, path_type=Path)


class _Commands(click.Group):
    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except (CourseError, OSError) as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=_Commands)
def course() -> None:
    """How few numbers describe the data? A course in Jupyter notebooks."""


@course.command(context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED, metavar="[DIR] [LAB OPTIONS]")
def lab(arguments: tuple[str, ...]) -> None:
    """Open the lessons in JupyterLab.

    They are copied to DIR (default: my-course) first. Options after DIR go to JupyterLab.
    """
    named = bool(arguments) and not arguments[0].startswith("-")
    folder = Path(arguments[0] if named else "my-course")
    _copy(folder, solutions=False)
    run_lab(folder, arguments[1:] if named else arguments)


@course.command()
@click.argument("folder", type=FOLDER, metavar="DIR")
@click.option("--solutions", is_flag=True, help="Write the worked solutions instead.")
def copy(folder: Path, solutions: bool) -> None:
    """Copy the lessons to DIR. No file there is ever overwritten."""
    _copy(folder, solutions)


@course.command()
@click.argument("lesson")
@click.option("--port", type=click.IntRange(1, 65535), default=8866, help="The first port to try.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def slides(lesson: str, port: int, no_browser: bool) -> None:
    """Present a lesson as live slides.

    LESSON is a number, or the path of your own notebook, which is run but never changed.
    """
    require("voila", "sphinx_revealjs", "ziamath")
    from course_utils.publish.present import present

    present(lesson, port, browser=not no_browser)


@course.command()
@click.argument("folder", type=FOLDER, metavar="DIR")
@click.option("--solutions", is_flag=True, help="Show the worked solutions.")
@click.option(
    "--frames",
    type=click.IntRange(3, 1000),
    default=100,
    help="At most so many pictures a slider. Fewer make a smaller site, sooner.",
)
def export(folder: Path, solutions: bool, frames: int) -> None:
    """Write slides and reading pages that need only a browser.

    An earlier export in DIR is brought up to date. No other file there is touched.
    """
    require("sphinx_revealjs", "ziamath")
    from course_utils.publish.export import export

    _say(export(all_lessons(), folder, solutions, frames))


@course.command()
@click.argument("lessons", nargs=-1)
def build(lessons: tuple[str, ...]) -> None:
    """Rebuild notebooks from their sources: all, or those numbered.

    A notebook whose cells were edited by hand is never overwritten.
    """
    from course_utils.publish.build import build

    _say(build(list(dict.fromkeys(map(find_lesson, lessons))) or all_lessons()))


def _copy(folder: Path, solutions: bool) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    _say(copy_solutions(folder) if solutions else copy_lessons(folder))
    _say([f"The lessons are in {folder}"])


def _say(news: Iterable[str]) -> None:
    for line in news:
        click.echo(printable(line))

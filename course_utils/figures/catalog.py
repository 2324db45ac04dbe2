"""The decorators that put a figure in `figures`, drawn in the course's style."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec

from course_utils.explorer import Explorer
from course_utils.explorer.style import course_style

Arguments = ParamSpec("Arguments")

ALL: list[Callable[..., Explorer]] = []
STILLS: list[Callable[..., Explorer]] = []


def live(declare: Callable[Arguments, Explorer]) -> Callable[Arguments, Explorer]:
    """A figure with controls, which must be callable with no arguments."""
    return _listed(declare, ALL)


def still(declare: Callable[Arguments, Explorer]) -> Callable[Arguments, Explorer]:
    """A figure without controls, likewise."""
    return _listed(declare, STILLS)


def _listed(
    declare: Callable[Arguments, Explorer], figures: list[Callable[..., Explorer]]
) -> Callable[Arguments, Explorer]:
    @wraps(declare)
    def figure(*arguments: Arguments.args, **options: Arguments.kwargs) -> Explorer:
        with course_style():
            explorer = declare(*arguments, **options)
        explorer.name = declare.__name__
        return explorer

    figures.append(figure)
    return figure

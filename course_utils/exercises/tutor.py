"""What a lesson calls: check an answer, ask for a hint, see the summary, read the kernel."""

import difflib
import inspect
from collections import Counter
from collections.abc import Callable
from typing import Any

from course_utils.exercises.diagnosis import diagnose
from course_utils.exercises.exercise import by_lesson, by_name
from course_utils.exercises.listing import Listing
from course_utils.exercises.result import HEADLINES, Message, Result

Function = Callable[..., Any]

_latest: dict[str, Result] = {}
_hints_given: Counter[str] = Counter()


def check(function: Function, name: str | None = None) -> Result:
    """Try `function` as the answer to the exercise with its name, or with `name`.

    >>> def project(C, x):
    ...     return C @ C.T @ x
    >>> check(project).status
    'wrong'
    """
    if not callable(function):
        advice = "Pass the function itself, without calling it: `check(project)`."
        return Result(name or "check", "error", advice, "no exercise")
    name = _name(name or function)
    if name not in by_name():
        return Result(name, "error", _no_such(name), "no exercise")
    _latest[name] = diagnose(by_name()[name], function)
    return _latest[name]


def hint(exercise: Function | str) -> Message:
    """The hints so far for an exercise, and one more each time it is called."""
    name = _name(exercise)
    if name not in by_name():
        return Message(_no_such(name))
    hints = by_name()[name].hints
    _hints_given[name] += 1
    given = list(enumerate(hints[: _hints_given[name]], start=1))
    more = ["Run this again for the next hint."] if len(given) < len(hints) else []
    return Message(*(f"Hint {number} of {len(hints)}: {text}" for number, text in given), *more)


def progress(lesson: int) -> Message:
    """Which of a lesson's exercises passed when they were last checked in this kernel."""
    if lesson not in by_lesson():
        raise ValueError(f"lesson is {lesson!r}. Pass one of {list(by_lesson())}.")
    names = [exercise.name for exercise in by_lesson()[lesson]]
    statuses = [_latest[name].status if name in _latest else "not_started" for name in names]
    return Message(
        f"Lesson {lesson}: {statuses.count('passed')} of {len(names)} passed.",
        *(f"`{name}` {HEADLINES[status]}" for name, status in zip(names, statuses, strict=True)),
    )


def show_source(*kernels: Any, after: Function | str | None = None) -> Listing | Message:
    """The real source of kernels, highlighted; with `after`, once that exercise has passed."""
    if after is not None and not _latest.get(name := _name(after)):
        return Message(
            f"Once `{name}` passes its check, run this cell to compare it with the course's code. "
            "To look now, delete the `after=` part."
        )
    return Listing("\n\n".join(inspect.getsource(kernel) for kernel in kernels))


def _name(exercise: Function | str) -> str:
    name = exercise if isinstance(exercise, str) else getattr(exercise, "__name__", "function")
    return name.removeprefix("my_")


def _no_such(name: str) -> str:
    guess = (difflib.get_close_matches(name, by_name(), 1) or ["project"])[0]
    return (
        f"No exercise is called `{name}`. Keep the name that the lesson gives, "
        f'or say which is meant, as in `check(function, name="{guess}")`.'
    )

"""How an exercise is declared, and where the checker finds them all."""

import importlib
import pkgutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from course_utils.exercises import lessons


class Case:
    """The arguments of one trial call.

    An extreme case says in `hard` what makes it so. It is reported only once the rest pass.
    """

    def __init__(self, *arguments: Any, hard: str = "") -> None:
        self.arguments, self.hard = arguments, hard


@dataclass(frozen=True)
class Mistake:
    """A known slip and what to say about it. It is recognised in one of three ways.

    code : one or more functions that make the slip; the student's gives the same results.
    error : words in the type or text of the exception that the slip causes, or several such
        phrases, of which any one will do.
    symptom : `symptom(got, *arguments)` is true of every wrong result. It is the last resort,
        for a property such as "the rows do not sum to 1", and sees only the right shape.
    """

    name: str
    message: str
    code: Callable[..., Any] | tuple[Callable[..., Any], ...] = ()
    error: str | tuple[str, ...] = ()
    symptom: Callable[..., Any] | None = None

    @property
    def versions(self) -> tuple[Callable[..., Any], ...]:
        return self.code if isinstance(self.code, tuple) else (self.code,)

    def explains(self, error: BaseException | None) -> bool:
        phrases = self.error if isinstance(self.error, tuple) else (self.error,)
        return any(phrase and phrase in f"{type(error).__name__}: {error}" for phrase in phrases)


@dataclass(frozen=True)
class Exercise:
    """A function for the student to write.

    solution : returns a number, an array or a tuple of them; its parameters name the inputs.
    cases : smallest first, since the first that fails is the one shown.
    hints : from a nudge to nearly the answer.
    canonical : for answers that are not unique, `canonical(result)` picks one form, say of sign.
    tolerance : as a share of the largest expected number.
    """

    name: str
    solution: Callable[..., Any]
    cases: Sequence[Case]
    mistakes: Sequence[Mistake]
    hints: Sequence[str]
    canonical: Callable[[Any], Any] = lambda result: result
    tolerance: float = 1e-5


@cache
def by_lesson() -> dict[int, list[Exercise]]:
    exercises: dict[int, list[Exercise]] = {}
    for found in pkgutil.iter_modules(lessons.__path__):
        module = importlib.import_module(f"{lessons.__name__}.{found.name}")
        exercises.setdefault(module.LESSON, []).extend(module.EXERCISES)
    return dict(sorted(exercises.items()))


def by_name() -> dict[str, Exercise]:
    return {exercise.name: exercise for lesson in by_lesson().values() for exercise in lesson}

"""A student's function in place of a kernel."""

from collections.abc import Callable
from typing import Any

import numpy as np

from course_utils.explorer.lettering import abridged
from course_utils.explorer.sheet import WIDTH
from course_utils.explorer.style import ERROR, GUIDE, INK
from course_utils.student_code import call, has_blanks

_UNWRITTEN = "is not written yet"


class StandIn:
    """Calls the student's `function`, so that a wrong answer looks wrong.

    Where that gives nothing that can be drawn, `reference` answers, and the banner says why.
    """

    def __init__(self, function: Callable[..., Any] | None, reference: Callable[..., Any]) -> None:
        self._function, self._reference = function or reference, reference
        self.is_students = self._function is not reference
        self._trouble = _UNWRITTEN if self.is_students and has_blanks(self._function) else ""

    def __call__(self, *arguments: Any) -> Any:
        expected = self._reference(*arguments)
        if not self.is_students or self._trouble:
            return expected
        outcome = call(self._function, arguments)
        if outcome.error is None:
            outcome = call(_shaped_like, (outcome.value, expected))
            self._trouble = str(outcome.error or "")
        elif isinstance(outcome.error, NotImplementedError):
            self._trouble = _UNWRITTEN
        else:
            self._trouble = f"raised {type(outcome.error).__name__}"
        return expected if self._trouble else outcome.value

    def banner(self) -> tuple[str, str]:
        """What to write above the picture, and in which colour."""
        name = abridged(getattr(self._function, "__name__", "function"), WIDTH / 4)
        if not self._trouble:
            return f"Drawn with your {name}()", INK
        color = GUIDE if self._trouble == _UNWRITTEN else ERROR
        return f"Reference picture: your {name}() {self._trouble}", color


def _shaped_like(value: Any, expected: Any) -> Any:
    if value is None:
        raise ValueError("returned nothing")
    if isinstance(expected, tuple):
        if not np.iterable(value) or len(parts := list(value)) != len(expected):
            raise ValueError(f"did not return {len(expected)} values")
        return tuple(map(_shaped_like, parts, expected))
    array = call(np.asarray, (value, float)).value
    if array is None:
        raise ValueError("did not return numbers")
    if array.shape != np.shape(expected):
        raise ValueError(f"returned shape {array.shape}, not {np.shape(expected)}")
    if not np.isfinite(array).all():
        raise ValueError("returned NaN or infinity")
    return array[()]

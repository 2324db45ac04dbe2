"""One call of a student's function, set beside the solution's."""

from collections.abc import Callable
from typing import Any

import numpy as np

from course_utils.exercises.exercise import Case, Exercise
from course_utils.student_code import call

Parts = list[np.ndarray]


class Trial:
    """Results are held as lists of arrays: one array, or one per item of a returned tuple."""

    def __init__(self, exercise: Exercise, case: Case, function: Callable[..., Any]) -> None:
        self.exercise, self.case = exercise, case
        self.answer = exercise.solution(*case.arguments)
        self.outcome = call(function, case.arguments)
        self.expected: Parts = self._parts(self.answer) or []
        self.got = self._parts(self.outcome.value)
        self.right = self.gives(self.expected)

    def gives(self, other: Parts | None) -> bool:
        """Whether the student's result is `other`, within the exercise's tolerance."""
        if self.got is None or other is None or shapes(self.got) != shapes(other):
            return False
        return all(map(self._close, self._canonical(self.got), self._canonical(other)))

    def holds(self, value: Any) -> bool:
        """Whether `value` is the expected result."""
        parts = self._parts(value) or []
        return shapes(parts) == shapes(self.expected) and all(
            map(self._close, parts, self.expected)
        )

    def result_of(self, function: Callable[..., Any]) -> Parts | None:
        return self._parts(call(function, self.case.arguments).value)

    def changed_argument(self) -> int | None:
        pairs = enumerate(zip(self.case.arguments, self.outcome.arguments, strict=True))
        data = ((index, pair) for index, pair in pairs if isinstance(pair[0], np.ndarray | list))
        return next((index for index, pair in data if not np.array_equal(*pair)), None)

    def as_returned(self, parts: Parts) -> Any:
        return tuple(parts) if isinstance(self.answer, tuple) else parts[0]

    def _parts(self, value: Any) -> Parts | None:
        """None for anything but numbers."""
        several = isinstance(self.answer, tuple) and (
            isinstance(value, tuple | list) or _is_list_of_numbers(value, self.answer)
        )
        parts = [call(np.asarray, (part,)).value for part in (value if several else [value])]
        if any(part is None or part.dtype.kind not in "biufc" for part in parts):
            return None
        parts = [np.real_if_close(part) for part in parts]
        return None if any(map(np.iscomplexobj, parts)) else [part.astype(float) for part in parts]

    def _canonical(self, parts: Parts) -> Parts:
        if shapes(parts) != shapes(self.expected):
            return parts
        outcome = call(self.exercise.canonical, (self.as_returned(parts),))
        return self._parts(outcome.value) or parts

    def _close(self, got: np.ndarray, other: np.ndarray) -> bool:
        largest = np.abs(other[np.isfinite(other)]).max(initial=0)
        # Where the answer is zero but for rounding, any other rounding is as good.
        room = self.exercise.tolerance * (largest if largest > 1e-12 else 1)
        return got.shape == other.shape and np.allclose(got, other, 0, room, equal_nan=True)


def shapes(parts: Parts) -> list[tuple[int, ...]]:
    return [part.shape for part in parts]


def _is_list_of_numbers(value: Any, answer: tuple[Any, ...]) -> bool:
    """An array of two numbers is as good as a pair of them."""
    return isinstance(value, np.ndarray) and value.ndim == 1 and not any(map(np.ndim, answer))

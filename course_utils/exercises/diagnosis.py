"""From a student's trials to the one thing most worth telling them."""

import inspect
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from course_utils.exercises.exercise import Exercise, Mistake
from course_utils.exercises.python_slips import CRASHES, outside_arrays
from course_utils.exercises.result import Result
from course_utils.exercises.trial import Parts, Trial, shapes
from course_utils.student_code import call, has_blanks, own_line


def diagnose(exercise: Exercise, function: Callable[..., Any]) -> Result:
    name = exercise.name
    trials = []
    for case in exercise.cases:
        trials.append(Trial(exercise, case, function))
        if isinstance(trials[-1].outcome.error, TimeoutError):
            break
    if any(isinstance(trial.outcome.error, NotImplementedError) for trial in trials):
        return Result(name, "not_started", "Put your code in place of `NotImplementedError`.")
    ordinary = [trial for trial in trials if not trial.case.hard]
    mostly_right = all(trial.right for trial in ordinary)
    # Before the extreme cases, since writing into an argument is often why one of them fails.
    if mostly_right and (change := _changed_argument([trial for trial in trials if trial.right])):
        message = f"The result is right on ordinary inputs, but {change}"
        return Result(name, "wrong", message, "changed argument")
    if all(trial.right for trial in trials):
        return Result(name, "passed", f"Right on all {len(trials)} inputs.")
    if has_blanks(function):
        return Result(name, "not_started", "Fill in every `...`, run that cell, then check again.")

    trials = trials if mostly_right else ordinary
    result = next(_findings(exercise, function, trials))
    if change := _changed_argument(trials):
        result = replace(result, message=f"{result.message} Also, {change}")
    if outside := outside_arrays(function):
        warning = (
            f"Your function reads `{outside[0]}`, which is not one of its parameters: it is an "
            "array from elsewhere in the notebook."
        )
        result = replace(result, message=f"{warning} {result.message}")
    return result


def slips(exercise: Exercise, trials: list[Trial]) -> Iterator[tuple[Mistake, Trial]]:
    """Each known mistake whose code gives the student's results, and a trial that shows it."""
    for mistake in exercise.mistakes:
        for version in mistake.versions:
            # Ways of writing one slip differ in which shapes they crash on, so skip those.
            ran = [(trial, trial.result_of(version)) for trial in trials if trial.got is not None]
            ran = [(trial, result) for trial, result in ran if result is not None]
            telling = [trial for trial, _ in ran if not trial.right]
            if telling and all(trial.gives(result) for trial, result in ran):
                yield mistake, telling[0]
                break


def _findings(
    exercise: Exercise, function: Callable[..., Any], trials: list[Trial]
) -> Iterator[Result]:
    """Everything that can be said, the most specific first."""
    failed = [trial for trial in trials if not trial.right]
    crashed = [trial for trial in failed if trial.outcome.error is not None]
    for mistake, trial in slips(exercise, trials):
        crash = f" On another input: {_crash(crashed[0], function)}" if crashed else ""
        yield _report(trial, mistake.name, mistake.message + crash)
    for trial in crashed:
        crash = _crash(trial, function)
        for mistake in exercise.mistakes:
            if mistake.explains(trial.outcome.error):
                yield _report(trial, mistake.name, f"{mistake.message} {crash}")
        for slip in CRASHES:
            if slip.explains(trial.outcome.error):
                yield _report(trial, "exception", f"{slip.message} {crash}")
        yield _report(trial, "exception", crash)
    if all(trial.gives([part.T for part in trial.expected]) for trial in failed):
        message = "The numbers are right but transposed: your rows should be the columns."
        yield _report(failed[0], "transposed", message)
    for trial in failed:
        for kind, message in _faults_of_form(trial):
            yield _report(trial, kind, message)
    for mistake in exercise.mistakes:
        if mistake.symptom and all(_shows(mistake.symptom, trial) for trial in failed):
            yield _report(failed[0], mistake.name, mistake.message)
    for kind, message in _patterns(failed):
        yield _report(failed[0], kind, message)
    passed = sum(trial.right for trial in trials)
    so_far = f"It is right on {passed} of {len(trials)} inputs. " if passed else ""
    yield _report(failed[0], "unknown", f"{so_far}This is the smallest input where it goes wrong.")


def _faults_of_form(trial: Trial) -> Iterator[tuple[str, str]]:
    value, got, expected = trial.outcome.value, trial.got, trial.expected
    if value is None:
        yield "no return", "Your function returns nothing. End it with `return` and the result."
    elif isinstance(value, tuple) and value and trial.holds(value[0]):
        advice = "`lstsq`, for one, returns a tuple. Take the first item, with `[0]`."
        yield "tuple", f"The answer is there, but as the first of several values. {advice}"
    elif got is None:
        wanted = "True or False" if isinstance(trial.answer, bool | np.bool_) else "real numbers"
        yield "not numbers", f"It should return {wanted}, and returns a {type(value).__name__}."
    elif len(got) != len(expected):
        yield "count", f"It should return {len(expected)} values, and returns {len(got)}."
    elif len(got) == 2 and trial.gives(expected[::-1]):
        yield "order", "The two values are right, but returned in the opposite order."
    elif shapes(got) != shapes(expected):
        yield "shape", _wrong_shape(got, expected)
    elif any(not np.isfinite(part).all() for part in got):
        causes = "a division by zero, the log of zero, the root of a negative number or a huge exp"
        yield "not finite", f"The result holds NaN or infinity. Look for {causes}."


def _wrong_shape(got: Parts, expected: Parts) -> str:
    index = next(i for i, part in enumerate(got) if part.shape != expected[i].shape)
    mine, theirs = got[index], expected[index]
    wanted, found = (
        f"shape {part.shape}" if part.ndim else "one number" for part in (theirs, mine)
    )
    which = f"As value {index + 1} of {len(got)}, it" if len(got) > 1 else "It"
    message = f"{which} should return {wanted}, and returns {found}."
    if mine.shape == theirs.shape[::-1]:
        return f"{message} Rows and columns seem to be swapped."
    if mine.squeeze().shape == theirs.squeeze().shape:
        return f"{message} Look for an axis of length 1, from `keepdims`, `reshape` or brackets."
    if theirs.ndim > 1 and mine.size == theirs[0].size:
        if np.allclose(mine.ravel(), theirs[0].ravel()):
            return f"{message} That is the first row alone. Is your `return` inside a loop?"
        if np.allclose(mine.ravel(), theirs[-1].ravel()):
            return f"{message} That is the last row alone. Keep the result of every round."
    return message


def _patterns(failed: list[Trial]) -> Iterator[tuple[str, str]]:
    first = failed[0]
    if all(trial.gives([p.T.reshape(p.shape) for p in trial.expected]) for trial in failed):
        advice = "`reshape` refills an array row by row. To swap rows and columns, use `.T`."
        yield "reshaped", f"The numbers are right but in the wrong places. {advice}"
    got, expected = (
        np.concatenate(parts, axis=None) for parts in (first.got or [], first.expected)
    )
    largest = np.abs(expected).argmax()
    factor = got[largest] / expected[largest] if 0 < abs(expected[largest]) < np.inf else 0
    if len(failed) > 1 and factor:
        if all(trial.gives([-part for part in trial.expected]) for trial in failed):
            yield "sign", "Every number has the right size and the wrong sign."
        elif all(trial.gives([factor * part for part in trial.expected]) for trial in failed):
            yield "factor", f"Every number is {factor:.4g} times what it should be."
    if all(np.issubdtype(np.asarray(part).dtype, np.integer) for part in _returned(first)) and any(
        (part != part.round()).any() for part in first.expected
    ):
        advice = "An array made from whole numbers drops fractions: make it with `dtype=float`."
        yield "integers", f"Your result is whole numbers, and the answer is not. {advice}"


def _returned(trial: Trial) -> list[Any]:
    value = trial.outcome.value
    return list(value) if isinstance(trial.answer, tuple) else [value]


def _shows(symptom: Callable[..., Any], trial: Trial) -> bool:
    got = trial.as_returned(trial.got or [])
    return bool(call(symptom, (got, *trial.case.arguments)).value)


def _crash(trial: Trial, function: Callable[..., Any]) -> str:
    error = trial.outcome.error
    assert error is not None
    said = f"{type(error).__name__}: {error}".rstrip(". ")
    said = re.sub(r", with gufunc signature \S+", "", said)
    if line := own_line(error, function):
        return f"{said}, at {line}"
    return f"{said}. It is called as `{trial.exercise.name}({', '.join(_parameters(trial))})`."


def _changed_argument(trials: list[Trial]) -> str:
    for trial in trials:
        if (index := trial.changed_argument()) is not None:
            name = _parameters(trial)[index]
            return (
                f"your function changes `{name}`, so the caller's data is lost. `-=`, `/=` and "
                f"`{name}[i] =` write into the array that was passed, even through a slice or "
                "another name. Make a new array, or work on a `.copy()`."
            )
    return ""


def _parameters(trial: Trial) -> list[str]:
    return list(inspect.signature(trial.exercise.solution).parameters)[: len(trial.case.arguments)]


def _report(trial: Trial, kind: str, message: str) -> Result:
    crashed = trial.outcome.error is not None
    return Result(
        trial.exercise.name,
        "error" if crashed else "wrong",
        message,
        kind,
        note=trial.case.hard,
        inputs=dict(zip(_parameters(trial), trial.case.arguments, strict=True)),
        outputs={"expected": trial.answer}
        | ({} if crashed else {"got": trial.outcome.value})
        | ({"you printed": trial.outcome.printed} if trial.outcome.printed else {}),
    )

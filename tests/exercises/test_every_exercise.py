"""Every exercise against its lesson's cells, and against the answers in `answers/`.

Those are written apart from the checker's own: RIGHT is {exercise: [functions]}, and WRONG is
{exercise: {mistake: [functions]}}.
"""

import runpy
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from course_utils import check
from course_utils.exercises.diagnosis import slips
from course_utils.exercises.exercise import by_lesson, by_name
from course_utils.exercises.trial import Trial
from course_utils.publish.lessons import find_lesson
from course_utils.publish.source import read_source

ANSWERS = [runpy.run_path(str(path)) for path in Path(__file__).with_name("answers").glob("*.py")]
RIGHT = {name: ways for answers in ANSWERS for name, ways in answers["RIGHT"].items()}
WRONG = {name: ways for answers in ANSWERS for name, ways in answers["WRONG"].items()}
EXERCISES = [(lesson, item.name) for lesson, items in by_lesson().items() for item in items]
MISTAKES = [(name, mistake.name) for name, item in by_name().items() for mistake in item.mistakes]

every_exercise = pytest.mark.parametrize(("lesson", "name"), EXERCISES)


@cache
def code_cells(lesson, solutions):
    cells = read_source(find_lesson(str(lesson)).source, solutions).cells
    return [cell.source for cell in cells if cell.cell_type == "code"]


def from_lesson(lesson, name, solutions):
    """The function as its cell defines it, with the lesson's imports and no other cell."""
    cells = code_cells(lesson, solutions)
    (cell,) = (cell for cell in cells if f"def {name}(" in cell)
    namespace = {}
    exec(f"{cells[0]}\n{cell}", namespace)
    return namespace[name]


def test_names_are_unique_and_lessons_have_enough():
    assert len(by_name()) == len(EXERCISES)
    assert {(name, mistake) for name in WRONG for mistake in WRONG[name]} == set(MISTAKES)
    assert all(len(items) >= 4 for lesson, items in by_lesson().items() if lesson)


@every_exercise
def test_the_solution_passes_and_the_stub_is_not_started(lesson, name):
    result = check(from_lesson(lesson, name, solutions=True))
    assert result.passed, result
    assert check(from_lesson(lesson, name, solutions=False)).status == "not_started"
    assert f"check({name})" in code_cells(lesson, solutions=False)
    assert len(by_name()[name].hints) >= 2


@every_exercise
def test_other_right_answers_pass(lesson, name):
    assert RIGHT[name]
    for answer in RIGHT[name]:
        result = check(answer, name)
        assert result.passed, result


@pytest.mark.parametrize(("name", "mistake"), MISTAKES)
def test_a_mistake_gets_its_own_diagnosis_and_no_other(name, mistake):
    exercise = by_name()[name]
    (known,) = (known for known in exercise.mistakes if known.name == mistake)
    assert WRONG[name][mistake]
    for answer in (*WRONG[name][mistake], *known.versions):
        result = check(answer, name)
        assert result.mistake == mistake, result
        assert known.message in result.message
        trials = [Trial(exercise, case, answer) for case in exercise.cases]
        assert {found.name for found, _ in slips(exercise, trials)} <= {mistake}


@every_exercise
def test_slips_of_form_are_named(lesson, name):
    solution = by_name()[name].solution

    def spoiled(spoil):
        def answer(*arguments):
            value = solution(*arguments)
            return tuple(map(spoil, value)) if isinstance(value, tuple) else spoil(value)

        return check(answer, name)

    assert check(lambda *arguments: print(arguments), name).mistake == "no return"
    assert spoiled(lambda part: np.stack([part] * 11)).mistake == "shape"
    assert spoiled(lambda part: np.multiply(part, np.nan)).status == "wrong"
    assert spoiled(lambda part: np.multiply(part, 1.01) + 0.01).status == "wrong"

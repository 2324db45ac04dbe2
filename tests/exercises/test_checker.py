"""What the checker says about mistakes that no exercise lists."""

import math
import sys
from dataclasses import replace

import numpy as np
import pytest
from bs4 import BeautifulSoup

from course_utils import check, hint, progress, show_source
from course_utils.exercises import tutor
from course_utils.exercises.diagnosis import diagnose
from course_utils.exercises.exercise import Case, Exercise, Mistake

SMALL, LARGE = np.array([[1.0, 2.0, 4.0]]), np.array([[1.0, -2.0, 0.5], [3.0, 7.0, -4.0]])
HALVE = Exercise(
    "halve",
    lambda X: X / 2,
    [Case(SMALL), Case(LARGE), Case(1e9 * LARGE, hard="These numbers are huge.")],
    mistakes=[],
    hints=[],
)


@pytest.fixture(autouse=True)
def fresh_kernel():
    tutor._latest.clear()
    tutor._hints_given.clear()


def blank(X):
    half = ...
    return half


def blank_item(X):
    half = X.copy()
    half[0] = ...
    return half


def blank_left_above(X):
    half = ...
    half = X / 2
    return half


def empty(X):
    """Only a docstring."""


def unimplemented(X):
    raise NotImplementedError


def in_place(X):
    X /= 2
    return X


def misspelt(X):
    half = X / 2
    return half.summ()


def in_comprehension(X):
    return [row.half for row in X]


def endless(X):
    return endless(X)


def never_ends(X):
    while X.size:
        pass


@pytest.mark.parametrize(
    ("function", "status", "mistake"),
    [
        (lambda X: 0.5 * X[...], "passed", ""),
        (lambda X: (X / 2).tolist(), "passed", ""),
        (lambda X: X.astype(np.float32) / 2, "passed", ""),
        (blank, "not_started", ""),
        (blank_item, "not_started", ""),
        (blank_left_above, "passed", ""),
        (lambda X: X[..., ::-1] / 2, "wrong", "unknown"),
        (lambda X: (X / 2, [], 3), "wrong", "tuple"),
        (empty, "not_started", ""),
        (unimplemented, "not_started", ""),
        (lambda X: print(X / 2), "wrong", "no return"),
        (lambda X: "half", "wrong", "not numbers"),
        (lambda X: X.T / 2, "wrong", "transposed"),
        (lambda X: X.T / 2 + (len(X) == 1), "wrong", "shape"),
        (lambda X: X.T.reshape(X.shape) / 2, "wrong", "reshaped"),
        (lambda X: X.T.reshape(X.shape) / 2 + (len(X) == 1), "wrong", "unknown"),
        (lambda X: -abs(X) / 2, "wrong", "unknown"),
        (lambda X: X * len(X), "wrong", "unknown"),
        (lambda X: X.ravel() / 2, "wrong", "shape"),
        (lambda X: X / 0, "wrong", "not finite"),
        (lambda X: -X / 2, "wrong", "sign"),
        (lambda X: X * 0.501, "wrong", "factor"),
        (lambda X: (X / 2).astype(int), "wrong", "integers"),
        (in_place, "wrong", "changed argument"),
        (lambda X: abs(X) / 2, "wrong", "unknown"),
        (misspelt, "error", "exception"),
        (endless, "error", "exception"),
        (never_ends, "error", "exception"),
        (lambda: 0.5 * SMALL, "error", "exception"),
        (lambda X: sys.exit(), "error", "exception"),
    ],
)
def test_each_kind_of_answer_is_told_apart(function, status, mistake, monkeypatch):
    monkeypatch.setattr("course_utils.student_code.PATIENCE", 1 if function is never_ends else 60)
    result = diagnose(HALVE, function)
    assert (result.status, result.mistake) == (status, mistake), result
    assert result.passed == (status == "passed")
    assert SMALL.tolist() == [[1, 2, 4]]


@pytest.mark.parametrize(
    ("function", "advice"),
    [
        (lambda X: X ^ 2, "a power is written `**`"),
        (lambda X: X - X.mean, "needs brackets"),
        (lambda X: sqrt(X), "start with `np.`"),  # noqa: F821
        (lambda X: list(X).T, "turns a list"),
        (lambda X: list(X)[:, 0], "turns a list"),
        (lambda X: np.linalg.svd(X).T, "unpack them"),
        (lambda X: np.linalg.svd(X)[:1].T, "unpack them"),
        (math.sqrt, "where one number is needed"),
        (lambda X: np.zeros(2).__setitem__(0, X[0]), "where one number is needed"),
        (lambda X: in_place(X.astype(int)), "cannot hold fractions"),
        (lambda X: X @ X, "as many columns"),
        (lambda X: X.dot(X), "as many columns"),
        (lambda X: X * np.ones(7), "entry by entry"),
        (lambda X: np.linalg.solve(X[0], X), "matrix first"),
        (lambda X: X.sum(axis=2), "no such axis"),
    ],
)
def test_a_common_crash_is_explained_in_any_exercise(function, advice):
    result = diagnose(HALVE, function)
    assert result.status == "error"
    assert advice in result.message
    assert "gufunc" not in result.message


@pytest.mark.parametrize("scale", [1e-9, 1, 1e9])
def test_rounding_passes_and_a_ten_thousandth_does_not_at_any_scale(scale):
    exercise = replace(HALVE, cases=[Case(scale * LARGE)])
    assert diagnose(exercise, lambda X: X / 2 + 1e-6 * scale).passed
    assert not diagnose(exercise, lambda X: X / 2 + 3.5e-4 * scale).passed


def test_a_constant_factor_is_stated():
    assert "Every number is 4 times" in diagnose(HALVE, lambda X: 2 * X).message


@pytest.mark.parametrize(
    "mistake",
    [
        Mistake("doubled", "Halve it.", code=lambda X: 2 * X),
        Mistake("doubled", "Halve it.", symptom=lambda got, X: (abs(got) > abs(X)).all()),
    ],
)
def test_a_known_mistake_shows_the_smallest_input_that_reveals_it(mistake):
    cases = [Case(0 * SMALL), Case(SMALL), Case(LARGE)]
    result = diagnose(replace(HALVE, cases=cases, mistakes=[mistake]), lambda X: 2 * X)
    assert result.mistake == "doubled"
    assert result.inputs["X"] is SMALL


def test_a_mistake_may_have_several_errors_and_comes_before_general_advice():
    sizes = Mistake("sizes", "Mind the sizes.", error=("core dimension", "not aligned"))
    exercise = replace(HALVE, mistakes=[Mistake("silent", "Never said.", error=""), sizes])
    assert diagnose(exercise, lambda X: X @ X).mistake == "sizes"
    assert diagnose(exercise, lambda X: X.dot(X)).mistake == "sizes"
    assert diagnose(exercise, misspelt).mistake == "exception"


def test_a_changed_argument_is_reported_before_the_crash_that_it_causes():
    def project(C, x):
        x -= x - C @ np.linalg.pinv(C) @ x
        return x

    result = check(project)
    assert (result.status, result.mistake) == ("wrong", "changed argument")
    assert "changes `x`" in result.message


def test_an_array_from_another_cell_is_pointed_out_only_in_a_wrong_answer():
    assert "reads `SMALL`" in diagnose(HALVE, lambda X: SMALL / 2).message
    assert "reads `SMALL`" in diagnose(HALVE, lambda X: [SMALL[0] / 2 for _ in X]).message
    attribute = diagnose(HALVE, lambda X: X.SMALL)
    assert "reads" not in attribute.message
    assert diagnose(HALVE, lambda X: X / SMALL[0, 1]).passed


def test_a_wrong_shape_says_where_to_look():
    tall = replace(HALVE, cases=[Case(LARGE)])
    assert "first row alone" in diagnose(tall, lambda X: [X[0] / 2]).message
    assert "last row alone" in diagnose(tall, lambda X: X[-1] / 2).message
    assert "alone" not in diagnose(tall, lambda X: X[0]).message
    assert "value 2 of 2" in check(lambda X: (X, X[:1]), "center").message
    assert "True or False" in check(lambda C: "True", "is_independent").message


def test_one_value_that_is_not_numbers_is_noticed_beside_one_that_is():
    assert check(lambda X: (X, "mean"), "center").mistake == "not numbers"


def test_an_unknown_mistake_shows_the_smallest_failing_input():
    result = diagnose(HALVE, lambda X: abs(X) / 2)
    assert result.inputs["X"] is LARGE
    assert np.array_equal(result.outputs["expected"], LARGE / 2)
    assert np.array_equal(result.outputs["got"], abs(LARGE) / 2)
    assert diagnose(HALVE, lambda X: X / 2 + 1).inputs["X"] is SMALL


def test_the_page_and_the_text_both_show_the_input_and_the_two_results():
    result = diagnose(HALVE, lambda X: X / 2 + 1)
    page = BeautifulSoup(result._repr_html_(), "html.parser")
    shown = {block.find_previous("i").text: block.text for block in page.select("pre")}
    assert shown == {"X": "[[1. 2. 4.]]", "expected": "[[0.5 1.  2. ]]", "got": "[[1.5 2.  3. ]]"}
    for name, value in shown.items():
        assert f"{name}:\n{value}" in repr(result)


def test_only_a_long_value_is_cut_short():
    assert "got:\nhalf\n" in repr(diagnose(HALVE, lambda X: "half"))
    long = repr(diagnose(HALVE, lambda X: "half" * 5000))
    assert "half…" in long
    assert len(long) < 2000


def test_dropped_fractions_are_not_blamed_on_a_value_that_should_be_whole():
    exercise = replace(HALVE, solution=lambda X: (X / 2, len(X)))
    assert diagnose(exercise, lambda X: (X / 2 + 1, len(X))).mistake == "unknown"


def test_an_extreme_input_says_what_makes_it_so():
    assert "These numbers are huge." in repr(diagnose(HALVE, lambda X: X.clip(-99, 99) / 2))


def test_an_error_points_at_the_students_line():
    assert "return half.summ()" in diagnose(HALVE, misspelt).message
    assert "np.linalg.inv(X)" in diagnose(HALVE, lambda X: np.linalg.inv(X)).message
    assert "of in_comprehension's cell" in diagnose(HALVE, in_comprehension).message


def test_an_error_in_a_helper_points_at_the_helpers_line():
    message = diagnose(HALVE, lambda X: misspelt(X)).message
    assert message.endswith("of misspelt's cell: return half.summ()")


def test_what_a_student_prints_stays_text():
    page = diagnose(HALVE, lambda X: print("<script>"))._repr_html_()
    assert "&lt;script&gt;" in page
    assert "<script>" not in page


def test_an_exercise_is_found_by_name():
    def my_length(x):
        return np.linalg.norm(x)

    assert check(my_length).passed
    assert 'name="length"' in check(my_length, name="lenght").message
    assert "without calling it" in check(5.0).message


def test_hints_come_one_at_a_time():
    assert "Hint 2" not in repr(hint("length"))
    assert "Hint 2 of 2" in repr(hint("length"))


def test_a_hint_is_offered_only_where_one_would_help():
    assert 'hint("length")' in repr(check(np.sum, "length"))
    assert "hint(" not in repr(check(np.linalg.norm, "length"))
    assert "hint(" not in repr(check(np.sum, "lenght"))


def test_the_summary_and_the_source_follow_the_latest_check():
    assert "0 of 1 passed" in repr(progress(0))
    check(np.linalg.norm, "length")
    assert "1 of 1 passed" in repr(progress(0))
    assert "X /= 2" in show_source(in_place, after="length")._repr_markdown_()
    check(np.sum, "length")
    assert "0 of 1 passed" in repr(progress(0))
    assert "X /= 2" not in repr(show_source(in_place, after="length"))

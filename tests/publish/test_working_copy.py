"""`course copy`, and the notebooks that one source gives."""

import json

import pytest
from click.testing import CliRunner

from course_utils.cli import course
from course_utils.publish.build import build
from course_utils.publish.lessons import CourseError, Lesson, all_lessons
from course_utils.publish.source import read_source

START = "00_start_here.ipynb"


def run(*arguments, succeeds=True):
    result = CliRunner().invoke(course, list(map(str, arguments)), catch_exceptions=False)
    assert (result.exit_code == 0) == succeeds, result.output
    return result


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_copying_again_changes_nothing(tmp_path):
    folder = tmp_path / "mon cours é" / "deep"
    run("copy", folder)
    assert contents(folder) == {x.notebook.name: x.notebook.read_bytes() for x in all_lessons()}
    (folder / START).write_bytes((folder / START).read_bytes().replace(b"return ...", b"return 1"))
    worked = contents(folder)
    assert "Copied" not in run("copy", folder).output
    assert contents(folder) == worked


@pytest.mark.parametrize("mine", [json.dumps({"metadata": {"course": {"edition": "old"}}}), "{"])
def test_a_newer_edition_goes_alongside_once(tmp_path, mine):
    (tmp_path / START).write_text(mine, encoding="utf-8")
    assert "newer edition" in run("copy", tmp_path).output
    (newer,) = tmp_path.glob("00_start_here_edition_*")
    assert newer.read_bytes() == all_lessons()[0].notebook.read_bytes()
    newer.write_text("worked on", encoding="utf-8")
    before = contents(tmp_path)
    run("copy", tmp_path)
    assert contents(tmp_path) == before
    assert before[START] == mine.encode()


def test_a_change_of_words_or_of_code_is_a_new_edition(tmp_path):
    source, editions = tmp_path / "09_trial.py", []
    for words, code in [("One", 1), ("One", 1), ("Two", 1), ("One", 2)]:
        source.write_text(f"# %% [markdown]\n# {words}\n\n# %%\n{code}\n", encoding="utf-8")
        editions.append(read_source(source).metadata.course.edition)
    assert editions[0] == editions[1]
    assert len(set(editions)) == 3


def test_solutions_go_beside_the_lessons(tmp_path, monkeypatch):
    monkeypatch.setattr("course_utils.publish.working_copy.all_lessons", lambda: all_lessons()[:1])
    run("copy", tmp_path)
    run("copy", tmp_path, "--solutions")
    files = contents(tmp_path)
    assert b"1 of 1 passed" in files["00_start_here_solutions.ipynb"]
    assert b"np.sum(x**2)" not in files[START]


def test_building_spares_a_notebook_that_was_worked_in(tmp_path):
    lesson = Lesson(tmp_path / "source" / "09_trial.py")
    lesson.source.parent.mkdir()
    for number in (1, 2):
        lesson.source.write_text(f"# %%\n40 + {number}\n", encoding="utf-8")
        list(build([lesson]))
    assert b'"42"' in lesson.notebook.read_bytes()
    for worked in (lesson.notebook.read_bytes().replace(b"40 + 2", b"mine"), b"{"):
        lesson.notebook.write_bytes(worked)
        with pytest.raises(CourseError, match="has been edited"):
            list(build([lesson]))
        assert lesson.notebook.read_bytes() == worked


def test_mistakes_at_the_command_line_are_explained(tmp_path):
    assert "There is no lesson '42'" in run("build", 42, succeeds=False).output
    (tmp_path / "file").touch()
    result = run("copy", tmp_path / "file" / "below", succeeds=False)
    assert result.exit_code == 1
    assert "below" in result.output


def test_a_blank_hides_the_whole_statement(tmp_path):
    source = tmp_path / "09_trial.py"
    code = "def f(x):\n    a, b = divmod(\n        x, 2\n    )  # blank: split\n    return a"
    source.write_text(f"# %%\n{code}\n", encoding="utf-8")
    assert read_source(source).cells[0].source == "def f(x):\n    a, b = ...  # split\n    return a"
    assert read_source(source, solutions=True).cells[0].source == code.replace("blank: ", "")
    source.write_text("# %%\nprint(1)  # blank: no\n", encoding="utf-8")
    with pytest.raises(CourseError, match="can be blanks"):
        read_source(source)

"""What is printed where the output is not UTF-8."""

import io
import sys

import pytest
from click.testing import CliRunner

from course_utils import check, progress, show_source
from course_utils.cli import course
from course_utils.kernels.dct import psnr


@pytest.mark.parametrize(
    ("make", "expected"),
    [
        (lambda: check(lambda x: 0.0, "length"), rb"length: \u2717 not right yet"),
        (lambda: progress(0), rb"`length` \u2"),
        (lambda: show_source(psnr), rb"255\xb2"),
    ],
)
def test_the_checker_prints_on_an_ascii_console(monkeypatch, make, expected):
    console = io.TextIOWrapper(io.BytesIO(), encoding="ascii", write_through=True)
    monkeypatch.setattr(sys, "stdout", console)
    print(make())
    assert expected in console.buffer.getvalue()


def test_the_command_names_a_folder_whose_letters_the_console_lacks(tmp_path):
    arguments = ["copy", str(tmp_path / "é 数")]
    result = CliRunner(charset="cp1252").invoke(course, arguments, catch_exceptions=False)
    assert result.output.rstrip().endswith(r"é \u6570")

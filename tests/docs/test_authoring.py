import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from tests.browser.driving import COURSE

ROOT = Path(__file__).parents[2]
TRY_IT = """
from course_utils import check, figures
assert check(lambda x: [x[1], -x[0]], "quarter_turn").mistake == "clockwise"
assert figures.turned_vector().drawn("turned").tip.tolist() == [-1, 3]
"""


def test_the_example_adds_a_lesson_without_editing_any_file(tmp_path):
    page = (ROOT / "docs" / "authoring.md").read_text(encoding="utf-8")
    shutil.copytree(ROOT / "course_utils", tmp_path / "course_utils")
    (tmp_path / "notebooks" / "source").mkdir(parents=True)
    (tmp_path / "notebooks" / "__init__.py").touch()
    for name, code in re.findall(r"`(\S+\.py)`\n\n```python\n(.*?)```", page, re.DOTALL):
        with (tmp_path / name).open("x", encoding="utf-8") as file:
            file.write(code)
    notebooks = (tmp_path / "notebooks").rename(tmp_path / "course_notebooks")

    options = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(tmp_path)}, "check": True}
    subprocess.run([*COURSE, "build", "8"], **options)
    subprocess.run([sys.executable, "-c", TRY_IT], **options)

    built = (notebooks / "08_turning.ipynb").read_text(encoding="utf-8")
    assert "return ...  # a vector of two numbers" in built
    assert "Two arrows from the origin" in built

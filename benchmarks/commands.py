"""From a cold Python to the first figure, and every `course` command."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator

from tests.browser.driving import COURSE, serving

HEADER = "| command | s |\n|---|--:|"
FIRST_FIGURE = "from course_utils import figures; figures.projection().frame()"


def rows() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        finishing = {
            "`import course_utils` to first figure": [sys.executable, "-c", FIRST_FIGURE],
            "`course copy`": [*COURSE, "copy", f"{folder}/copy"],
            "`course copy --solutions`": [*COURSE, "copy", f"{folder}/copy", "--solutions"],
            "`course build`": [*COURSE, "build"],
            "`course export`": [*COURSE, "export", f"{folder}/site"],
        }
        for name, command in finishing.items():
            start = time.perf_counter()
            subprocess.run(command, check=True, capture_output=True)
            yield f"| {name} | {time.perf_counter() - start:.1f} |"
        for verb, argument in (("lab", f"{folder}/lab"), ("slides", "3")):
            start = time.perf_counter()
            with serving([*COURSE, verb, argument, "--no-browser"]):
                yield f"| `course {verb}` to its address | {time.perf_counter() - start:.1f} |"

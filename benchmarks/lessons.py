"""Run All of each lesson in JupyterLab: the time, and the kernel's peak memory."""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from course_utils.publish.lessons import all_lessons
from tests.browser.driving import ask_kernel, chromium, command, course_lab

HEADER = "| lesson | Run All, s | kernel's peak, MB |\n|---|--:|--:|"
_PEAK = "__import__('pathlib').Path('/proc/self/status').read_text().split('VmHWM:')[1].split()[0]"


def rows() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder, course_lab(Path(folder)) as lab, chromium() as b:
        for lesson in all_lessons():
            with b.new_page(viewport={"width": 1200, "height": 1000}) as page:
                lab.open(page, lesson.notebook.name)
                start = time.perf_counter()
                command(page, "notebook:run-all-cells")
                seconds = time.perf_counter() - start
                kilobytes = int(ask_kernel(page, f"int({_PEAK})"))
            yield f"| {lesson.name} | {seconds:.1f} | {kilobytes / 1e3:.0f} |"

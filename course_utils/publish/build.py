"""Running a notebook, and keeping the outputs that read well with no kernel."""

import os
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode

from course_utils.publish.lessons import CourseError, Lesson
from course_utils.publish.saving import drop_live_outputs
from course_utils.publish.source import as_bytes, edition_of, read_source

LARGEST_NOTEBOOK = 1_500_000
_MOST_KERNELS = 4  # each may hold 400 MB
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}


def build(lessons: Sequence[Lesson]) -> Iterator[str]:
    """Write the student notebooks, saying so of each. The same source gives the same bytes."""
    for lesson in lessons:
        _refuse_if_worked_in(lesson.notebook)
    runs = run_all({lesson.name: read_source(lesson.source) for lesson in lessons})
    for lesson, notebook in zip(lessons, runs, strict=True):
        content = as_bytes(notebook)
        if len(content) > LARGEST_NOTEBOOK:
            raise CourseError(
                f"{lesson.name} would be {len(content):,} bytes, over the limit of "
                f"{LARGEST_NOTEBOOK:,}. Show fewer or smaller photos."
            )
        lesson.notebook.write_bytes(content)
        yield f"Built {lesson.notebook.name}: {len(content) / 1e6:.2f} MB"


def _refuse_if_worked_in(path: Path) -> None:
    try:
        notebook = nbformat.read(path, 4)
        untouched = notebook.metadata.course.edition == edition_of(notebook.cells)
    except FileNotFoundError:
        return
    except (ValueError, AttributeError):
        untouched = False
    if not untouched:
        raise CourseError(
            f"{path} has been edited since it was built, so nothing was written. "
            "Move it elsewhere, or delete it, and build again."
        )


def run_all(notebooks: Mapping[str, NotebookNode], **environment: str) -> Iterator[NotebookNode]:
    """Run the named notebooks side by side, and give them back in order."""
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_KERNELS))
    try:
        variables = _ONE_THREAD | environment
        yield from pool.map(lambda name: executed(notebooks[name], name, **variables), notebooks)
    finally:
        pool.shutdown(cancel_futures=True)


def executed(notebook: NotebookNode, name: str, **environment: str) -> NotebookNode:
    """Run `notebook` in an empty folder, with this Python, and keep only what lasts."""
    metadata = dict(notebook.metadata)
    options: dict[str, Any] = {"record_timing": False, "store_widget_state": False}
    client = NotebookClient(notebook, coalesce_streams=True, timeout=300, **options)
    client.extra_arguments = ["--IPKernelApp.log_level=ERROR"]
    client.create_kernel_manager().kernel_spec_manager.kernel_dirs = []  # not a user's "python3"
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        try:
            env = os.environ | {"TQDM_DISABLE": "1"} | environment
            client.execute(cwd=folder, env=env, cleanup_kc=True)
        except CellExecutionError as error:
            raise CourseError(f"{name} stopped. {error}") from None
    notebook.metadata = metadata
    drop_live_outputs(notebook)
    return notebook

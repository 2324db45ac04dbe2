"""Running a notebook, and keeping the outputs that read well with no kernel."""

import os
import tempfile
from typing import Any

from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode

from course_utils.publish.lessons import CourseError, Lesson
from course_utils.publish.saving import drop_live_outputs
from course_utils.publish.source import as_bytes, read_source

LARGEST_NOTEBOOK = 1_500_000


def build(lesson: Lesson) -> int:
    """Write the student notebook, and return its size. The same source gives the same bytes."""
    content = as_bytes(executed(read_source(lesson.source), lesson.name))
    if len(content) > LARGEST_NOTEBOOK:
        raise CourseError(
            f"{lesson.name} would be {len(content):,} bytes, over the limit of "
            f"{LARGEST_NOTEBOOK:,}. Show fewer or smaller photos."
        )
    lesson.notebook.write_bytes(content)
    return len(content)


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

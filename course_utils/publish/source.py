"""From a lesson's source to its student or solution notebook, not yet run."""

import ast
import hashlib
import re
from pathlib import Path

import jupytext
import nbformat
from nbformat import NotebookNode

from course_utils.publish.lessons import CourseError

_BLANK = re.compile(r"  # blank: (.+)$")
_SLIDE_TYPES = {"slide": "slide", "same": "-", "skip": "skip"}
_UNMARKED = {"markdown": "notes", "code": "skip"}
_KERNEL = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}


def read_source(path: Path, solutions: bool = False) -> NotebookNode:
    cells = jupytext.reads(path.read_text(encoding="utf-8"), "py:percent").cells
    for index, cell in enumerate(cells):
        tags = cell.metadata.get("tags", [])
        if len(tags) > 1 or set(tags) - _SLIDE_TYPES.keys():
            raise CourseError(f"{path.name} has the tags {tags}. Use one of {list(_SLIDE_TYPES)}.")
        slide_type = _SLIDE_TYPES[tags[0]] if tags else _UNMARKED[cell.cell_type]
        cell.metadata = {"slideshow": {"slide_type": slide_type}}
        cell.id = f"lesson-{path.stem[:2]}-{index}"
        if cell.cell_type == "code" and "# blank: " in cell.source:
            cell.source = (_with_answers if solutions else _with_blanks)(cell.source)
    metadata = {
        "kernelspec": _KERNEL,
        "language_info": {"name": "python"},
        "course": {"edition": edition_of(cells)},
    }
    return nbformat.v4.new_notebook(cells=cells, metadata=metadata)


def edition_of(cells: list[NotebookNode]) -> str:
    """A short name that changes with the text of any cell."""
    return hashlib.sha256("\0".join(cell.source for cell in cells).encode()).hexdigest()[:8]


def as_bytes(notebook: NotebookNode) -> bytes:
    return (nbformat.writes(notebook) + "\n").encode()


def _with_answers(code: str) -> str:
    return code.replace("  # blank: ", "  # ")


def _with_blanks(code: str) -> str:
    """Put `...` for the value of each assignment or return that ends in `# blank: prompt`."""
    lines = code.split("\n")
    statements = [n for n in ast.walk(ast.parse(code)) if isinstance(n, ast.Assign | ast.Return)]
    for node in sorted(statements, key=lambda node: node.lineno, reverse=True):
        first, last = node.lineno - 1, (node.end_lineno or node.lineno) - 1
        if marker := _BLANK.search(lines[last]):
            start = re.match(r"\s*return |.*? = ", lines[first])
            lines[first : last + 1] = [f"{start[0] if start else ''}...  # {marker[1]}"]
    for line in lines:
        if _BLANK.search(line):
            raise CourseError(f"Only `name = value` and `return value` can be blanks: {line}")
    return "\n".join(lines)

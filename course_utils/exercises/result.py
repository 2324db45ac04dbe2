"""What a student is told, as plain text and as HTML."""

import html
import re
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from course_utils.console import printable

Status = Literal["not_started", "error", "wrong", "passed"]

HEADLINES = {
    "not_started": "○ not started",
    "error": "! stopped with an error",
    "wrong": "✗ not right yet",
    "passed": "✓ passed",
}
_COLORS = {"not_started": "#8A8A8A", "error": "#CC3311", "wrong": "#E69F00", "passed": "#009E73"}
_LONGEST_SHOWN = 1200


@dataclass(frozen=True, repr=False)
class Result:
    """The verdict on one function. `mistake` is a short name for what `message` explains."""

    name: str
    status: Status
    message: str
    mistake: str = ""
    note: str = ""
    inputs: dict[str, Any] = field(default_factory=dict)
    outputs: dict[str, Any] = field(default_factory=dict)

    @property
    def passed(self) -> bool:
        return self.status == "passed"

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        values = [f"{key}:\n{_shown(value)}" for key, value in (self.inputs | self.outputs).items()]
        lines = [f"{self.name}: {HEADLINES[self.status]}", self.message, self.note, *values]
        return "\n".join(filter(None, [*lines, self._offer()]))

    def __str__(self) -> str:
        return printable(repr(self))

    def _repr_html_(self) -> str:
        body = [
            f"<b>{_marked_up(f'`{self.name}` {HEADLINES[self.status]}')}</b>",
            *map(_marked_up, (self.message, self.note)),
            *map(_side_by_side, (self.inputs, self.outputs)),
            _marked_up(self._offer()),
        ]
        return _box(filter(None, body), _COLORS[self.status])

    def _offer(self) -> str:
        stuck = not self.passed and self.mistake != "no exercise"
        return f'For a hint, run `hint("{self.name}")` in a new cell.' if stuck else ""


class Message:
    """A few lines for the student, with code between backticks."""

    def __init__(self, *lines: str) -> None:
        self.lines = lines

    def __repr__(self) -> str:
        return "\n".join(self.lines)

    def __str__(self) -> str:
        return printable(repr(self))

    def _repr_html_(self) -> str:
        return _box(map(_marked_up, self.lines), _COLORS["not_started"])


def _box(blocks: Any, color: str) -> str:
    rows = "".join(f'<div style="margin: 3px 0">{block}</div>' for block in blocks)
    return f'<div style="border-left: 5px solid {color}; padding: 2px 12px">{rows}</div>'


def _marked_up(text: str) -> str:
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", html.escape(text))


def _side_by_side(values: dict[str, Any]) -> str:
    cell = "display: inline-block; vertical-align: top; max-width: 100%; margin-right: 2em"
    rows = "margin: 0; white-space: pre; overflow-x: auto"
    return "".join(
        f'<div style="{cell}"><i>{key}</i>'
        f'<pre style="{rows}">{html.escape(_shown(value))}</pre></div>'
        for key, value in values.items()
    )


def _shown(value: Any) -> str:
    if isinstance(value, tuple):
        return "\n".join(map(_shown, value))
    if isinstance(value, np.ndarray | np.generic | float):
        array = np.asarray(value)
        options: dict[str, Any] = {"precision": 5, "suppress_small": True, "edgeitems": 4}
        text = np.array2string(array, threshold=100, max_line_width=90, **options)
        return f"{text}\nshape {array.shape}" if array.size > 100 else text
    with np.printoptions(legacy="1.25"):  # 3, and not np.int64(3), inside a list
        text = str(value).rstrip()
    return text if len(text) <= _LONGEST_SHOWN else text[:_LONGEST_SHOWN] + "…"

"""Showing an explorer as a cell's output, and letting go of it when the cell runs again."""

import gc
import os
from dataclasses import dataclass, field
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display
from ipywidgets import Widget

from course_utils.explorer.explorer import Explorer
from course_utils.explorer.frames import FRAMES, MOST_FRAMES, frames_of
from course_utils.explorer.live import LiveView
from course_utils.explorer.still import WIDGET_VIEW, still_html


@dataclass
class _Run:
    """What one run of a cell has shown."""

    count: int
    explorers: list[Explorer] = field(default_factory=list)
    views: list[LiveView] = field(default_factory=list)


_runs: dict[str, _Run] = {}


def show(explorer: Explorer) -> None:
    """Two outputs: the live figure, then the still that it hides for as long as it lives."""
    if most := os.environ.get(MOST_FRAMES):
        display({FRAMES: frames_of(explorer, int(most)), "text/plain": repr(explorer)}, raw=True)
        return
    run = _this_run(get_ipython())
    image = explorer.image()
    run.explorers.append(explorer)
    if explorer.controls:
        view = LiveView(explorer)
        run.views.append(view)
        show_widget(view.box)
    still = still_html(image, explorer.alt, of_live=bool(explorer.controls))
    display({"text/html": still, "text/plain": repr(explorer)}, raw=True)


def show_widget(widget: Widget) -> None:
    """Display a widget without its repr, which differs from run to run."""
    reference = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    display({WIDGET_VIEW: reference, "text/plain": ""}, raw=True)


def _this_run(shell: Any) -> _Run:
    request = shell.kernel.get_parent() if hasattr(shell, "kernel") else {}
    cell = request.get("metadata", {}).get("cellId") or request.get("content", {}).get("code", "")
    count = shell.execution_count
    if cell in _runs and _runs[cell].count != count:
        _forget(_runs.pop(cell), shell)
        gc.collect()  # figures are cycles, and hold megabytes that the collector does not count
    return _runs.setdefault(cell, _Run(count))


def _forget(run: _Run, shell: Any) -> None:
    for view in run.views:
        view.close()
    # IPython remembers every cell's value, as Out[7] and _7, for the life of the kernel.
    history = shell.history_manager.output_hist
    for count, value in list(history.items()):
        if any(value is explorer for explorer in run.explorers):
            del history[count]
            shell.user_ns.pop(f"_{count}", None)
            shell.user_ns_hidden.pop(f"_{count}", None)

"""The kernel's time for one frame of every control of every figure, dragging included."""

import statistics
import time
from collections.abc import Iterator
from typing import Any

import numpy as np

from course_utils import figures
from course_utils.explorer import Point
from course_utils.explorer.controls import positions
from course_utils.explorer.live import LiveView

HEADER = "| figure | first picture, ms | median ms a frame, by control |\n|---|--:|---|"
MOVES = 12


def rows() -> Iterator[str]:
    for figure in figures.ALL:
        start = time.perf_counter()
        view = LiveView(figure())
        first = time.perf_counter() - start
        times = (f"{name} {_frame_time(view, name) * 1e3:.0f}" for name in view.explorer.controls)
        yield f"| `{figure.__name__}` | {first * 1e3:.0f} | {', '.join(times)} |"
        view.close()


def _frame_time(view: LiveView, name: str) -> float:
    """From a new value to the encoded frame; for a control that retrains, to its first frame."""
    explorer, times = view.explorer, []
    explorer.set(**explorer.start)
    control = explorer.controls[name]
    for value in _spread(control):
        if value != control.value:
            start = time.perf_counter()
            control.value = value
            times.append(time.perf_counter() - start)
    return statistics.median(times)


def _spread(control: Any) -> list[Any]:
    if isinstance(control, Point):
        return list(map(tuple, np.linspace(control.min, control.max, MOVES)))
    values = positions(control)
    return values[:: max(len(values) // MOVES, 1)]

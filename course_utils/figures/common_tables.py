"""Cutting a table of any size down to what a live figure can show."""

from collections.abc import Sequence

import numpy as np
from ipywidgets import SelectionSlider

from course_utils.datasets import Table
from course_utils.explorer import stops
from course_utils.kernels.arguments import Array, as_points

_MOST_AT_ONCE = 12
_FEWEST_OF_A_CLASS = 8


def points_of(table: Table) -> Array:
    if not isinstance(table, Table):
        raise TypeError(
            f'table is a {type(table).__name__}. Pass datasets.load_table(path, label="column") '
            "or datasets.Table(X, y, feature_names)."
        )
    return as_points(table.X, "table.X", features=len(table.feature_names))


def pages(classes: int) -> list[range]:
    """Runs of class numbers, each short enough for one matrix and for colours of its own."""
    count = 1 if classes <= _MOST_AT_ONCE else -(-classes // 10)
    return [range(run[0], run[-1] + 1) for run in np.array_split(np.arange(classes), count)]


def page_slider(label: str, runs: Sequence[range]) -> SelectionSlider:
    """Its value is a place in `runs`."""
    return stops(label, {f"{run[0] + 1} to {run[-1] + 1}": n for n, run in enumerate(runs)}, 0)


def sample_rows(y: Array, rows: int) -> Array:
    """A mask of about so many rows: the same share of every class, but enough of a rare one."""
    rng, kept = np.random.default_rng(0), np.zeros(len(y), bool)
    for label in np.unique(y):
        members = rng.permutation(np.flatnonzero(y == label))
        kept[members[: max(_FEWEST_OF_A_CLASS, round(len(members) * rows / len(y)))]] = True
    return kept

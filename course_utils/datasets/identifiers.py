"""Columns of numbers that measure nothing: row numbers, codes and dates."""

import re

import numpy as np

from course_utils.datasets.cells import fold
from course_utils.datasets.columns import Column
from course_utils.datasets.report import short
from course_utils.kernels.arguments import Array

IDENTIFIER = re.compile(
    r"(?i:(.*[ _.-])?(id|uuid|zip|zipcode|code|phone)|id[ _.-].*|rowid|#|nr\.?|index|unnamed: \d+)"
    r"|No\.?|.*[a-z]I[dD]"
)
COUNTER = re.compile(
    r"(.*[ _.-])?(#|no\.?|nr\.?|n°|num|number|index|idx|rows?|rownames|obs|case|sample|subject"
    r"|participant|record)"
)
DATE = re.compile(r"(?<![a-z])(date|datetime|timestamp|datum|fecha)(?![a-z])")
YEAR_MONTH_DAY = re.compile(r"(19|20)\d\d(0[1-9]|1[0-2])[0-3]\d")
SPREADSHEET_DAYS = (36_526, 51_136)  # the years 2000 to 2039


def why_not_measured(column: Column, rows: Array) -> str | None:
    """What the column holds in the given rows, if it only tells them apart."""
    rows = rows & np.isfinite(column.values)
    values = column.values[rows]
    if len(values) == 0:
        return None
    name = fold(column.name)
    if DATE.search(name) and not name.endswith("to date") and values.min() > 1800:
        return "dates"
    if (values % 1).any():
        return None
    cells = [column.cells[i] for i in np.flatnonzero(rows)[:200].tolist()]
    if all(map(YEAR_MONTH_DAY.fullmatch, cells)):
        return "dates"
    same_length = all(cell.isdigit() and len(cell) == len(cells[0]) for cell in cells)
    padded = len(cells[0]) > 2 and any(cell.startswith("0") for cell in cells)
    long = len(cells[0]) >= 10 and not all(cell.endswith("0") for cell in cells)
    code = IDENTIFIER.fullmatch(column.name) or (same_length and (padded or long))
    return "row numbers or codes" if code or _counts_rows(column, values) else None


def _counts_rows(column: Column, values: Array) -> bool:
    if column.first and column.unnamed:  # an index, as pandas and R write it
        return True
    if len(np.unique(values)) < len(values):
        return False
    if COUNTER.fullmatch(fold(column.name)):
        return True
    gaps = np.ptp(values) + 1 - len(values)
    if _is_in_order(values):
        signs = int(column.first) + int(values.min() in (0, 1))
        enough = (20, 5, 3)[signs]  # a short run such as 20, 21, 22 may well be ages
        return len(values) >= enough and gaps <= len(values) // 10 * 3
    return gaps == 0 and len(values) >= 12


def _is_in_order(values: Array) -> bool:
    steps = np.diff(values)
    return bool((steps > 0).all() or (steps < 0).all())


def doubt_about(name: str, values: Array, classes: Array | None) -> str | None:
    """A warning about a feature that may as well be a measurement, and so is kept."""
    if len(values) < 5 or (values % 1).any():
        return None
    if classes is not None:
        kinds = len(np.unique(classes))
        if 1 < kinds == len(np.unique(values)) <= len(values) / 2:
            pairs = set(zip(values.tolist(), classes.tolist(), strict=True))
            if len(pairs) == kinds:
                return f"{short(name)} has one value per class, so it gives the label away."
    if SPREADSHEET_DAYS[0] <= values.min() and values.max() < SPREADSHEET_DAYS[1]:
        return f"If {short(name)} holds a spreadsheet's dates, choose other columns=."
    if _is_in_order(values):
        return f"If {short(name)} only numbers the rows, choose other columns=."
    return None

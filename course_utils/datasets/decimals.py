"""Settling whether a point or a comma is the decimal mark, and what 3.750 and 3,750 mean."""

import re

import numpy as np

from course_utils.datasets.cells import form_of
from course_utils.datasets.columns import Column
from course_utils.datasets.files import Unusable
from course_utils.datasets.report import Report, listed

THREE_DECIMALS = re.compile(r"[.,]\d{3}\D*$")


def read_numbers(
    columns: list[Column], decimal: str | None, separator: str | None, report: Report
) -> None:
    """Give each column its `values`. A column's own cells decide first, then `decimal`."""
    proofs = {mark for column in columns for mark in column.marks}
    fixed_width = any(
        THREE_DECIMALS.search(column.cells[row])
        for column in columns
        for row in column.marks.values()
    )
    doubtful = []
    for column in columns:
        if len(column.marks) == 2:
            raise Unusable(
                f"column {column.name!r} mixes decimal marks: {column.cite(column.marks['.'])} "
                f"and {column.cite(column.marks[','])}. Write them the same way."
            )
        mark = next(iter(column.marks), decimal)
        if mark or not column.is_ambiguous.any():
            column.read(mark or ".")
            continue
        # With nothing else to go by, commas between cells suggest a decimal point.
        likely = list(proofs) or (["."] if separator in (",", " ", "|") else [])
        _read_ambiguous(column, likely, proven=bool(proofs), fixed_width=fixed_width)
        doubtful.append(column)
    if doubtful:
        column, row = doubtful[0], int(doubtful[0].is_ambiguous.argmax())
        report.notes.append(
            f"In {listed([column.name for column in doubtful])}, numbers like "
            f"{column.cells[row]} were read as {column.values[row]:g}; decimal= changes that."
        )


def _read_ambiguous(column: Column, likely: list[str], proven: bool, fixed_width: bool) -> None:
    row = int(column.is_ambiguous.argmax())
    written = "." if "." in column.cells[row] else ","
    if likely == [written] or (proven and len(likely) == 1):
        column.read(likely[0])
        if likely != [written] or fixed_width or not _looks_like_thousands(column):
            return
    form = form_of(column.cells[row])
    assert form
    point, comma = (form.value(column.cells[row], mark) for mark in ".,")
    raise Unusable(
        f"in column {column.name!r}, {column.cite(row)} could be {point:g} or {comma:g}. "
        f"Pass decimal='.' for {point:g} or decimal=',' for {comma:g}."
    )


def _looks_like_thousands(column: Column) -> bool:
    """Whether the fractions stand beside hundreds (950, 1.050) or mostly end in 0 (3.750)."""
    sizes = np.abs(column.values)
    marked, plain = sizes[column.is_ambiguous], sizes[~column.is_ambiguous]
    round_tens = np.round(marked * 1000) % 10 == 0
    return bool((plain > max(99, 10 * np.median(marked))).any() or round_tens.mean() > 0.5)

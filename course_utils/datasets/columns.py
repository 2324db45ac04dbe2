"""Reading columns as numbers, and telling features from text, gaps and row numbers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from course_utils.datasets.cells import CURRENCY, NO_NUMBER, Form, fold, form_of
from course_utils.datasets.files import Unusable
from course_utils.datasets.report import Report, listed, short
from course_utils.kernels.arguments import Array

IDENTIFIER = re.compile(
    r"(?i:(.*[ _.-])?(id|uuid|zip|zipcode|date|timestamp)|id[ _.-].*|rowid)|.*[a-z]I[dD]"
)
COUNTER = re.compile(
    r"(.*[ _.-])?(#|no\.?|nr\.?|n°|num|number|index|idx|rows?|rownames|obs|case|sample|subject"
    r"|participant|record|unnamed: \d+)"
)
CODES_FOR_MISSING = (-999, -9999, -99999)


@dataclass(eq=False)
class Column:
    """One column of the data rows. `values` is NaN wherever a cell is not a number."""

    name: str
    cells: Sequence[str]
    lines: Array
    first: bool
    unnamed: bool
    values: Array = field(init=False)

    @cached_property
    def forms(self) -> list[Form | None]:
        return list(map(form_of, self.cells))

    @cached_property
    def is_number(self) -> Array:
        return np.array([form is not None for form in self.forms])

    @cached_property
    def is_filled(self) -> Array:
        filled = self.is_number.copy()
        others = np.flatnonzero(~filled)
        filled[others] = [self.cells[i].lower() not in NO_NUMBER for i in others]
        return filled

    @cached_property
    def marks(self) -> dict[str, int]:
        """For each decimal mark that some cell proves, the first such row."""
        marks: dict[str, int] = {}
        for i, form in enumerate(self.forms):
            if form and len(form.readings) == 1:
                marks.setdefault(next(iter(form.readings)), i)
        return marks

    def cite(self, row: int) -> str:
        return f"{short(self.cells[row])!r} on line {self.lines[row]}"

    def read(self, mark: str) -> None:
        self.values = np.array(
            [
                form.value(cell, mark) if form and mark in form.readings else np.nan
                for form, cell in zip(self.forms, self.cells, strict=True)
            ]
        )


def why_not_numbers(column: Column) -> str | None:
    numbers, filled = column.is_number.sum(), column.is_filled.sum()
    if filled == 0:
        return "empty"
    if numbers < filled / 2:
        return "text or dates"
    if filled < len(column.cells) / 2:
        return "mostly empty"
    if filled - numbers > max(3, filled / 10):  # fewer are typing slips, to be corrected
        return f"numbers mixed with text, as {column.cite((column.is_filled & ~column.is_number).argmax())}"
    return None


def read_numbers(
    columns: list[Column], decimal: str | None, separator: str | None, report: Report
) -> None:
    """Give each column its `values`, settling from the whole table what 3.750 and 3,750 mean."""
    proven = {mark for column in columns for mark in column.marks}
    doubtful = []
    for column in columns:
        if decimal is None and len(column.marks) == 2:
            raise Unusable(
                f"column {column.name!r} mixes decimal marks: {column.cite(column.marks['.'])} "
                f"and {column.cite(column.marks[','])}. Write them the same way."
            )
        mark = decimal or next(iter(column.marks), None)
        row = (
            None
            if mark
            else next((i for i, f in enumerate(column.forms) if f and f.ambiguous), None)
        )
        if row is None:
            column.read(mark or ".")
        else:
            _read_ambiguous(column, row, proven, separator)
            doubtful.append((column, row))
    if doubtful:
        column, row = doubtful[0]
        report.notes.append(
            f"In {listed([column.name for column, _ in doubtful])}, numbers like "
            f"{column.cells[row]} were read as {column.values[row]:g}; decimal= changes that."
        )


def _read_ambiguous(column: Column, row: int, proven: set[str], separator: str | None) -> None:
    written = "." if "." in column.cells[row] else ","
    mark = None
    if len(proven) == 1:
        [mark] = proven
    elif written == "." and separator not in (";", None) and not proven:
        mark = "."
    if mark:
        column.read(mark)
        marked = np.array([bool(form and form.ambiguous) for form in column.forms])
        sizes = np.abs(column.values)
        # 950 beside 1.050 suggests thousands, whatever the other columns say.
        if mark != written or not (sizes[~marked] > max(99, 10 * np.median(sizes[marked]))).any():
            return
    form = column.forms[row]
    assert form
    point, comma = (form.value(column.cells[row], mark) for mark in ".,")
    raise Unusable(
        f"in column {column.name!r}, {column.cite(row)} could be {point:g} or {comma:g}. "
        f"Pass decimal='.' for {point:g} or decimal=',' for {comma:g}."
    )


def is_row_number(column: Column, rows: Array) -> bool:
    """Whether the column, in the given rows, only tells them apart."""
    values = column.values[rows]
    values = values[np.isfinite(values)]
    if len(values) == 0 or (values % 1).any():
        return False
    if IDENTIFIER.fullmatch(column.name):
        return True
    if len(np.unique(values)) < len(values):
        return False
    if COUNTER.fullmatch(fold(column.name)) or (column.first and column.unnamed):
        return True
    gaps = np.ptp(values) + 1 - len(values)
    if (np.diff(values) > 0).all():
        from_start = column.first and values[0] in (0, 1) and len(values) >= 3
        return gaps <= len(values) // 10 * 3 and (from_start or len(values) >= 8)
    return gaps == 0 and len(values) >= 12


def check_feature(column: Column, rows: Array, report: Report) -> None:
    """Refuse slips and mixed units in the given rows, and blank the usual codes for "missing"."""
    slips = rows & column.is_filled & ~np.isfinite(column.values)
    if slips.any():
        row = slips.argmax()
        raise Unusable(
            f"in column {column.name!r}, {column.cite(row)} is not a number. Correct it, pass "
            f"missing=[{short(column.cells[row])!r}] to leave out such rows, or choose other columns=."
        )
    units: dict[str, int] = {}
    for i in np.flatnonzero(rows & (column.values != 0)).tolist():
        if form := column.forms[i]:
            units.setdefault(form.unit, i)
    if any(re.fullmatch(CURRENCY, unit) for unit in units):
        units.pop("", None)
    if len(units) > 1:
        one, other, *_ = map(column.cite, units.values())
        raise Unusable(
            f"column {column.name!r} mixes units: {one} and {other}. Write them in one unit."
        )
    if unit := next(iter(units), ""):
        report.notes.append(f"{short(column.name)} is in {unit}.")
    coded = np.isin(column.values, CODES_FOR_MISSING)
    if coded.any() and not (column.values[~coded] < -200).any():
        report.notes.append(f"In {short(column.name)}, {column.values[coded][0]:g} means missing.")
        column.values[coded] = np.nan

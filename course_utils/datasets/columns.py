"""The columns of a table, and what keeps one from being read as numbers."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from numbers import Integral

import numpy as np

from course_utils.datasets.cells import CURRENCY, NO_NUMBER, Form, bare, fold, group_by_form
from course_utils.datasets.files import Unusable
from course_utils.datasets.report import Report, listed, short
from course_utils.datasets.sheets import Row
from course_utils.kernels.arguments import Array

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
    def forms(self) -> list[tuple[Form, Array]]:
        return [(form, np.array(rows)) for form, rows in group_by_form(self.cells)]

    @cached_property
    def is_number(self) -> Array:
        return self._where(lambda form: True)

    @cached_property
    def is_ambiguous(self) -> Array:
        return self._where(lambda form: form.ambiguous)

    @cached_property
    def is_filled(self) -> Array:
        filled = self.is_number.copy()
        others = np.flatnonzero(~filled)
        filled[others] = [self.cells[i].lower() not in NO_NUMBER for i in others.tolist()]
        return filled

    @cached_property
    def marks(self) -> dict[str, int]:
        """For each decimal mark that some cell proves, the first such row."""
        marks: dict[str, int] = {}
        for form, rows in self.forms:
            if len(form.readings) == 1:
                marks.setdefault(next(iter(form.readings)), int(rows[0]))
        return marks

    def cite(self, row: int) -> str:
        return f"{short(self.cells[row])!r} on line {self.lines[row]}"

    def read(self, mark: str) -> None:
        self.values = np.full(len(self.cells), np.nan)
        for form, rows in self.forms:
            if mark in form.readings:
                self.values[rows] = form.values([self.cells[i] for i in rows.tolist()], mark)

    def _where(self, holds: Callable[[Form], bool]) -> Array:
        mask = np.zeros(len(self.cells), bool)
        for form, rows in self.forms:
            mask[rows] = holds(form)
        return mask


def as_columns(names: list[str], rows: list[Row], blanks: set[str], report: Report) -> list[Column]:
    """The columns that have a name or any content, each under a name of its own."""
    lines = np.array([row.line for row in rows])
    columns: list[Column] = []
    seen: Counter[str] = Counter()
    beside = False
    for i, cells in enumerate(zip(*(row.cells for row in rows), strict=True)):
        if not names[i] and not any(cells):
            # What follows an empty column, and stops short of the last rows, is something else.
            short_of_end = not any(cell for row in rows[-2:] for cell in row.cells[i:])
            beside = beside or (len(columns) > 1 and short_of_end)
            continue
        name = names[i] or f"column {len(columns) + 1}"
        if beside:
            report.drop_column(names[i] or next(filter(None, cells)), "beside the table")
            continue
        if blanks:
            cells = tuple("" if fold(cell) in blanks else cell for cell in cells)
        seen[name] += 1
        if seen[name] == 2:
            report.notes.append(f"Several columns are called {short(name)}; they were numbered.")
        if seen[name] > 1:
            name = f"{name} ({seen[name]})"
        unnamed = not names[i] and any(names)
        columns.append(Column(name, cells, lines, first=not columns, unnamed=unnamed))
    return columns


def find_column(columns: list[Column], wanted: object, argument: str) -> Column:
    """The column at an index, or with a name: as typed if there is one, else as near as may be."""
    if isinstance(wanted, Integral) and -len(columns) <= int(wanted) < len(columns):
        return columns[int(wanted)]
    names = [column.name for column in columns]
    for spell in (str, fold, bare):
        matches = [column for column in columns if spell(column.name) == spell(str(wanted))]
        if len(matches) > 1 or (matches and f"{matches[0].name} (2)" in names):
            raise Unusable(
                f"several columns are called {wanted!r}. Rename one, or give {argument}= its index."
            )
        if matches:
            return matches[0]
    headerless = names[0] == "column 1" and not columns[0].unnamed
    raise Unusable(
        f"there is no column {wanted!r} among {listed(names, 30)}. "
        f"Give {argument}= one of those names, or an index: 0 is the first and -1 the last."
        + (" If the file has no header, use an index." if headerless else "")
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
        row = int((column.is_filled & ~column.is_number).argmax())
        return f"numbers mixed with text, as {column.cite(row)}"
    return None


def check_feature(column: Column, rows: Array, report: Report) -> None:
    """Refuse slips and mixed units in the given rows."""
    slips = rows & column.is_filled & ~np.isfinite(column.values)
    if slips.any():
        row = int(slips.argmax())
        raise Unusable(
            f"in column {column.name!r}, {column.cite(row)} is not a number. Correct it, "
            f"pass missing=[{short(column.cells[row])!r}] to leave out such rows, "
            "or choose other columns=."
        )
    units: dict[str, int] = {}
    counting = rows & (column.values != 0)  # zero needs no unit
    for form, group in column.forms:
        if form.unit not in units and counting[group].any():
            units[form.unit] = int(group[counting[group].argmax()])
    if any(re.fullmatch(CURRENCY, unit) for unit in units):
        units.pop("", None)
    if len(units) > 1:
        one, other, *_ = map(column.cite, units.values())
        raise Unusable(
            f"column {column.name!r} mixes units: {one} and {other}. Write them in one unit."
        )
    if unit := next(iter(units), ""):
        report.notes.append(f"{short(column.name)} is in {unit}.")


def blank_codes(column: Column, codes: list[float], report: Report) -> None:
    """Set to NaN the given `codes` for "not measured", and the usual ones."""
    column.values[np.isin(column.values, codes)] = np.nan
    coded = np.isin(column.values, CODES_FOR_MISSING)
    if coded.any() and not (column.values[~coded] < -200).any():
        report.notes.append(f"In {short(column.name)}, {column.values[coded][0]:g} means missing.")
        column.values[coded] = np.nan


def stray_value(column: Column, rows: Array) -> str | None:
    """A warning about a value so far from all others that it may be a slip or a code."""
    distinct = np.unique(column.values[rows])
    if len(distinct) >= 5:
        for stray, rest in ((distinct[-1], distinct[:-1]), (distinct[0], distinct[1:])):
            if np.abs(rest - stray).min() / 10 > np.ptp(rest):
                row = int((rows & (column.values == stray)).argmax())
                return f"Check {column.cite(row)}: it is far from the rest of {short(column.name)}."
    return None

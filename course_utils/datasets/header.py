"""Which row of a sheet is the header, and what it calls the columns."""

import re
from itertools import pairwise

from course_utils.datasets.cells import bare, is_number, is_text
from course_utils.datasets.files import Unusable
from course_utils.datasets.report import Report, listed
from course_utils.datasets.sheets import Row, Sheet

TOP = 200  # rows among which a header is looked for
UNIT_OR_TYPE = re.compile(
    r"[(\[].*[)\]]|units?|[kcmµ]?[mgls]|%|°.?|float\d*|int\d*|numeric|number|continuous"
    r"|(milli|centi|kilo)?(met(er|re)|gram(me)?)s?",
    re.I,
)


def names_label(row: Row, label: str | int | None) -> bool:
    return isinstance(label, str) and bare(label) in filter(None, map(bare, row.cells))


def first_data_row(rows: list[Row], numeric: list[int]) -> int:
    def is_data(row: Row) -> bool:
        return sum(map(is_number, row.pick(numeric))) > len(numeric) / 2

    return next((i for i, row in enumerate(rows) if is_data(row)), 0)


def given_header(rows: list[Row], header: int | bool) -> int | None:
    """The position in `rows` of the header that the student gave."""
    if header is False:
        return None
    for i, row in enumerate(rows):
        if row.line == header or header is True:
            return i
    raise Unusable(f"line {header} is blank. Pass header= the header's line, counted from 1.")


def find_header(rows: list[Row], numeric: list[int], label: str | int | None) -> int | None:
    """The position of the row that names the `numeric` columns, if any does."""
    first = first_data_row(rows, numeric)
    one_column = rows[first].filled <= 2 and len(numeric) == 1

    def could_be_header(i: int) -> bool:
        row = rows[i]
        if sum(map(is_text, row.pick(numeric))) >= len(numeric) / 2:
            return row.filled > 1 or one_column
        return i < first and row.filled > 1 and names_label(row, label)

    def merit(i: int) -> tuple[float, ...]:
        cells = rows[i].pick(numeric)
        units = sum(bool(UNIT_OR_TYPE.fullmatch(cell)) for cell in cells) > len(cells) / 2
        named = len(set(cells) - {""}) / len(numeric)
        width = min(rows[i].filled, rows[first].filled)
        return named > 0.5, names_label(rows[i], label), not units, named, width, i

    candidates = list(filter(could_be_header, range(min(len(rows), first + TOP))))
    best = max((i for i in candidates if i < first), key=merit, default=None)
    if best is not None and names_label(rows[best], label):
        return best
    # Lines such as "Samples,150" above the header pass for data.
    for i in (i for i in candidates if first < i < len(rows) / 2):
        widest = best is None and rows[i].filled > max(row.filled for row in rows[:i])
        if widest or names_label(rows[i], label):
            return i
    return first if _is_header_of_numbers(rows[first:], numeric, label) else best


def _is_header_of_numbers(rows: list[Row], numeric: list[int], label: str | int | None) -> bool:
    """Whether the first row names its columns by years, by wavelengths or by 0, 1, 2..."""
    first, below = rows[0], rows[1:TOP]
    if names_label(first, label) and not is_number(str(label)):
        return not any(names_label(row, label) for row in below)

    def counts(row: Row) -> bool:
        cells = [cell for cell in row.cells if re.fullmatch("[0-9]{1,4}", cell)]
        values = list(map(int, cells))
        if len(values) < max(2, len(numeric) - 1):
            return False
        years = all(1800 <= a < b <= 2100 for a, b in pairwise(values))
        steps = {b - a for a, b in pairwise(values)}
        even = len(values) > 4 and len(steps) == 1 and steps != {0}
        return years or even or values == list(range(len(values)))

    def whole(row: Row) -> bool:
        return all(re.fullmatch("[0-9]", cell) for cell in row.pick(numeric))

    # Among small whole numbers, a first row of 0, 1 is as likely to be data.
    return counts(first) and not any(map(counts, below)) and not all(map(whole, below))


def column_names(sheet: Sheet, at: int, numeric: list[int], report: Report) -> list[str]:
    """The names in the header `sheet.rows[at]`, lined up with the columns below it."""
    names = [" ".join(cell.split()) for cell in _both_header_rows(sheet.rows, at, numeric)]
    below = sheet.rows[at + 1 :]
    widest = max((len(row.cells) for row in below), default=len(names))
    if names[0] == "#" and len(names) == widest + 1:  # as numpy.savetxt writes it
        del names[0]
    names[0] = names[0].removeprefix("# ")
    if _lacks_name_for_row_names(names, below, sheet.separator):
        report.notes.append("The header is one name short: the first column has none.")
        return ["", *names]
    if any(names[widest:]):
        surplus = f"has {len(names)} names for {widest} columns"
        if sheet.separator == " ":
            raise Unusable(f"line {sheet.rows[at].line} {surplus}. Quote names that hold spaces.")
        report.notes.append(f"The header {surplus}: check that no name holds the separator.")
    return names


def _both_header_rows(rows: list[Row], at: int, numeric: list[int]) -> list[str]:
    """The header, with its gaps filled from a second row of names just above or below it."""
    header = rows[at]
    names = header.cells
    for row in rows[max(at - 1, 0) : at + 2]:
        adjacent = abs(row.line - header.line) == 1 and len(row.cells) == len(names)
        if not adjacent or any(map(is_number, row.cells)):
            continue
        below = row.line > header.line
        if below and any(row.cells[i] and not names[i] for i in numeric if i < len(names)):
            names = [lower or upper for upper, lower in zip(names, row.cells, strict=True)]
        elif below or row.filled > 1:
            names = [name or other for name, other in zip(names, row.cells, strict=True)]
    return names


def _lacks_name_for_row_names(names: list[str], rows: list[Row], separator: str | None) -> bool:
    """R writes each row's name first, and no name for that column."""
    if len(rows) < 2 or not all(len(row.cells) == len(names) + 1 and row.cells[-1] for row in rows):
        return False
    firsts = [row.cells[0] for row in rows]
    if len(set(firsts)) < len(firsts):
        return False
    if separator != ",":
        return all(is_text(cell) or cell.isdigit() for cell in firsts)
    # The extra cell may instead come from a decimal comma.
    fractions = not all(cell.isdigit() for row in rows for cell in row.cells[1:])
    counting = firsts == [str(i + 1) for i in range(len(rows))]
    return counting or (fractions and all(map(is_text, firsts)))


def refuse_sideways(header: Row, names: list[str]) -> None:
    """Classes along the top, and not names, mean that each point is a column."""
    given = [name for name in names[1:] if name]
    if len(given) >= 4 and all(given.count(name) > 1 for name in set(given[:TOP])):
        raise Unusable(
            f"line {header.line} repeats its names ({listed(given, 4)}), as if each point were "
            f"a column. Give each point a row, or pass header={header.line} to read it as it is."
        )

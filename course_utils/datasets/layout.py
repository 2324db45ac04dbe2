"""Where the table lies in a sheet: its header and its rows, apart from titles and notes."""

import re
from collections import Counter
from itertools import pairwise

from course_utils.datasets.cells import fold, is_number, is_text
from course_utils.datasets.files import Unusable
from course_utils.datasets.report import Report, listed, short
from course_utils.datasets.sheets import MAX_CELLS, Row, Sheet

TOP = 200  # rows among which a header is looked for
UNIT_OR_TYPE = re.compile(
    r"[(\[].*[)\]]|units?|[kcmµ]?[mgls]|%|°.?|float\d*|int\d*|numeric|number|continuous", re.I
)
REMARK = re.compile(r"#(?![A-Z/0]+[!?]?$)|//|\*+ ?\w|(?i:sources?|notes?|quelle|fuente) ?:")


def find_table(
    sheet: Sheet, label: str | None, header: int | bool | None, report: Report
) -> tuple[list[str], list[Row]]:
    """The column names ("" where there is none), and the data rows, each with as many cells."""
    rows = sheet.rows
    numeric = _numeric_columns(rows)
    if not numeric:
        raise Unusable(
            "no column holds numbers"
            + (f"; line {rows[-1].line} reads {listed(rows[-1].cells)!r}. " if rows else ". ")
            + (
                "If it has formulas, open and save it, so that their results are stored."
                if sheet.name
                else "If the columns are split wrongly, say how, as in separator=' '."
            )
        )
    at = _header_position(rows, numeric, label, header)
    start = _first_data_row(rows, numeric) if at is None else at + 1
    if at is None:
        _refuse_split_decimals(sheet, start, header)
        names = [""] * Counter(len(row.cells) for row in rows[start:]).most_common(1)[0][0]
        report.notes.append("No header was found, so the columns are numbered from 1.")
        # Rows that only lack their numbers are data, and are reported as such.
        while start and len(rows[start - 1].cells) == len(names) and all(rows[start - 1].cells):
            start -= 1
    else:
        names = [" ".join(cell.split()) for cell in rows[at].cells]
        if _lacks_name_for_row_names(names, rows[start:]):
            names.insert(0, "")
            report.notes.append("The header is one name short: the first column has none.")
        if header is None and any(is_number(name) for name in names):
            report.notes.append(f"Line {rows[at].line} is the header; if not, pass header=False.")
    above = rows[: start if at is None else at]
    report.drop_lines((row.line for row in above), "above the table")
    if len(names) * (len(rows) - start) > MAX_CELLS:
        raise Unusable(f"the table is past the limit of {MAX_CELLS:,} cells. Save a part of it.")
    return names, _data_rows(rows[start:], names, numeric, report)


def _numeric_columns(rows: list[Row]) -> list[int]:
    """The columns in which most of the table's rows have a number, judged from a sample."""
    sample = [row.cells for row in rows[:: len(rows) // 100 + 1] if any(map(is_number, row.cells))]
    if not sample:
        return []
    usual = sorted(map(_filled, sample))[len(sample) * 3 // 4]
    sample = [cells for cells in sample if _filled(cells) > usual / 2]
    numbers = Counter(i for cells in sample for i, cell in enumerate(cells) if is_number(cell))
    return sorted(i for i, count in numbers.items() if count >= len(sample) / 2)


def _filled(cells: list[str]) -> int:
    return len(cells) - cells.count("")


def _pick(row: Row, columns: list[int]) -> list[str]:
    return [row.cells[i] for i in columns if i < len(row.cells)]


def _first_data_row(rows: list[Row], numeric: list[int]) -> int:
    def is_data(row: Row) -> bool:
        return sum(map(is_number, _pick(row, numeric))) > len(numeric) / 2

    return next((i for i, row in enumerate(rows) if is_data(row)), 0)


def _header_position(
    rows: list[Row], numeric: list[int], label: str | None, header: int | bool | None
) -> int | None:
    if header is False:
        return None
    if header is not None:
        for i, row in enumerate(rows):
            if row.line == header or header is True:
                return i
        raise Unusable(f"line {header} is blank. Pass header= the header's line, counted from 1.")

    def names_label(row: Row) -> bool:
        return label is not None and fold(label) in map(fold, row.cells)

    def merit(i: int) -> tuple[float, ...]:
        cells = _pick(rows[i], numeric)
        units = sum(bool(UNIT_OR_TYPE.fullmatch(cell)) for cell in cells) > len(cells) / 2
        named = len(set(cells) - {""}) / len(numeric)
        width = min(_filled(rows[i].cells), _filled(rows[first].cells))
        return named > 0.5, names_label(rows[i]), not units, named, width, i

    first = _first_data_row(rows, numeric)
    worded = [
        i
        for i, row in enumerate(rows[: first + TOP])
        if (
            sum(map(is_text, _pick(row, numeric))) >= len(numeric) / 2
            and (_filled(row.cells) > 1 or _filled(rows[first].cells) <= len(numeric) + 1 <= 2)
        )
        or (i < first and names_label(row) and _filled(row.cells) > 1)
    ]
    above = [i for i in worded if i < first]
    best = max(above, key=merit, default=None)
    if best is not None and names_label(rows[best]):
        return best
    # Lines such as "Samples,150" above the header pass for data.
    for i in worded:
        if first < i < len(rows) / 2 and (
            names_label(rows[i])
            or (best is None and _filled(rows[i].cells) > max(_filled(r.cells) for r in rows[:i]))
        ):
            return i
    if _is_header_of_numbers(rows[first:], numeric, label):
        return first
    return best


def _is_header_of_numbers(rows: list[Row], numeric: list[int], label: str | None) -> bool:
    """Whether the first row names its columns by years, by wavelengths or by 0, 1, 2..."""
    first, below = rows[0], rows[1:TOP]
    if label is not None and fold(label) in map(fold, first.cells) and not is_number(label):
        return not any(fold(label) in map(fold, row.cells) for row in below)

    def counts(row: Row) -> bool:
        values = [int(cell) for cell in _pick(row, numeric) if re.fullmatch("[0-9]{1,4}", cell)]
        if len(values) < max(2, len(numeric) - 1):
            return False
        years = all(1800 <= a < b <= 2100 for a, b in pairwise(values))
        steps = {b - a for a, b in pairwise(values)}
        even = len(values) > 4 and len(steps) == 1 and steps != {0}
        return years or even or values == list(range(len(values)))

    def whole(row: Row) -> bool:
        return all(re.fullmatch("[0-9]", cell) for cell in _pick(row, numeric))

    # Among small whole numbers, a first row of 0, 1 is as likely to be data.
    return counts(first) and not any(map(counts, below)) and not all(map(whole, below))


def _lacks_name_for_row_names(names: list[str], rows: list[Row]) -> bool:
    """R writes each row's name first, and no name for that column."""
    return (
        len(rows) > 1
        and all(len(row.cells) == len(names) + 1 and row.cells[-1] for row in rows)
        and len({row.cells[0] for row in rows}) == len(rows)
        and (
            (
                all(is_text(row.cells[0]) for row in rows)
                and not all(cell.isdigit() for row in rows for cell in row.cells[1:])
            )
            or [row.cells[0] for row in rows] == [str(i + 1) for i in range(len(rows))]
        )
    )


def _refuse_split_decimals(sheet: Sheet, start: int, header: int | bool | None) -> None:
    if header is None and sheet.separator == "," and start == 1 and len(sheet.rows[0].cells) == 1:
        texts = [",".join(row.cells) for row in sheet.rows[1:TOP]]
        if all(map(is_number, texts)):
            raise Unusable(
                f"line {sheet.rows[1].line}: {texts[0]!r} could be one number or two. "
                "Pass separator=';' for one, or header=False for two."
            )


def _data_rows(rows: list[Row], names: list[str], numeric: list[int], report: Report) -> list[Row]:
    """`rows` without notes, units, repeated headers and rows that were cut short."""
    width = len(names)
    remarks = {row.line for row in rows if REMARK.match(row.cells[0])}
    if len(remarks) > max(len(rows) / 2, 3):  # then they are values, such as #ff0000
        remarks = set()
    headings = {fold("".join(names))}
    kept: list[Row] = []
    second_header = None
    for row in rows:
        line, cells = row
        if line in remarks:
            report.drop_lines([line], "of notes")
        elif cells == names:
            report.drop_lines([line], "repeating the header")
        elif not any(is_number(cells[i]) for i in numeric if i < len(cells)) and (
            (words := set(filter(is_text, _pick(row, numeric)))) or _filled(cells) == 1
        ):
            heading = fold("".join(cells))
            if kept and len(words) > max(1, len(numeric) / 2) and heading not in headings:
                second_header = row
            headings.add(heading)
            report.drop_lines([line], "of text without numbers")
        elif len(cells) <= numeric[-1]:
            report.drop_lines([line], "with too few cells")
        elif second_header:
            raise Unusable(
                f"line {second_header.line} ({listed(second_header.cells, 3)}) seems to start a "
                "second table. Delete that line, or give each table a file or sheet of its own."
            )
        elif any(cells[width:]):
            raise Unusable(
                f"line {line} has {len(cells)} cells where the table has {width} columns "
                f"(it ends in {short(cells[-1])!r}). Put quotes around any value that holds the "
                "separator, or give every column a name."
            )
        else:
            kept.append(row)
    if len(kept) > 1 and len(kept[-1].cells) < min(width, *(len(r.cells) for r in kept[:-1])):
        report.drop_lines([kept.pop().line], "with too few cells")  # the file may end mid-number
    if not kept:
        raise Unusable(f"there are no rows of numbers under the header. {report}")
    for row in kept:
        row.cells[:] = row.cells[:width] + [""] * (width - len(row.cells))
    return kept

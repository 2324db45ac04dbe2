"""Where the table lies in a sheet: its names and its rows, apart from titles and notes."""

import re
from collections import Counter

from course_utils.datasets.cells import fold, is_number, is_text
from course_utils.datasets.files import Unusable
from course_utils.datasets.header import (
    TOP,
    column_names,
    find_header,
    first_data_row,
    given_header,
    refuse_sideways,
)
from course_utils.datasets.report import Report, listed, short
from course_utils.datasets.sheets import Row, Sheet, limit_cells
from course_utils.datasets.summaries import MENTIONS_SUMMARY

REMARK = re.compile(r"#(?![A-Z/0]+[!?]?$|\d)|//|\*+ ?\w|(?i:sources?|notes?|quelle|fuente) ?:")


def find_table(
    sheet: Sheet, label: str | int | None, header: int | bool | None, report: Report
) -> tuple[list[str], list[Row]]:
    """The column names ("" where there is none), and the data rows, each with as many cells."""
    rows = sheet.rows
    numeric = _numeric_columns(rows)
    if not numeric:
        raise Unusable(_why_no_numbers(sheet))
    at = find_header(rows, numeric, label) if header is None else given_header(rows, header)
    if at is None:
        if header is None and label is None:
            _refuse_split_decimals(sheet)
        top, width = _extent_without_header(rows, numeric)
        names, body = [""] * width, rows[top:]
        report.notes.append(
            f"No header was found, so line {body[0].line} is data and the columns are numbered; "
            "header= changes that."
        )
    else:
        top, names, body = at, column_names(sheet, at, numeric, report), rows[at + 1 :]
        if header is None:
            refuse_sideways(rows[at], names)
            if any(map(is_number, names)):
                report.notes.append(f"Line {rows[at].line} is the header; header= changes that.")
    report.drop_lines((row.line for row in rows[:top]), "above the table")
    limit_cells(len(names) * len(body))
    kept = _data_rows(body, names, numeric, report)
    if not kept:
        raise Unusable(f"there are no rows of numbers under the header. {report}")
    for row in kept:
        if len(row.cells) != len(names):
            row.cells[:] = row.cells[: len(names)] + [""] * (len(names) - len(row.cells))
    return names, kept


def _numeric_columns(rows: list[Row]) -> list[int]:
    """The columns in which most of the table's rows have a number, judged from a sample."""
    sample = [row for row in rows[:: len(rows) // 100 + 1] if any(map(is_number, row.cells))]
    if not sample:
        return []
    usual = sorted(row.filled for row in sample)[(len(sample) - 1) * 9 // 10]
    sample = [row for row in sample if row.filled > usual / 2]
    numbers = Counter(i for row in sample for i, cell in enumerate(row.cells) if is_number(cell))
    return sorted(i for i, count in numbers.items() if count >= len(sample) / 2)


def _why_no_numbers(sheet: Sheet) -> str:
    if not sheet.rows:
        return " ".join(["every cell is empty. Save the table again.", *sheet.notes])
    last = sheet.rows[-1]
    found = f"line {last.line} reads {listed(last.cells)!r}"
    if len(sheet.rows) == 1:
        return f"there are no rows under the header; {found}. Save the whole table."
    split = ["If the columns are split wrongly, say how, as in separator=' '."]
    return " ".join([f"no column holds numbers; {found}.", *(sheet.notes if sheet.name else split)])


def _extent_without_header(rows: list[Row], numeric: list[int]) -> tuple[int, int]:
    """The position of the first row, and the number of columns."""
    top = first_data_row(rows, numeric)
    [(width, _)] = Counter(len(row.cells) for row in rows[top:]).most_common(1)
    # Rows that only lack their numbers are data, and are reported as such.
    while top and rows[top - 1].filled == len(rows[top - 1].cells) == width:
        top -= 1
    return top, width


def _refuse_split_decimals(sheet: Sheet) -> None:
    rows = sheet.rows[1:TOP]
    pairs = [row for row in rows if len(row.cells) == 2]
    if sheet.separator == "," and pairs and all(is_number(",".join(row.cells)) for row in rows):
        raise Unusable(
            f"line {pairs[0].line}: {','.join(pairs[0].cells)!r} could be one number or two. "
            "Pass separator=';' for one, or header=False for two."
        )


def _data_rows(rows: list[Row], names: list[str], numeric: list[int], report: Report) -> list[Row]:
    """`rows` without notes, units, repeated headers and rows that were cut short."""
    remarks = {row.line for row in rows if REMARK.match(row.cells[0])}
    if len(remarks) > max(len(rows) / 2, 3):  # then they are values, such as #ff0000
        remarks = set()
    headings = {fold("".join(names))}
    kept: list[Row] = []
    second_table = None
    for row in rows:
        if row.line in remarks:
            report.drop_lines([row.line], "of notes")
        elif row.cells == names:
            report.drop_lines([row.line], "repeating the header")
        elif _is_text_only(row, numeric):
            heading = fold("".join(row.cells))
            if kept and heading not in headings and _starts_table(row, numeric):
                second_table = row
            headings.add(heading)
            report.drop_lines([row.line], "of text without numbers")
        elif len(row.cells) <= numeric[-1]:
            report.drop_lines([row.line], "with too few cells")
        elif second_table:
            start = listed([cell for cell in second_table.cells if cell], 3)
            raise Unusable(
                f"line {second_table.line} ({start}) seems to start a second table. "
                "Delete that line, or give each table a file or sheet of its own."
            )
        elif any(row.cells[len(names) :]):
            raise Unusable(
                f"line {row.line} has {len(row.cells)} cells where the table has {len(names)} "
                f"columns (it ends in {short(row.cells[-1])!r}). Put quotes around any value that "
                "holds the separator, or give every column a name."
            )
        else:
            kept.append(row)
    if len(kept) > 1 and len(kept[-1].cells) < min(len(names), *(len(r.cells) for r in kept[:-1])):
        report.drop_lines([kept.pop().line], "with too few cells")  # the file may end mid-number
    return kept


def _is_text_only(row: Row, numeric: list[int]) -> bool:
    """Whether `row` is a heading or a note, rather than a point with its numbers missing."""
    if numeric[0] < len(row.cells) and is_number(row.cells[numeric[0]]):  # nearly every row
        return False
    cells = row.pick(numeric)
    return not any(map(is_number, cells)) and (row.filled == 1 or any(map(is_text, cells)))


def _starts_table(row: Row, numeric: list[int]) -> bool:
    if row.filled == 1:
        title = "".join(row.cells)
        return len(title.split()) <= 4 and bool(MENTIONS_SUMMARY.match(title))
    return len(set(filter(is_text, row.pick(numeric)))) > max(1, len(numeric) / 2)

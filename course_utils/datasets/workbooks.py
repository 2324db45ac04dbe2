"""The sheets of an xlsx workbook."""

import io
import re
import warnings
import zipfile
import zlib
from typing import Any

from course_utils.datasets.files import Unusable
from course_utils.datasets.report import listed
from course_utils.datasets.sheets import SAVE_AGAIN, Budget, Row, Sheet, limit_cells, too_large

MAX_UNPACKED_BYTES = 200_000_000
DAMAGE = (zipfile.BadZipFile, zlib.error, OSError, LookupError, SyntaxError, TypeError, ValueError)


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def read_workbook(data: bytes, wanted: str | None) -> list[Sheet]:
    """The sheet that is `wanted`, or else all that show."""
    import openpyxl

    try:
        parts = {
            part.filename: part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).filelist
        }
        if "xl/workbook.xml" not in parts:
            raise Unusable(
                "this is an .ods, .numbers, .xlsb, .docx or .zip file, which cannot be read. "
                + SAVE_AGAIN
            )
        if sum(parts.values()) > MAX_UNPACKED_BYTES:
            raise too_large(f"{MAX_UNPACKED_BYTES / 1e6:g} MB once unpacked")
        with warnings.catch_warnings(action="ignore"):  # about styles, which we do not read
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            budget = Budget()
            return [_read_worksheet(sheet, budget) for sheet in _chosen(book.worksheets, wanted)]
    except DAMAGE as error:
        raise Unusable(f"the workbook is cut short or damaged ({error}). {SAVE_AGAIN}") from None


def _chosen(worksheets: list[Any], wanted: str | None) -> list[Any]:
    if wanted is None:
        chosen = [sheet for sheet in worksheets if sheet.sheet_state == "visible"]
    else:
        chosen = [s for s in worksheets if s.title.strip().lower() == str(wanted).strip().lower()]
    if not chosen:
        titles = [sheet.title for sheet in worksheets]
        raise Unusable(f"there is no sheet {wanted!r}. Pass sheet= one of {titles}.")
    return chosen


def _read_worksheet(worksheet: Any, budget: Budget) -> Sheet:
    worksheet.reset_dimensions()  # some programs record a wrong size
    lines = enumerate(worksheet.iter_rows(values_only=True), start=1)
    rows = budget.rows((line, [_as_text(value) for value in values]) for line, values in lines)
    width = max((len(row.cells) for row in rows), default=0)
    limit_cells(width * len(rows))
    for row in rows:
        row.cells.extend([""] * (width - len(row.cells)))
    with worksheet._get_source() as source:  # a streamed sheet lists no merged or hidden cells
        xml = source.read()
    _fill_merged_cells_down(xml, rows, budget)
    sheet = Sheet(rows, name=worksheet.title)
    if hidden := re.findall(rb'<row r="(\d+)"[^>]* hidden="(?:1|true)"', xml):
        sheet.notes.append(f"Hidden rows were read too ({listed(list(map(int, hidden)))}).")
    if re.search(rb"</f>(<v ?/>|<v></v>)?</c>", xml):
        sheet.notes.append("Formulas with no stored result are empty: open and save the file.")
    return sheet


def _fill_merged_cells_down(xml: bytes, rows: list[Row], budget: Budget) -> None:
    from openpyxl.utils import column_index_from_string

    merges = re.findall(rb'mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)"', xml)
    cells = dict(rows)
    for letters, top, bottom in merges:
        column, first = column_index_from_string(letters.decode()) - 1, cells.get(int(top), [])
        below = range(int(top) + 1, int(bottom) + 1)
        budget.spend(len(below))
        for line in below:
            if line in cells and column < len(first):
                cells[line][column] = first[column]


def _as_text(value: object) -> str:
    """A stored fraction gains an exponent, so that its point is never taken for thousands."""
    if isinstance(value, float):
        return f"{value!r}e0" if "e" not in repr(value) else repr(value)
    return "" if value is None else str(value)

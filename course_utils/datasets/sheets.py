"""A CSV, TSV or xlsx file as rows of text, with nothing yet decided about what they mean."""

import csv
import io
import re
import warnings
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from course_utils.datasets.files import Unusable

MAX_BYTES = 100_000_000
MAX_UNPACKED_BYTES = 200_000_000
MAX_ROWS = 1_000_000
MAX_COLUMNS = 20_000
MAX_CELLS = 10_000_000
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
SEPARATORS = [",", ";", "\t", "|"]
SAVE_AGAIN = "Save the table as .xlsx or CSV."
OTHER_KINDS = {
    b"\xd0\xcf\x11\xe0": "an old .xls workbook, or one with a password",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "a compressed archive",
    b"PAR1": "a Parquet file",
    b"{\\rtf": "a rich-text document",
}


class Row(NamedTuple):
    line: int
    cells: list[str]


@dataclass
class Sheet:
    """The rows that are not blank. A text file has a `separator`; a workbook's sheet, a `name`."""

    rows: list[Row]
    separator: str | None = None
    name: str | None = None


def read_sheets(
    data: bytes, sheet: str | None, separator: str | None, encoding: str | None
) -> list[Sheet]:
    """The one sheet of a text file, or those of a workbook: the named one, or all that show."""
    for start, kind in OTHER_KINDS.items():
        if data.startswith(start):
            raise Unusable(f"this is {kind}, which cannot be read. {SAVE_AGAIN}")
    if data.startswith(b"PK\x03\x04"):
        return _read_workbook(data, sheet)
    return [_read_text(_decode(data, encoding), separator)]


def _decode(data: bytes, encoding: str | None) -> str:
    from charset_normalizer import from_bytes

    # Left to choose among all encodings, it takes a few accents among numbers for Chinese.
    match = from_bytes(
        data, cp_isolation=[encoding] if encoding else ENCODINGS, threshold=99
    ).best()
    text = str(match).lstrip("\ufeff").rstrip("\x1a")
    if match is None or "\0" in text:
        raise Unusable(
            f"this is not text in {encoding or 'UTF-8, UTF-16 or Windows-1252'}. "
            f"{SAVE_AGAIN} Or name its encoding, as in encoding='cp1250'."
        )
    if re.match(r'\s*(<[!?]|<html|<table|\[?\s*\{\s*"|\[\s*\[)', text, re.IGNORECASE):
        raise Unusable(f"this is a web page, XML or JSON, which cannot be read. {SAVE_AGAIN}")
    return text


def _read_text(text: str, separator: str | None) -> Sheet:
    from clevercsv import Detector

    if separator is None:
        sample = "\n".join(line[:1000] for line in text[:200_000].splitlines()[:100])
        dialect = Detector().detect(sample, delimiters=SEPARATORS, method="consistency")
        if dialect is None:
            raise Unusable("it is unclear what separates the columns. Say, as in separator=';'.")
        separator = dialect.delimiter or "\t"  # one column has no separator
    if separator in ("\t", ",", ";", "|") and text.count(separator) > MAX_CELLS:
        raise _too_large(f"{MAX_CELLS:,} cells")
    return Sheet(_Budget().rows(_split(text, separator)), separator)


def _split(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    line, width = 1, 0
    try:
        for cells in reader:
            if reader.line_num > line and _swallows_rows(cells, separator, width):
                raise csv.Error
            yield line, cells
            line, width = reader.line_num + 1, len(cells) or width
    except csv.Error:
        raise Unusable(
            f'line {line} has a quote (") that is never closed, or a cell of enormous length. '
            "Correct that line."
        ) from None


def _swallows_rows(cells: list[str], separator: str, width: int) -> bool:
    """Whether a cell of several lines holds what looks like further rows of the table."""
    inner = (line for cell in cells for line in cell.split("\n")[1:])
    return any(0 < line.count(separator) == width - 1 and re.search(r"\d", line) for line in inner)


def _read_workbook(data: bytes, wanted: str | None) -> list[Sheet]:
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
            raise _too_large(f"{MAX_UNPACKED_BYTES / 1e6:g} MB once unpacked")
        with warnings.catch_warnings(action="ignore"):  # about styles, which we do not read
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            budget = _Budget()
            return [_read_worksheet(sheet, budget) for sheet in _chosen(book.worksheets, wanted)]
    except (
        zipfile.BadZipFile,
        zlib.error,
        OSError,
        LookupError,
        SyntaxError,
        TypeError,
        ValueError,
    ) as error:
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


def _read_worksheet(worksheet: Any, budget: "_Budget") -> Sheet:
    worksheet.reset_dimensions()  # some programs record a wrong size
    lines = enumerate(worksheet.iter_rows(values_only=True), start=1)
    rows = budget.rows((line, [_as_text(value) for value in values]) for line, values in lines)
    width = max((len(row.cells) for row in rows), default=0)
    if width * len(rows) > MAX_CELLS:
        raise _too_large(f"{MAX_CELLS:,} cells")
    for row in rows:
        row.cells.extend([""] * (width - len(row.cells)))
    _fill_merged_cells_down(worksheet, rows, budget)
    return Sheet(rows, name=worksheet.title)


def _fill_merged_cells_down(worksheet: Any, rows: list[Row], budget: "_Budget") -> None:
    from openpyxl.utils import column_index_from_string

    with worksheet._get_source() as xml:  # a streamed sheet has no public list of its merges
        merges = re.findall(rb'mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)"', xml.read())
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


class _Budget:
    """Counts a file's cells as they are read, to refuse it before they fill the memory."""

    cells = 0

    def spend(self, cells: int) -> None:
        self.cells += cells
        if self.cells > MAX_CELLS:
            raise _too_large(f"{MAX_CELLS:,} cells")

    def rows(self, lines: Iterable[tuple[int, list[str]]]) -> list[Row]:
        rows = []
        for line, cells in lines:
            self.spend(len(cells) or 1)
            if len(cells) > MAX_COLUMNS:
                raise _too_large(f"{MAX_COLUMNS:,} columns")
            cells = list(map(str.strip, cells))
            if any(cells):
                rows.append(Row(line, cells))
            if len(rows) > MAX_ROWS:
                raise _too_large(f"{MAX_ROWS:,} rows")
        return rows


def _too_large(limit: str) -> Unusable:
    return Unusable(f"the table is past the limit of {limit}. Save a part of it.")

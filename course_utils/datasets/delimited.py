"""CSV, TSV and other text files, as a sheet."""

import csv
import io
import re
from collections.abc import Iterator

from course_utils.datasets.cells import is_number
from course_utils.datasets.files import Unusable
from course_utils.datasets.sheets import SAVE_AGAIN, Budget, Row, Sheet, limit_cells

# Left to choose among all encodings, the detector takes a few accents among numbers for Chinese.
NARROW_ENCODINGS = ["utf_8", "cp1252"]
WIDE_ENCODINGS = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
SEPARATORS = [",", ";", "\t", "|"]
DECIMAL_COMMA = re.compile(r"(?<=[;\t|])-?\d+,\d+(?=[;\t|]|$)|^-?\d+,\d+(?=[;\t|])", re.MULTILINE)
OTHER_KINDS = {
    b"\xd0\xcf\x11\xe0": "an old .xls workbook, or one with a password",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "a compressed archive",
    b"PAR1": "a Parquet file",
    b"{\\rtf": "a rich-text document",
}


def read_text(data: bytes, separator: str | None, encoding: str | None) -> Sheet:
    from charset_normalizer import from_bytes

    for start, kind in OTHER_KINDS.items():
        if data.startswith(start):
            raise Unusable(f"this is {kind}, which cannot be read. {SAVE_AGAIN}")
    usual = WIDE_ENCODINGS if data.count(0) > len(data) / 50 else NARROW_ENCODINGS
    matches = from_bytes(data, cp_isolation=[encoding] if encoding else usual, threshold=99)
    # Valid UTF-8 is no accident, however unlike prose a column of "5 €" looks.
    match = max(matches, key=lambda match: "utf_8" in match.could_be_from_charset, default=None)
    text = str(match).lstrip("\ufeff").rstrip("\x1a")
    if match is None or "\0" in text:
        raise Unusable(
            f"this is not text in {encoding or 'UTF-8, UTF-16 or Windows-1252'}"
            + (": it holds NUL bytes" if b"\0" in data else "")
            + f". {SAVE_AGAIN} Or name its encoding, as in encoding='cp1250'."
        )
    if re.match(r'\s*(<[!?]|<html|<table|\[?\s*\{\s*"|\[\s*\[)', text[:1000], re.IGNORECASE):
        raise Unusable(f"this is a web page, XML or JSON, which cannot be read. {SAVE_AGAIN}")
    sheet = _as_sheet(text, separator)
    if match.could_be_from_charset == ["cp1252"] and not encoding:
        sheet.notes.append("Read as Windows-1252; if letters look wrong, pass encoding=.")
    return sheet


def unpacked(sheet: Sheet) -> Sheet:
    """`sheet`, split again if each row is in one cell, as when Excel expected another separator."""
    if not sheet.rows or any(row.filled > 1 or is_number(row.cells[0]) for row in sheet.rows):
        return sheet
    inner = _as_sheet("\n".join(" ".join(row.cells[0].splitlines()) for row in sheet.rows), None)
    if not inner.rows or inner.separator not in SEPARATORS:
        return sheet
    rows = [Row(sheet.rows[row.line - 1].line, row.cells) for row in inner.rows]
    return Sheet(rows, inner.separator, sheet.name, sheet.notes)


def _as_sheet(text: str, separator: str | None) -> Sheet:
    separator = separator or _separator(text)
    padding = 2 * text.count("  ") if separator == " " else 0
    limit_cells(text.count(separator) - padding)  # before one endless line can fill the memory
    limit_cells(text.count("\n"))
    return Sheet(Budget().rows(_split(text, separator)), separator)


def _separator(text: str) -> str:
    from clevercsv import Detector

    start = [line[:1000] for line in text[:200_000].splitlines() if line.strip()]
    lines = ([line for line in start if not line.startswith("#")] or start)[:100]
    if _is_spaced(lines):
        return " "
    # Decimal commas would pass for separators, and apostrophes for quotes.
    sample = DECIMAL_COMMA.sub(lambda cell: cell[0].replace(",", "."), "\n".join(lines))
    dialect = Detector().detect(
        sample.replace("'", ""), delimiters=SEPARATORS, method="consistency"
    )
    if dialect is None:
        raise Unusable("it is unclear what separates the columns. Say, as in separator=';'.")
    return dialect.delimiter or "\t"  # one column has no separator


def _is_spaced(lines: list[str]) -> bool:
    """Whether only spaces can be the separator: the others are absent, or decimal commas."""
    rows = [line.strip().split(" ") for line in lines]
    words = "".join(word for row in rows for word in row if not is_number(word))
    several = sum(len(row) > 1 and not is_number(" ".join(row)) for row in rows)
    return several > len(rows) / 2 and not any(separator in words for separator in SEPARATORS)


def _split(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    lines = io.StringIO(text, newline=None)
    trimmed = (line.strip(" \n") + "\n" for line in lines) if separator == " " else lines
    reader = csv.reader(trimmed, delimiter=separator, skipinitialspace=True)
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
    inner = (line for cell in cells if "\n" in cell for line in cell.split("\n"))
    rows = (line.split(separator) for line in inner)
    return any(1 < len(row) == width and any(map(is_number, map(str.strip, row))) for row in rows)

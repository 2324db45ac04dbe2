"""A student's own table: its features and its label, with an account of what was left out."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from course_utils.console import printable
from course_utils.datasets.cells import fold, is_number
from course_utils.datasets.columns import (
    Column,
    as_columns,
    blank_codes,
    check_feature,
    find_column,
    stray_value,
    why_not_numbers,
)
from course_utils.datasets.decimals import read_numbers
from course_utils.datasets.delimited import read_text, unpacked
from course_utils.datasets.files import Source, Unusable, name_of, naming, read_bytes
from course_utils.datasets.header import TOP, names_label
from course_utils.datasets.identifiers import doubt_about, why_not_measured
from course_utils.datasets.labels import as_classes, has_label
from course_utils.datasets.layout import find_table
from course_utils.datasets.report import Report, counted, listed, short
from course_utils.datasets.sheets import MAX_BYTES, Sheet
from course_utils.datasets.summaries import summary_rows
from course_utils.datasets.table import Table
from course_utils.datasets.workbooks import is_workbook, read_workbook
from course_utils.kernels.arguments import Array, require_choice


def load_table(
    path: Source,
    label: str | int | None = None,
    *,
    columns: Sequence[str | int] | None = None,
    missing: Sequence[str | float] = (),
    decimal: str | None = None,
    header: int | bool | None = None,
    sheet: str | None = None,
    separator: str | None = None,
    encoding: str | None = None,
) -> Table:
    """Read a CSV, TSV or xlsx file, and print which rows and columns were used.

    Parameters
    ----------
    path
        A file's path, or a binary file object.
    label
        The column of classes: its name in any case, or its index (0 is the first, -1 the last).
    columns
        The features, by name or index. By default, all columns of numbers but row numbers.
    missing
        Further cell values that mean "not measured".
    decimal
        "." or ",", where the file leaves it open.
    header
        The header's line, counted from 1, or False if there is none.
    sheet, separator, encoding
        For when the one that was found is wrong.
    """
    if decimal is not None:
        require_choice(decimal, "decimal", (".", ","))
    if separator is not None and (len(separator) != 1 or separator in '"\r\n'):
        raise ValueError(f"separator is {separator!r}. Pass one character, such as ';' or '\\t'.")
    report = Report()
    blanks = _as_list(missing)
    with naming(path):
        data = read_bytes(path, MAX_BYTES)
        if is_workbook(data):
            chosen = unpacked(_main_sheet(read_workbook(data, sheet), label, report))
        else:
            chosen = unpacked(read_text(data, separator, encoding))
        report.notes += chosen.notes
        names, body = find_table(chosen, label, header, report)
        found = as_columns(names, body, {fold(str(blank)) for blank in blanks}, report)
        classes = None if label is None else find_column(found, label, "label")
        features = _candidates(found, classes, columns, report)
        read_numbers(features, decimal, chosen.separator, report)
        rows = ~summary_rows(found, features)
        report.drop_lines(found[0].lines[~rows], "of totals or averages")
        if columns is None:
            features = _without(features, [why_not_measured(c, rows) for c in features], report)
        for column in features:
            check_feature(column, rows, report)
            blank_codes(column, [b for b in blanks if isinstance(b, int | float)], report)
        rows = _complete_rows(features, classes, rows, report)
        y = as_classes(list(compress(classes.cells, rows)), report) if classes else None
        X = np.column_stack([column.values[rows] for column in features])
    doubts = [stray_value(column, rows) for column in features]
    if columns is None:
        doubts += [doubt_about(column.name, column.values[rows], y) for column in features]
    report.notes += [doubt for doubt in doubts if doubt][:3]
    table = Table(X, y, [column.name for column in features], classes.name if classes else None)
    table = replace(table, report=f"{name_of(path)}: {_contents(table)}.\n{report}".strip())
    print(printable(table.report))
    return table


def _as_list(values: Sequence[object]) -> list[object]:
    return [values] if isinstance(values, str | int | float) else list(values)


def _main_sheet(sheets: list[Sheet], label: str | int | None, report: Report) -> Sheet:
    """The sheet with the most numbers, among those that name the label if any does."""

    def merit(sheet: Sheet) -> tuple[bool, int]:
        size = sum(sum(map(is_number, row.cells)) for row in sheet.rows)
        return size > 0 and any(names_label(row, label) for row in sheet.rows[:TOP]), size

    main = max(sheets, key=merit)
    if others := [repr(sheet.name) for sheet in sheets if sheet.rows and sheet is not main]:
        report.notes.append(f"Read sheet {main.name!r}, not {listed(others)}; sheet= changes that.")
    return main


def _candidates(
    found: list[Column], classes: Column | None, wanted: Sequence[str | int] | None, report: Report
) -> list[Column]:
    """The columns that were asked for, or else those that hold numbers."""
    others = [column for column in found if column is not classes]
    if wanted is None:
        return _without(others, list(map(why_not_numbers, others)), report)
    features = [find_column(found, name, "columns") for name in _as_list(wanted)]
    if classes in features:
        raise Unusable("the label cannot also be a feature. Take it out of columns=.")
    _without(others, [None if c in features else "not asked for" for c in others], report)
    return features


def _without(columns: list[Column], reasons: list[str | None], report: Report) -> list[Column]:
    """The columns that have no reason to be left out, of which there must be some."""
    for column, reason in zip(columns, reasons, strict=True):
        if reason:
            report.drop_column(column.name, reason)
    if all(reasons):
        raise Unusable(f"no column is left as a feature. {report} Name the features in columns=.")
    return [column for column, reason in zip(columns, reasons, strict=True) if not reason]


def _complete_rows(
    features: list[Column], classes: Column | None, rows: Array, report: Report
) -> Array:
    lines = features[0].lines
    gaps = np.array([np.isnan(column.values) & rows for column in features])
    names = [column.name for column, gap in zip(features, gaps, strict=True) if gap.any()]
    report.drop_lines(lines[gaps.any(axis=0)], f"with no value for {listed(names, 2)}")
    rows = rows & ~gaps.any(axis=0)
    if classes:
        labelled = has_label(classes.cells)
        report.drop_lines(lines[rows & ~labelled], "with no label")
        rows &= labelled
    if not rows.any():
        raise Unusable(f"no row is complete. {report} Fill the gaps, or choose other columns=.")
    return rows


def _contents(table: Table) -> str:
    names = table.feature_names
    used = f"{counted(len(table.X), 'row')}, {counted(len(names), 'feature')} ({listed(names)})"
    if table.y is None:
        return used
    kinds = np.unique(table.y).tolist()
    label = short(str(table.label_name))
    return f"{used}, label {label} with {counted(len(kinds), 'class')} ({listed(kinds)})"

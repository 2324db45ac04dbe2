"""A student's own table: its features and its label, with an account of what was left out."""

from collections import Counter
from collections.abc import Sequence
from numbers import Integral

import numpy as np

from course_utils.datasets.cells import fold, is_number
from course_utils.datasets.columns import (
    Column,
    check_feature,
    is_row_number,
    read_numbers,
    why_not_numbers,
)
from course_utils.datasets.files import Source, Unusable, name_of, naming, read_bytes
from course_utils.datasets.labels import as_classes, has_label
from course_utils.datasets.layout import TOP, find_table
from course_utils.datasets.report import Report, counted, listed, short
from course_utils.datasets.sheets import MAX_BYTES, Row, Sheet, read_sheets
from course_utils.datasets.summaries import summary_rows
from course_utils.datasets.table import Table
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
    label_name = label if isinstance(label, str) else None
    with naming(path):
        sheets = read_sheets(read_bytes(path, MAX_BYTES), sheet, separator, encoding)
        chosen = _main_sheet(sheets, label_name, report)
        found = _as_columns(*find_table(chosen, label_name, header, report), missing, report)
        classes = None if label is None else _find(found, label, "label")
        features, rows = _features(found, classes, columns, decimal, chosen.separator, report)
        rows = _complete_rows(features, classes, rows, report)
        X = np.column_stack([column.values[rows] for column in features])
        y = classes and as_classes([classes.cells[i] for i in np.flatnonzero(rows)], report)
    names = [column.name for column in features]
    used = f"{counted(len(X), 'row')}, {counted(len(names), 'feature')} ({listed(names)})"
    if classes and y is not None:
        kinds = np.unique(y).tolist()
        used += (
            f", label {short(classes.name)} with {counted(len(kinds), 'class')} ({listed(kinds)})"
        )
    account = f"{name_of(path)}: {used}.\n{report}".strip()
    print(account)
    return Table(X, y, names, classes.name if classes else None, account)


def _main_sheet(sheets: list[Sheet], label: str | None, report: Report) -> Sheet:
    """The sheet with the most rows of numbers, among those that name the label if any does."""
    if len(sheets) == 1:
        return sheets[0]

    def merit(sheet: Sheet) -> tuple[bool, int]:
        size = sum(any(map(is_number, row.cells)) for row in sheet.rows)
        top = (fold(cell) for row in sheet.rows[:TOP] for cell in row.cells)
        return size > 0 and label is not None and fold(label) in top, size

    main = max(sheets, key=merit)
    if others := [repr(sheet.name) for sheet in sheets if sheet.rows and sheet is not main]:
        report.notes.append(f"Read sheet {main.name!r}, not {listed(others)}; sheet= changes that.")
    return main


def _as_columns(
    names: list[str], rows: list[Row], missing: Sequence[str | float], report: Report
) -> list[Column]:
    """The columns that have a name or any content, each under a name of its own."""
    lines = np.array([row.line for row in rows])
    blanks = {fold(str(value)) for value in _as_list(missing)}
    columns: list[Column] = []
    seen: Counter[str] = Counter()
    for given, cells in zip(names, zip(*(row.cells for row in rows), strict=True), strict=True):
        if not given and not any(cells):
            continue
        if blanks:
            cells = tuple("" if fold(cell) in blanks else cell for cell in cells)
        name = given or f"column {len(columns) + 1}"
        seen[name] += 1
        if seen[name] == 2:
            report.notes.append(f"Several columns are called {short(name)}; they were numbered.")
        if seen[name] > 1:
            name = f"{name} ({seen[name]})"
        unnamed = not given and any(names)
        columns.append(Column(name, cells, lines, first=not columns, unnamed=unnamed))
    return columns


def _as_list(values: Sequence[object]) -> list[object]:
    return [values] if isinstance(values, str | int | float) else list(values)


def _find(columns: list[Column], wanted: object, argument: str) -> Column:
    if isinstance(wanted, Integral) and -len(columns) <= int(wanted) < len(columns):
        return columns[int(wanted)]
    name = str(wanted)
    matches = [column for column in columns if column.name == name] or [
        column for column in columns if fold(column.name) == fold(name)
    ]
    if len(matches) > 1 or (matches and any(c.name == f"{matches[0].name} (2)" for c in columns)):
        raise Unusable(
            f"several columns are called {name!r}. Rename one, or give {argument}= its index."
        )
    if not matches:
        raise Unusable(
            f"there is no column {wanted!r} among {listed([c.name for c in columns], 30)}. "
            f"Give {argument}= one of those names, or an index: 0 is the first and -1 the last."
            + (" If the file has no header, use an index." if columns[0].name == "column 1" else "")
        )
    return matches[0]


def _features(
    found: list[Column],
    classes: Column | None,
    wanted: Sequence[str | int] | None,
    decimal: str | None,
    separator: str | None,
    report: Report,
) -> tuple[list[Column], Array]:
    """The feature columns, read as numbers, and a mask of the rows that are not summaries."""
    others = [column for column in found if column is not classes]
    if wanted is None:
        reasons = {column: why_not_numbers(column) for column in others}
        features = [column for column in others if not reasons[column]]
    else:
        features = [_find(found, name, "columns") for name in _as_list(wanted)]
        if classes in features:
            raise Unusable("the label cannot also be a feature. Take it out of columns=.")
        reasons = {column: "not asked for" for column in others if column not in features}
    for column, reason in reasons.items():
        if reason:
            report.drop_column(column.name, reason)
    _require_some(features, report)
    read_numbers(features, decimal, separator, report)
    rows = ~summary_rows(found, features)
    report.drop_lines(found[0].lines[~rows], "of totals or averages")
    if wanted is None:
        for column in [column for column in features if is_row_number(column, rows)]:
            report.drop_column(column.name, "row numbers, codes or dates")
            features.remove(column)
        _require_some(features, report)
    for column in features:
        check_feature(column, rows, report)
    return features, rows


def _require_some(features: list[Column], report: Report) -> None:
    if not features:
        raise Unusable(f"no column is left as a feature. {report} Name the features in columns=.")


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

"""One small labelled table, and ways to write it again."""

import io
import re

import openpyxl
import pandas as pd

from course_utils.datasets import load_table

HEADER = "species,length,depth,mass\n"
BODY = """\
Adelie,39.1,18.7,3750
Adelie,39.5,17.4,3800
Gentoo,46.1,13.2,4500
Gentoo,50.0,16.3,5700
Chinstrap,46.5,17.9,3500
Chinstrap,51.3,19.2,3650
"""
CLEAN = HEADER + BODY
FRAME = pd.read_csv(io.StringIO(CLEAN))
CELLS = [list(FRAME.columns), *FRAME.to_numpy().tolist()]


def load(contents, label="species", **options):
    data = contents.encode() if isinstance(contents, str) else contents
    return load_table(io.BytesIO(data), label, **options)


def assert_clean(table):
    assert table.feature_names == ["length", "depth", "mass"]
    assert table.X.tolist() == FRAME[table.feature_names].to_numpy().tolist()
    assert table.y.tolist() == FRAME["species"].tolist()


def german(text):
    return text.replace(",", ";").replace(".", ",")


def with_thousands(text, mark):
    return re.sub(r"(\d)(\d{3})$", rf"\1{mark}\2", text, flags=re.MULTILINE)


def with_column(name, values, first=False):
    pairs = zip([name, *values], CLEAN.splitlines(), strict=True)
    return "".join(f"{new},{old}\n" if first else f"{old},{new}\n" for new, old in pairs)


def workbook(*sheets, merged=(), hidden=()):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet(f"Sheet{len(book.worksheets) + 1}")
        for row in rows:
            sheet.append(row)
        for cells in merged:
            sheet.merge_cells(cells)
        for line in hidden:
            sheet.row_dimensions[line].hidden = True
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()

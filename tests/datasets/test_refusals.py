"""A file that cannot be read safely is refused, by name and with the cause."""

import re

import pytest

from course_utils.datasets import load_image, load_table, sheets, workbooks
from tests.datasets.samples import (
    BODY,
    CELLS,
    CLEAN,
    FRAME,
    HEADER,
    load,
    with_column,
    with_thousands,
    workbook,
)

REFUSED = {
    "3.750 in every row": (with_thousands(CLEAN, "."), "'3.750' on line 2 could be 3.75 or 3750"),
    "3.750 in one row": (CLEAN.replace("3750", "3.751"), "could be 3.751 or 3751"),
    "nothing to go by": ("species;mass\na;3.751\nb;4.502\n", "could be 3.751 or 3751"),
    "both decimal marks": (CLEAN.replace("39.1", '"39,1"'), "mixes decimal marks"),
    "unquoted decimal commas": (CLEAN.replace(".", ","), "line 2 has 6 cells"),
    "a typing slip": (CLEAN.replace("17.4", "17.4?"), "'17.4?' on line 3 is not a number"),
    "infinity": (CLEAN.replace("17.4", "inf"), "'inf' on line 3"),
    "mixed units": (with_column("p", ["5 kg", "700 g"] * 3), "mixes units"),
    "no header": (BODY, "If the file has no header, use an index"),
    "no such label": (CLEAN.replace("species", "kind"), "among kind, length, depth, mass"),
    "two labels": (with_column("species", "abcabc"), "several columns are called"),
    "header only": (HEADER, "no rows under the header"),
    "no numbers": ("species,island\na,b\n", "no column holds numbers"),
    "no complete row": ("species,a,b\nx,1.5,\ny,,2.5\n", "no row is complete"),
    "an open quote": (CLEAN.replace("Gentoo,50", '"Gentoo,50'), "line 5 has a quote"),
    "ditto marks": (re.sub("Gentoo", '"', CLEAN), "line 4 has a quote"),
    "a second table": (CLEAN + "species,depth,length,mass\nAdelie,18,39,3775\n", "second table"),
    "class averages": (CLEAN + "\nAverages\nAdelie,39.3,18,3775\n", "line 9 (Averages)"),
    "sideways": (FRAME.T.to_csv(header=False), "as if each point were a column"),
    "spaces in names": (CLEAN.replace("length", "bill length").replace(",", " "), "5 names for 4"),
    "Shift JIS": (CLEAN.replace("Adelie", "アデリー").encode("shift_jis"), "encoding="),
    "binary": (bytes(range(256)) * 3 + b"\1", "not text"),
    "picture": (b"\x89PNG\r\n", "a picture"),
    "old workbook": (b"\xd0\xcf\x11\xe0", ".xls"),
    "web page": ("\n<!DOCTYPE html>", "web page"),
    "JSON": (FRAME.to_json(), "JSON"),
    "truncated workbook": (workbook(CELLS)[:2000], "cut short"),
    "empty workbook": (workbook([]), "every cell is empty"),
    "blank lines": ("\n" * 300_000, "every cell is empty"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_the_refusal_names_the_file_and_the_cause(tmp_path, name):
    contents, cause = REFUSED[name]
    path = tmp_path / "mes données.csv"
    path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
    with pytest.raises(ValueError, match=rf"^mes données\.csv: .*{re.escape(cause)}"):
        load_table(path, "species")


def test_one_column_of_decimal_commas_is_not_taken_for_two():
    with pytest.raises(ValueError, match="one number or two"):
        load("x\n1,5\n2,5\n", None)


@pytest.mark.parametrize("contents", [CLEAN, workbook(CELLS)], ids=["text", "workbook"])
@pytest.mark.parametrize(("limit", "size"), [("ROWS", 6), ("COLUMNS", 4), ("CELLS", 28)])
def test_a_table_loads_at_each_limit_and_not_past_it(monkeypatch, contents, limit, size):
    monkeypatch.setattr(sheets, f"MAX_{limit}", size)
    assert len(load(contents).X) == 6
    monkeypatch.setattr(sheets, f"MAX_{limit}", size - 1)
    with pytest.raises(ValueError, match=f"limit of {size - 1} {limit.lower()}"):
        load(contents)


def test_a_workbook_that_unpacks_too_large_is_refused(monkeypatch):
    monkeypatch.setattr(workbooks, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(ValueError, match="once unpacked"):
        load(workbook(CELLS))


@pytest.mark.parametrize("loader", [load_image, load_table])
def test_paths_that_lead_to_no_contents(tmp_path, loader):
    with pytest.raises(FileNotFoundError, match="cat: there is no such file"):
        loader(tmp_path / "cat")
    with pytest.raises(ValueError, match="folder"):
        loader(tmp_path)
    (tmp_path / "cat").touch()
    with pytest.raises(ValueError, match="cat: the file is empty"):
        loader(tmp_path / "cat")
    with pytest.raises(TypeError, match="straight to a kernel"):
        loader(FRAME)


@pytest.mark.parametrize("last", ["b", "bb"])  # an even number of bytes could pass for UTF-16
def test_a_stray_nul_is_named(tmp_path, last):
    file = tmp_path / "birds.csv"
    file.write_bytes(("mass,kind\n" + "3.5,a\n" * 20 + f"4.5,\0{last}\n").encode())
    with pytest.raises(ValueError, match=r"birds\.csv.*NUL bytes"):
        load_table(file, "kind")

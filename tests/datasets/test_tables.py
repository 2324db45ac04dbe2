"""Tables as people save them give the clean result, and a report of what was left out."""

import csv
import io
import sys
from datetime import date

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from course_utils import datasets
from tests.datasets.samples import (
    BODY,
    CELLS,
    CLEAN,
    FRAME,
    HEADER,
    assert_clean,
    german,
    load,
    with_column,
    with_thousands,
    workbook,
)

SPELLINGS = {
    "semicolons and decimal commas": german(CLEAN),
    "thousands points": with_thousands(german(CLEAN), "."),
    "thousands spaces": with_thousands(german(CLEAN), "\u202f"),
    "thousands apostrophes": with_thousands(CLEAN, "'"),
    "thousands commas": with_thousands(CLEAN.replace(",", "\t"), ","),
    "quoted decimal commas": FRAME.to_csv(index=False, decimal=","),
    "tabs and decimal commas": FRAME.to_csv(index=False, decimal=",", sep="\t"),
    "spaces and decimal commas": FRAME.to_csv(index=False, decimal=",", sep=" "),
    "aligned": FRAME.to_string(),
    "padded": CLEAN.replace(",", " , "),
    "Markdown": "".join(f"|{line}|\n" for line in CLEAN.replace(",", "|").splitlines()),
    "all quoted": FRAME.to_csv(index=False, quoting=csv.QUOTE_ALL),
    "each line in one cell": "".join(f'"{line}"\n' for line in CLEAN.splitlines()),
    "trailing separators": HEADER + BODY.replace("\n", ",\n"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "UTF-16 without a mark": CLEAN.encode("utf-16-be"),
    "blank rows": ",,,,\n" + CLEAN.replace("\nGentoo", "\n,,,,\n\nGentoo") + ",,,,\n",
    "label in capitals": CLEAN.replace("species", " SPECIES: "),
    "class in another case": CLEAN.replace("Adelie,39.1", '" Adelie ",39.1').replace(
        "Adelie,39.5", "adelie,39.5"
    ),
    "wide digits": CLEAN.replace("39.1", "３９．１"),
    "exponents": CLEAN.replace("3750", "3.75E+03"),
    "savetxt header": "# " + CLEAN,
    "R row names": FRAME.set_axis([2, 3, 5, 8, 9, 11]).to_csv(sep="\t", index_label=False),
    "workbook": workbook(CELLS),
    "offset in a workbook": workbook([[], [None, "Birds"], *([None, *row] for row in CELLS)]),
    "CSV in column A": workbook([[line] for line in CLEAN.splitlines()]),
    "merged labels": workbook(CELLS, merged=["A2:A3", "A4:A5"]),
    "two header rows": workbook(
        [["species", "bill", None, "mass"], [None, "length", "depth", None], *CELLS[1:]]
    ),
}
SUBTOTALS = CLEAN.replace("Gentoo,46", "Adelie Total,78.6,36.1,7550\nGentoo,46").replace(
    "Chinstrap,46", "Gentoo Total,96.1,29.5,10200\nChinstrap,46"
)
EXTRAS = {
    "title": ("Penguins\n" + CLEAN, "1 row above the table (line 1)"),
    "title of four cells": ("Penguins, Palmer, Antarctica, 2007\n" + CLEAN, "above the table"),
    "separator line": ("sep=;\n" + german(CLEAN), "above the table"),
    "settings": ("".join(f"key{i},{i}\n" for i in range(20)) + CLEAN, "20 rows above"),
    "comments": ("# one, two; three\n" * 120 + CLEAN, "120 rows above"),
    "units": (HEADER + ",mm,mm,g\n" + BODY, "text without numbers (line 2)"),
    "notes": (CLEAN + "\nSource: Palmer, 2007\n", "of notes (line 9)"),
    "repeated header": (CLEAN.replace("Gentoo,46", HEADER + "Gentoo,46"), "repeating the header"),
    "NA": (CLEAN + "Adelie,NA,18,3000\n", "no value for length (line 8)"),
    "spreadsheet error": (CLEAN + "Adelie,40,#DIV/0!,3000\n", "no value for depth"),
    "-999": (CLEAN + "Adelie,40,-999,3000\n", "-999 means missing"),
    "no label": (CLEAN + "NA,40,18,3000\n", "no label (line 8)"),
    "cut short": (CLEAN + "Adelie,40,1", "too few cells (line 8)"),
    "total": (CLEAN + "Total,272.5,102.7,24900\n", "totals or averages (line 8)"),
    "total in any language": (CLEAN + "合計,272.5,102.7,24900\n", "totals"),
    "total on top": (HEADER + "World,272.5,102.7,24900\n" + BODY, "averages (line 2)"),
    "mean in any language": (CLEAN + "Keskiarvo,45.42,17.12,4150\n", "averages"),
    "rounded mean": (CLEAN + "Average of all,45,17,4150\n", "averages"),
    "statistics": (CLEAN + "Mean,45,17,4150\nSE,2,1,340\nN,6,6,6\n", "(lines 8, 9, 10)"),
    "subtotals": (SUBTOTALS, "averages (lines 4, 7)"),
    "sample deviations": (CLEAN + "SD,5.14,2.17,834.27\n", "averages (line 8)"),
    "medians": (CLEAN + "Median of all,46.3,17.65,3775\n", "averages (line 8)"),
    "smallest values": (CLEAN + "Min,39.1,13.2,3500\n", "averages (line 8)"),
    "largest values": (CLEAN + "Max,51.3,19.2,5700\n", "averages (line 8)"),
    "counts": (CLEAN + "N,6,6,6\n", "averages (line 8)"),
    "pandas index": (FRAME.set_axis([0, 1, 0, 7, 3, 1]).to_csv(), "row numbers"),
    "row numbers": (with_column("bird", range(1, 7)), "bird (row numbers"),
    "row numbers from 101": (with_column("bird", range(101, 107), first=True), "row numbers"),
    "ID": (with_column("birdID", [9, 4, 7, 4, 1, 30]), "birdID (row numbers"),
    "padded codes": (with_column("ring", ["017", "104", "055"] * 2), "codes"),
    "dates": (with_column("seen", ["11.11.2007"] * 6), "seen (text or dates)"),
    "dates as digits": (with_column("seen", [20071111, 20091121] * 3), "seen (dates)"),
    "dates as days": (with_column("Date Egg", [39397.5, 40138] * 3), "Date Egg (dates)"),
    "dates in a workbook": (workbook([[*row, date(2007, 1, 2)] for row in CELLS]), "dates"),
    "quoted newlines": (with_column("notes", ['"wet,\n""very"" wet"'] * 6), "notes (text"),
    "mostly empty": (with_column("eggs", [2, "", "", "", "", ""]), "eggs (mostly empty)"),
    "table at the side": (
        workbook([[*row, None, row[0], row[1]] for row in CELLS[:4]] + CELLS[4:]),
        "beside the table",
    ),
    "sheets": (workbook([["Year", 2007]] * 9, CELLS), "Read sheet 'Sheet2', not 'Sheet1'"),
    "hidden rows": (workbook(CELLS, hidden=[3]), "Hidden rows were read too (3)"),
    "formulas never run": (workbook([*CELLS, [None, "=SUM(B2:B7)"]]), "no stored result"),
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_another_spelling_gives_the_clean_table(name):
    assert_clean(load(SPELLINGS[name]))


@pytest.mark.parametrize("name", EXTRAS)
def test_what_is_not_data_is_left_out_and_reported(name):
    contents, words = EXTRAS[name]
    table = load(contents)
    assert_clean(table)
    assert words in table.report
    np.testing.assert_array_equal(load(contents, None).X[:6], table.X)


def test_penguins_lose_only_the_rows_without_measurements(capsys):
    path = datasets.path("penguins.csv")
    table = datasets.load_table(path, label="Species")
    expected = pd.read_csv(path).dropna(subset="body_mass_g")
    assert len(table.X) == 342
    np.testing.assert_array_equal(table.X, expected[table.feature_names])
    np.testing.assert_array_equal(table.X[:, :4], datasets.penguins().X)
    assert table.y.tolist() == expected["species"].tolist()
    assert "Left out: 2 rows" in table.report and "(lines 5, 273)" in table.report
    assert capsys.readouterr().out == table.report + "\n"


@pytest.mark.parametrize("top", ["", "My penguins\n"])
def test_without_a_header_the_first_row_is_data(top):
    table = load(top + BODY, label=0)
    np.testing.assert_array_equal(table.X, FRAME.iloc[:, 1:])
    assert "No header was found" in table.report


def test_without_a_header_a_title_is_told_from_rows_that_lack_their_numbers():
    report = load("My penguins,,,\n" + "Adelie,NA,NA,NA\n" * 2 + BODY, label=0).report
    assert "1 row above the table (line 1); 2 rows with no value" in report


def test_a_title_wider_than_the_table_is_not_its_header():
    table = load("Penguins,Palmer,Antarctica,summer,draft\n" + CLEAN, None)
    assert table.feature_names == ["length", "depth", "mass"]


@pytest.mark.parametrize("header", ["species,2019,2020,2021\n", "0,1,2,3\n"])
def test_a_header_of_numbers_is_no_data(header):
    np.testing.assert_array_equal(load(header + BODY, None).X, FRAME.iloc[:, 1:])


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["5%", "12.5 %", "0"], [5, 12.5, 0]),
        (['"$1,200.50"', "($4.00)", " $-  "], [1200.5, -4, 0]),
        (['"1.200,50 €"', '"−4,00 €"', "6 €"], [1200.5, -4, 6]),
        (['"1.200,50 €"', '"3,00 €"', '"-4,00 €"'], [1200.5, 3, -4]),
        (["1.234", "2.345", "7.001"], [1.234, 2.345, 7.001]),
    ],
)
def test_percentages_money_and_three_decimals(cells, values):
    assert load(with_column("p", cells * 2)).X[:3, -1].tolist() == values


@pytest.mark.parametrize(
    ("values", "warning"),
    [
        ([0, 0, 1, 1, 2, 2], "gives the label away"),
        ([20, 21, 22, 23, 24, 25], "only numbers the rows"),
        ([25, 24, 23, 22, 21, 20], "only numbers the rows"),
        ([39397, 39399, 39413, 39754, 40136, 39400], "dates"),
        ([4, 9999, 2, 3, 7, 5], "Check '9999' on line 3"),
    ],
)
def test_a_doubtful_column_is_kept_with_a_warning(values, warning):
    table = load(with_column("p", values))
    assert table.X[:, -1].tolist() == values
    assert warning in table.report


@pytest.mark.parametrize("values", [[3, 5, 4, 8, 9, 12], [12, 9, 8, 4, 5, 3]])
def test_whole_numbers_out_of_order_raise_no_doubt(values):
    assert "numbers the rows" not in load(with_column("p", values)).report


def test_row_names_without_a_heading_are_found_beside_whole_and_fractional_numbers():
    table = load("x,z\nann,1.5,7\nbob,2.5,3\ncy,0.5,9\n", None)
    assert table.feature_names == ["x", "z"]
    assert table.X.tolist() == [[1.5, 7], [2.5, 3], [0.5, 9]]


def test_columns_of_one_name_are_numbered():
    table = load(CLEAN.replace("length,depth,mass", "size,size,size"))
    assert table.feature_names == ["size", "size (2)", "size (3)"]
    assert "Several columns are called size" in table.report


@pytest.mark.parametrize("kinds", [("average", "high"), ("N", "Y"), ("Max", "None"), ("#1", "#2")])
def test_classes_that_sound_like_something_else_are_kept(kinds):
    labels = list(kinds) * 4
    rows = zip(labels, [3000.2, 2999.1, 3001.4, 3000.9, 2998.3, 3000, 3002.5, 2997.2], strict=True)
    assert load("species,x\n" + "".join(f"{y},{x}\n" for y, x in rows)).y.tolist() == labels


def test_a_class_takes_its_commonest_spelling_even_if_another_comes_first():
    table = load("species,x\nADELIE,0.5\nAdelie,0.7\nAdelie,0.1\nGentoo,0.3\nGentoo,0.9\n")
    assert table.y.tolist() == ["Adelie"] * 3 + ["Gentoo"] * 2
    assert "'ADELIE' as 'Adelie'" in table.report


@pytest.mark.parametrize(("lowest", "kept"), [(-20.5, False), (-850.5, True)])
def test_minus_999_is_a_measurement_only_among_others_like_it(lowest, kept):
    table = load(with_column("height", [3.5, -999, lowest, 12, -7, 40]))
    assert (-999 in table.X) == kept
    assert ("means missing" in table.report) != kept


def test_a_merged_label_covers_its_rows_and_no_more():
    rows = [["species", "x"], ["a", 0.5], [None, 0.7], [None, 0.1], [None, 0.3], ["b", 0.9]]
    table = load(workbook(rows, merged=["A2:A4"]))
    assert (table.y.tolist(), table.X[:, 0].tolist()) == (list("aaab"), [0.5, 0.7, 0.1, 0.9])


def test_a_subtotal_of_one_row_is_left_out():
    rows = ["a,1.5,7", "a Total,1.5,7", "b,2.25,3", "b,4.5,9", "b Total,6.75,12"]
    assert load("\n".join(["species,x,z", *rows])).y.tolist() == ["a", "b", "b"]


def test_small_whole_numbers_that_add_up_by_chance_are_kept():
    X = [[1, 2], [2, 0], [1, 2], [4, 4]]
    assert load("x,z\n" + "".join(f"{x},{z}\n" for x, z in X), None).X.tolist() == X


def test_a_last_row_that_is_average_in_only_some_columns_is_kept():
    assert load(CLEAN + "Emperor,45.42,17.12,5000\n").y[-1] == "Emperor"


def test_numbers_as_labels_stay_numbers():
    assert load("x,species\n0.5,10\n0.7,3.0\n0.1,3\n").y.tolist() == [10, 3, 3]


@pytest.mark.parametrize(
    ("word", "encoding", "given"),
    [("Adélie", "cp1252", None), ("阿德利", "utf-8", None), ("Адели", "cp1251", "cp1251")],
)
def test_letters_are_kept(word, encoding, given):
    table = load(CLEAN.replace("Adelie", word).encode(encoding), encoding=given)
    assert table.y[0] == word
    assert ("encoding=" in table.report) == (encoding == "cp1252")


@given(sign=st.sampled_from("€£°µ²×–éß中я🐧"), count=st.integers(1, 6))
def test_valid_utf_8_is_never_taken_for_windows_1252(sign, count):
    labels = [f"{i},00 {sign}{sign}" for i in range(count)]
    table = load("x;species\n" + "".join(f"1,5;{label}\n" for label in labels))
    assert table.y.tolist() == labels


def test_the_report_prints_on_an_ascii_console(monkeypatch):
    console = io.TextIOWrapper(io.BytesIO(), encoding="ascii", write_through=True)
    monkeypatch.setattr(sys, "stdout", console)
    assert "Adélie" in load(CLEAN.replace("Adelie", "Adélie")).report
    assert b"Ad\\xe9lie" in console.buffer.getvalue()


def test_options_overrule_what_was_found():
    assert load(with_column("id", range(6)), columns=["ID", 1]).feature_names == ["id", "length"]
    assert_clean(load(CLEAN + "Adelie,0.0,1,2\nAdelie,lost,1,2\n", missing=[0, "lost"]))
    assert_clean(load(with_thousands(CLEAN, "."), decimal=","))
    assert_clean(load(CLEAN.replace(",", ":"), separator=":"))
    assert_clean(load(workbook(CELLS + CELLS[1:], CELLS), sheet="sheet2"))
    assert load("1.5,2\n3,4.5\n7,1\n", None, header=1).feature_names == ["1.5", "2"]
    assert load("1,5\n2,5\n7,1\n", None, header=False).X.shape == (3, 2)


@given(
    seed=st.integers(0, 1000),
    features=st.integers(1, 5),
    separator=st.sampled_from(",;\t|"),
    decimal=st.sampled_from(".,"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "cp1252", "utf-16"]),
    index=st.booleans(),
)
def test_what_pandas_writes_comes_back(seed, features, separator, decimal, encoding, index):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(rng.normal(0, 500, (9, features)).round(2)).add_prefix("größe, $")
    labels = rng.choice(["d'Arc", "wet; cold", "Été"], 9).tolist()
    text = frame.assign(species=labels).to_csv(sep=separator, decimal=decimal, index=index)
    table = load(text.encode(encoding))
    assert (table.feature_names, table.y.tolist()) == (list(frame.columns), labels)
    np.testing.assert_array_equal(table.X, frame)

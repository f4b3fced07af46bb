"""Files as people save or type them give the clean file's result, or a message with the cause."""

import datetime
import io
import json
import zipfile
from pathlib import Path

import numpy as np
import pytest

from lrviz.data import tables
from lrviz.data.dataset import Choices
from tests.support.table_files import load, placed, refusal, table, workbook

SHARED = Path(__file__).parents[3] / "shared" / "data"
PUBLISHED = SHARED / "published.json"
CLEAN = "часы,балл,сдал\n1.5,-20,нет\n2.25,1300,да\n0.5,7,нет\n4,12,да\n3.5,9,нет\n"
X, T = [[1.5, -20], [2.25, 1300], [0.5, 7], [4, 12], [3.5, 9]], [0, 1, 0, 1, 0]
HEADER, BODY = CLEAN.split("\n", 1)
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")


SHEET = [HEADER.split(","), *([*x, ["нет", "да"][t]] for x, t in zip(X, T, strict=True))]
SAME = {
    "clean": CLEAN,
    "decimal commas": SEMICOLONS,
    "cp1251": SEMICOLONS.encode("cp1251"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "CR": CLEAN.replace("\n", "\r"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "aligned": CLEAN.replace(",", "   ").replace("\n", " \n  "),
    "aligned with tabs": CLEAN.replace(",", "\t").replace("4\t", "4\t\t"),
    "spaces and decimal commas": SEMICOLONS.replace(";", " "),
    "NumPy's header": "# " + CLEAN.replace(",", " "),
    "title": "Results of the exam\n" + CLEAN,
    "title with a comma": "Results, spring\n\n" + CLEAN,
    "padded title": "Results;;\n;;\n" + SEMICOLONS,
    "title as wide as the table": "Our exam results\n\n" + CLEAN.replace(",", " "),
    "details": "Exported,today,\nRows,5,\n\n" + CLEAN,
    "sep line": "sep=;\n" + SEMICOLONS,
    "empty rows": "\n" + CLEAN.replace("\n", "\n\n") + ",,\n  \n",
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "trailing separators below the header": HEADER + "\n" + BODY.replace("\n", ",\n"),
    "leading separators": "," + CLEAN.replace("\n", "\n,"),
    "quotes": '"' + CLEAN.strip().replace(",", '", "').replace("\n", '"\n"') + '"',
    "labels": CLEAN.replace("7,нет", "7, НЕТ\u00a0"),
    "minus and grouping": CLEAN.replace("-", "−").replace("1300", "1\u00a0300"),
    "grouping beyond doubt": CLEAN.replace("1300", '"1,300.0"'),
    "grouping beside decimal points": CLEAN.replace("1300", '"1,300"'),
    "grouping beside decimal commas": SEMICOLONS.replace("1300", "1.300"),
    "total": CLEAN + "Итого,1308,\n",
    "R": HEADER + "".join(f'\n"{i}",{row}' for i, row in enumerate(BODY.split(), 1)),
    "pandas": f",{HEADER}" + "".join(f"\n{i * 3 % 5},{r}" for i, r in enumerate(BODY.split())),
    "workbook": workbook(placed(SHEET)),
    "workbook with notes": workbook({(0, 0): "Notes"}, {(0, 0): "Exam"} | placed(SHEET, 2, 1)),
}


@pytest.mark.parametrize("name", SAME)
def test_gives_the_clean_result(name):
    data = load(SAME[name])
    assert (data.X.tolist(), data.t.tolist(), data.rows_skipped) == (X, T, 0)
    assert data.choices == Choices("сдал", ("часы", "балл"), "да", "нет")


@pytest.mark.parametrize("separator", [",", ";", "\t", " "])
@pytest.mark.parametrize("title", ["", "Exam\n", "The results of 2024\n\n"])
def test_no_header(separator, title):
    body = BODY.replace(",", separator)
    data = load(title + (body if separator == "," else body.replace(".", ",")))
    assert (data.X.tolist(), data.t.tolist()) == (X, T)
    assert (data.names, data.choices.target) == (("x1", "x2"), "y")


@pytest.mark.parametrize(
    ("header", "names"),
    [
        ("a,a,y", ("a", "a (2)", "y")),
        ("a,,y", ("a", "column 2", "y")),
        ("0,1,2", ("0", "1", "2")),
        ("2019,2020,y", ("2019", "2020", "y")),
        ('"a, b","two\nlines",y', ("a, b", "two lines", "y")),
    ],
)
def test_names(header, names):
    read = tables.read(f"{header}\n{BODY}".encode())
    assert (read.names, len(read.columns[0].rows)) == (names, 5)


@pytest.mark.parametrize(
    "content", ["2001,a\n2002,b\n2005,b\n2003,b", "0,1,2\n1,3,5\n0,2,2\n1,4,4"]
)
def test_a_first_row_that_only_looks_like_names(content):
    assert len(tables.read(content.encode()).columns[0].rows) == 4


def test_a_table_of_words_with_and_without_a_header():
    body = "red,yes\nblue,no\nred,no\nblue,yes\n"
    assert load("colour,sold\n" + body).names == ("colour=red",)
    assert load(body).t.tolist() == [1, 0, 0, 1]


def test_one_russian_header_above_many_numbers():
    assert load(("Часы;Сдал\n" + "1,5;0\n2,5;1\n" * 30_000).encode("cp1251")).names == ("Часы",)


@pytest.mark.parametrize(
    ("content", "key", "values"),
    [
        (CLEAN.replace("0.5", "half"), "stray_word", {"row": 4, "column": "часы", "value": "half"}),
        ("Exam\n\n" + CLEAN.replace("1.5", "half"), "stray_word", {"row": 4}),
        (BODY.replace("1.5", "half"), "stray_word", {"row": 1}),
        (CLEAN + CLEAN, "odd_labels", {"column": "сдал"}),
        (CLEAN.replace("0.5", "inf"), "huge_number", {"row": 4}),
        ('x,y\n7,0\n"1,300",1\n', "doubtful_number", {"row": 3, "column": "x"}),
        ("x;y\n7;0\n1,300;1\n", "doubtful_number", {"row": 3}),
        ("x;y\n7;0\n1.300;1\n", "doubtful_number", {"row": 3}),
        (CLEAN.replace("2.25", '"2,250"'), "doubtful_number", {"row": 3}),
        ("% Exam\n@RELATION exam\n@attribute x real\n@data\n1,0\n2,1\n", "arff", {}),
        (CLEAN.replace("1300", "1,300"), "ragged_row", {"row": 3, "count": 4, "width": 3}),
        (CLEAN.replace("0.5,", ""), "ragged_row", {"row": 4}),
        (BODY.replace("1.5,", ""), "ragged_row", {"row": 1}),
        ("x,y\n1,5,0\n1,7,1\n2,5,1\n", "header_width", {"row": 1}),
        ("hours of study " + CLEAN.replace(",", " "), "header_width", {"row": 1}),
        (CLEAN.replace("7,нет", '7,"нет'), "open_quote", {"row": 4}),
        (CLEAN.replace(",да", ",нет"), "one_class_column", {"column": "сдал"}),
        ("x,sex,y\n1,f,1\n5,m,1\n3,f,1\n", "one_class_column", {"column": "y"}),
        ("x,y\n1,0\n3,0\n,1\n", "one_class_left", {"label": "0"}),
        ("a,b\n1.5,2\n2.5,4\n3.5,7\n", "no_target", {}),
        ("id,y\n1,0\n2,1\n3,0\n", "all_left_out", {}),
        ("a,b,y\n1,,0\n2,,1\n,3,0\n,4,1\n", "no_complete_rows", {}),
        ("x\n1\n2\n", "one_column", {}),
        (HEADER, "no_rows", {}),
        ("", "empty_file", {}),
        (" \n,,\n", "empty_file", {}),
        (bytes(range(256)) * 8, "not_a_table", {}),
        (b"\x89PNG\r\n\x1a\n" + bytes(100), "not_a_table", {}),
        (workbook(placed(SHEET))[:900], "bad_workbook", {}),
        (workbook({}), "empty_workbook", {}),
        (workbook(placed(SHEET, 4) | {(6, 0): "half"}), "stray_word", {"row": 7}),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isidentifier() else "",
)
def test_refusals_name_the_cause(content, key, values):
    error = refusal(content)
    assert error.key == key
    assert values.items() <= error.values.items()


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1,234", "0,5", "7"], [1.234, 0.5, 7]),
        (["1,234", "1,234,567", "7"], [1234, 1234567, 7]),
        (["1.234", "1.234,5", "7"], [1234, 1234.5, 7]),
        (["1.234", "2.3450", "7"], [1.234, 2.345, 7]),
        (["1.5", "2,5", "+7"], [1.5, 2.5, 7]),
        (["1,5E-2", "−,5", "1'000"], [0.015, -0.5, 1000]),
        (["12%", "7,5 %", "-1%"], [12, 7.5, -1]),
        (["$12", "$1,200.50", "-$3"], [12, 1200.5, -3]),
        (["70 kg", "68,5kg", "-1\u00a0Kg."], [70, 68.5, -1]),
        (["1 year", "2 years", "0"], [1, 2, 0]),
        (["1 год", "2 года", "5 лет"], [1, 2, 5]),
        (["USD 12", "USD 1 200", "USD -3"], [12, 1200, -3]),
        (["pH 6.5", "pH 7.0", "pH 8.1"], [6.5, 7, 8.1]),
        (["5 mg/dL", "6 mg/dL", "1e2 mg/dL"], [5, 6, 100]),
        (["36.6°C", "37 °C", "40°C"], [36.6, 37, 40]),
        (["50 m2", "61 m2", "7 m2"], [50, 61, 7]),
    ],
)
def test_numbers(cells, numbers):
    assert load(table(x=cells, y=[0, 1, 0])).X.ravel().tolist() == numbers


@pytest.mark.parametrize("marker", ["", "NA", "n/a", "null", "NaN", "?", "-", "#DIV/0!", "None"])
def test_missing_values_are_skipped_and_counted(marker):
    data = load(table(x=[1, marker, 3, 5, 8], y=[0, 1, 1, marker, 0]))
    assert (data.X.ravel().tolist(), data.rows_skipped) == ([1, 3, 8], 2)


def test_a_row_of_units_is_skipped_and_counted():
    data = load(f"{HEADER}\nh,points,\n{BODY}")
    assert (data.X.tolist(), data.rows_skipped) == (X, 1)


def test_words_that_only_look_missing():
    data = load(table(cover=["None", "full", "None", "full"], test="+--+"))
    assert (data.names, data.t.tolist(), data.rows_skipped) == (("cover=None",), [1, 0, 0, 1], 0)


@pytest.mark.parametrize(
    ("negative", "positive"),
    [("0", "1"), ("-1", "1"), ("1", "2"), ("9", "10"), ("нет", "Да"), ("FALSE", "TRUE"), "aB"],
)
def test_default_positive(negative, positive):
    data = load(table(x=[1, 5, 3], y=[positive, negative, positive]))
    assert (data.t.tolist(), data.positive) == ([1, 0, 1], positive)


def test_a_workbook_s_dates_and_truth_values():
    rows = [[datetime.date(2024, 1, 1 + i % 3), i / 4, i % 2 == 0] for i in range(8)]
    data = load(workbook(placed([["day", "x", "y"], *rows])))
    assert (data.left_out, data.positive) == (("day",), "TRUE")
    assert data.X.ravel().tolist() == [i / 4 for i in range(8)]


def test_size_and_row_limits():
    full = "x,y\n" + "1,0\n2,1\n" * (tables.MAX_ROWS // 2)
    assert len(load(full).t) == tables.MAX_ROWS
    assert refusal(full + "3,1").key == "many_rows"
    assert refusal(b"1" * (tables.MAX_BYTES + 1)).key == "big_file"


def test_column_limits():
    def wide(count):
        return table(**{f"c{j}": [1.5, 2, 7] for j in range(count)}, y="010")

    assert load(wide(200)).X.shape == (3, 200)
    assert refusal(wide(201)).key == "many_features"
    assert {refusal(wide(count)).key for count in (300, 5000)} == {"many_file_columns"}
    towns = table(town=[f"t{i % 300}" for i in range(900)], y="011" * 300)
    assert refusal(towns).values["column"] == "town"


def test_workbook_limits():
    file = io.BytesIO(workbook(placed(SHEET)))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", bytes(tables.MAX_BYTES))
    assert refusal(file.getvalue()).key == "big_workbook"
    assert refusal(workbook(placed([["a" * 30_000] * 2] * 1000))).key == "big_workbook"
    assert refusal(workbook(placed(SHEET) | {(1_000_000, 16_000): 1})).key == "sparse_sheet"


@pytest.mark.skipif(not PUBLISHED.exists(), reason="../shared/data is absent")
def test_published_cases():
    for case in json.loads(PUBLISHED.read_text(encoding="utf-8")):
        choices = {key: case[key] for key in ("target", "positive", "negative") if key in case}
        features = tuple(case.get("features", ())) or None
        data = load((SHARED / case["file"]).read_bytes(), features=features, **choices)
        assert len(data.t) == case["rows"], case["file"]
        assert np.isfinite(data.X).all()
        if case["file"] == "titanic.csv":
            assert data.names == ("age", "sex=male", "passengerClass=2nd", "passengerClass=3rd")

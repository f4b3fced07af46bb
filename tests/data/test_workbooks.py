"""Sheets, formulas and the size of a workbook."""

import io
import re
import zipfile

import pytest
import xlsxwriter

from lrviz.data import tables
from lrviz.errors import InputError
from tests.support.table_files import load, placed, refusal, workbook

ROWS = [["x", "y"], [1.234, 0], [2.345, 1], [3.456, 0], [4.567, 1], [5.678, 1]]
CODEBOOK = placed([["name", "meaning"], ["x", "hours"], ["y", "passed"]])


def refused(content, sheet=None):
    with pytest.raises(InputError) as caught:
        tables.read(content, sheet)
    return caught.value


def rewritten(content, pattern, replacement, part="xl/worksheets/sheet1.xml"):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(file, "w", 8) as new:
        for name in old.namelist():
            xml = old.read(name)
            new.writestr(name, re.sub(pattern, replacement, xml) if name == part else xml)
    return file.getvalue()


def test_sheets():
    content = workbook({(0, 0): "Title"}, CODEBOOK, placed(ROWS))
    first, named = tables.read(content), tables.read(content, "sheet3")
    assert (first.sheet, first.sheets) == ("Sheet2", ("Sheet2", "Sheet3"))
    assert (named.sheet, named.sheets, named.names) == ("Sheet3", first.sheets, ("x", "y"))
    assert "(Sheet2, Sheet3)" in str(refused(content, "Data"))
    assert refused(b"x,y\n1,0\n2,1\n", "Data").key == "no_sheets"


def test_a_refusal_names_its_sheet_and_the_others():
    content = workbook(placed([[1] * 300] * 3), placed(ROWS))
    error = refused(content)
    assert (error.key, error.values["cause"].key) == ("in_sheet", "many_file_columns")
    assert (error.values["sheet"], error.values["sheets"]) == ("Sheet1", ("Sheet1", "Sheet2"))
    assert tables.read(content, "Sheet2").names == ("x", "y")


def test_a_text_cell_does_not_change_the_numbers():
    content = workbook(placed(ROWS) | placed([["z"], *[["1,5"]] * 5], 0, 2))
    assert load(content, target="y").X[:, 0].tolist() == [row[0] for row in ROWS[1:]]


@pytest.mark.parametrize("result", [b"<v>0</v>", b"<v/>", b"<v></v>", b""])
def test_unsaved_formulas(result):
    formulas = workbook(placed(ROWS) | placed([["=A2>2"]] * 5, 1, 1), placed(ROWS))
    content = rewritten(formulas, b"</f><v>0</v>", b"</f>" + result)
    cause = refused(content).values["cause"]
    assert (cause.key, cause.values) == ("unsaved_formula", {"column": "y", "row": 2})
    assert tables.read(content, "Sheet2").columns[1].labels == ("0", "1")


def test_saved_formulas_and_those_beside_the_table():
    saved = rewritten(workbook(placed(ROWS)), rb'(<c r="B\d">)', rb"\1<f>A1</f>")
    for content in saved, workbook(placed(ROWS) | {(1, 4): "=SUM(A2:A6)"}):
        assert load(content, target="y").t.tolist() == [0, 1, 0, 1, 1]


@pytest.mark.parametrize("style", ["[h]:mm", "d/m/yy", "h:mm"])
@pytest.mark.parametrize("value", [1e10, 1e20, -1e20, 1e300])
def test_a_huge_time_is_a_message(style, value):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for i, row in enumerate(ROWS):
            sheet.write_row(i, 0, row)
        sheet.write(2, 0, value, book.add_format({"num_format": style}))
    try:
        assert tables.read(file.getvalue()).names == ("x", "y")
    except InputError as error:
        assert error.key == "bad_cell"


def test_a_workbook_may_unpack_to_more_than_a_file_s_limit():
    row = b'<row r="%d"><c r="A%d"><v>%d</v></c>' + b" " * 500 + b'<c r="B%d"><v>%d</v></c></row>'
    rows = b"".join(row % (i, i, i * i, i, i % 2) for i in range(7, 40_001))
    assert len(rows) > tables.MAX_BYTES
    content = rewritten(workbook(placed(ROWS)), b"</sheetData>", rows + b"</sheetData>")
    assert len(load(content).t) == 39_999


def test_the_limit_on_cells_is_for_all_sheets_together():
    assert refusal(workbook(*[placed(ROWS) | {(20_000, 99): 1}] * 3)).key == "sparse_sheet"

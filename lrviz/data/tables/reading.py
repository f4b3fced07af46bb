"""A file's bytes -> Table."""

from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc

from lrviz.data.tables import text
from lrviz.data.tables.column import Column, of_text, unique_names
from lrviz.data.tables.layout import find_table
from lrviz.data.tables.limits import MAX_BYTES, MAX_MEGABYTES
from lrviz.data.tables.numerals import decimal_marks, mask
from lrviz.data.tables.table import Table, with_default_names
from lrviz.data.tables.workbook import UNSAVED, Workbook
from lrviz.errors import InputError

ZIP_SIGNATURE = b"PK\x03\x04"  # the first bytes of an XLSX workbook


def read(content: bytes, sheet: str | None = None) -> Table:
    """The table in delimited text, or in one sheet of an XLSX workbook."""
    check_size(content)
    if content.startswith(ZIP_SIGNATURE):
        return _of_workbook(Workbook(content, sheet))
    rows, separator = text.rows_of(content)
    if sheet is not None:
        raise InputError("no_sheets", sheet=sheet)
    return _table(rows, separator)


def check_size(content: bytes) -> None:
    if len(content) > MAX_BYTES:
        raise InputError("big_file", limit=MAX_MEGABYTES)
    if not content:
        raise InputError("empty_file")


def marks_in(columns: list[pa.Array], separator: str | None) -> set[str]:
    """The decimal marks that a table uses."""
    # A workbook's numbers get their points from lrviz, and tell nothing of how its author writes.
    if separator is None:
        return set()
    marks = decimal_marks(cell for cells in columns for cell in cells[:100].to_pylist())
    # Semicolons are usual where a point groups the thousands.
    return {".", ","} if separator == ";" and not marks else marks


def _of_workbook(book: Workbook) -> Table:
    try:
        table = _table(book.rows(), None)
        for column in table.columns:
            _check_formulas(column)
    except InputError as error:
        if len(book.sheets) == 1:
            raise
        raise InputError("in_sheet", sheet=book.sheet, sheets=book.sheets, cause=error) from None
    return replace(table, sheet=book.sheet, sheets=book.sheets)


def _table(cells: pa.Array, separator: str | None) -> Table:
    """`separator` is None for a workbook."""
    header, columns, rows = find_table(cells)
    names = unique_names(header or ["x"] * len(columns))
    marks = marks_in(columns, separator)
    named = zip(names, columns, strict=True)
    found = [of_text(name, cells, rows, marks) for name, cells in named]
    return Table(tuple(found) if header else with_default_names(found))


def _check_formulas(column: Column) -> None:
    """A few formulas beside the table do not matter, since their column is left out."""
    unsaved = mask(pc.equal(column.cells, pa.scalar(UNSAVED)))
    if unsaved.any() and column.missing.mean() <= 0.5:
        row = int(column.rows[unsaved.argmax()])
        raise InputError("unsaved_formula", column=column.name, row=row)

"""A file's bytes -> Table."""

from lrviz.errors import InputError
from lrviz.tables import text, workbook
from lrviz.tables.column import of_text, unique_names
from lrviz.tables.layout import find_table
from lrviz.tables.limits import MOST_BYTES, MOST_MEGABYTES
from lrviz.tables.numerals import decimal_marks
from lrviz.tables.table import Table, lettered


def read(content: bytes, sheet: str | None = None) -> Table:
    """The table in delimited text or in an XLSX workbook."""
    if len(content) > MOST_BYTES:
        raise InputError("big_file", limit=MOST_MEGABYTES)
    if not content:
        raise InputError("empty_file")
    rows_of = workbook.rows_of if content.startswith(b"PK\x03\x04") else text.rows_of
    header, columns, rows = find_table(rows_of(content))
    names = unique_names(header or ["x"] * len(columns))
    marks = decimal_marks(cell for cells in columns for cell in cells[:100].to_pylist())
    named = zip(names, columns, strict=True)
    found = [of_text(name, cells, rows, marks) for name, cells in named]
    return Table(tuple(found) if header else lettered(found))

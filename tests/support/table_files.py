"""Small files for the tests of the table reader."""

import io

import pytest
import xlsxwriter

from lrviz.data import tables
from lrviz.data.dataset import Choices
from lrviz.errors import InputError


def load(content, **choices):
    content = content.encode() if isinstance(content, str) else content
    return tables.dataset(tables.read(content), Choices(**choices))


def refusal(content, **choices):
    with pytest.raises(InputError) as caught:
        load(content, **choices)
    assert "{" not in str(caught.value)
    return caught.value


def table(**columns):
    rows = [columns, *zip(*columns.values(), strict=True)]
    return "\n".join(";".join(map(str, row)) for row in rows)


def workbook(*sheets):
    """Each sheet is a dict from (row, column) to a value."""
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True, "default_date_format": "d/m/yy"}) as book:
        for cells in sheets:
            sheet = book.add_worksheet()
            for (i, j), value in cells.items():
                sheet.write(i, j, value)
    return file.getvalue()


def placed(rows, top=0, left=0):
    return {(top + i, left + j): v for i, row in enumerate(rows) for j, v in enumerate(row)}

"""An XLSX workbook -> rows of cells."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

import pyarrow as pa
from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from lrviz.data.dataset import folded, label_of
from lrviz.data.tables import archive
from lrviz.errors import InputError

UNSAVED = "=…"  # stands for a formula whose result is not in the file


class Workbook:
    """The names of the sheets that hold a table, and the rows of one: by default, the first."""

    def __init__(self, content: bytes, wanted: str | None) -> None:
        with _refused_as("bad_workbook"):
            self._unsaved = archive.survey(content)
            book = CalamineWorkbook.from_filelike(io.BytesIO(content))
            found = {
                about.name: sheet
                for about in book.sheets_metadata
                if about.typ == SheetTypeEnum.WorkSheet
                and about.visible == SheetVisibleEnum.Visible
                and (sheet := book.get_sheet_by_name(about.name, load_merged_cells=False)).width > 1
            }
        if not found:
            raise InputError("empty_workbook")
        # A single row is a title, unless the workbook has nothing else.
        self.sheets = tuple(name for name in found if found[name].height > 1) or tuple(found)
        self.sheet = self.sheets[0] if wanted is None else self._named(wanted)
        self._cells: CalamineSheet = found[self.sheet]

    def _named(self, wanted: str) -> str:
        alike = [name for name in self.sheets if folded(name) == folded(wanted)]
        if not alike:
            raise InputError("unknown_sheet", sheet=wanted, sheets=self.sheets)
        return wanted if wanted in alike else alike[0]

    def rows(self) -> pa.Array:
        with _refused_as("bad_cell"):
            rows = self._cells.to_python(skip_empty_area=False)
        width = len(rows[0])
        for i, j in self._unsaved.get(self.sheet, ()):
            if 0 <= i < len(rows) and 0 <= j < width:
                rows[i][j] = UNSAVED
        texts, batches = ([_text(cell) for cell in row] for row in rows), []
        while batch := list(islice(texts, 1000)):
            batches.append(pa.array(batch, pa.list_(pa.string())))
        return pa.concat_arrays(batches)


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return label_of(cell)
    return str(cell).upper() if isinstance(cell, bool) else str(cell)


@contextmanager
def _refused_as(key: str) -> Iterator[None]:
    try:
        yield
    except InputError, KeyboardInterrupt, SystemExit:
        raise
    except BaseException:  # a panic in calamine's Rust code is not an Exception
        raise InputError(key) from None

"""An XLSX workbook -> rows of cells."""

import io
import re
import zipfile
import zlib

import pyarrow as pa
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from lrviz.dataset import label_of
from lrviz.errors import InputError
from lrviz.tables.limits import MOST_BYTES, MOST_MEGABYTES

MOST_CELLS = 2_000_000  # a full sheet of this many is far past MOST_BYTES
TAG = re.compile(rb"<(?:\w+:)?(row|c)\b([^<>]*)>(?:\s*<(?:\w+:)?v>(\d{1,9})<)?")
PLACE = re.compile(rb"""\br\s*=\s*["']([A-Za-z]{0,9})(\d{1,12})""")
DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    CalamineError,
    EOFError,
    OSError,
    RuntimeError,
    ValueError,
)


def rows_of(content: bytes) -> pa.Array:
    """The first visible sheet that has two columns."""
    try:
        _check_size(zipfile.ZipFile(io.BytesIO(content)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        for about in book.sheets_metadata:
            if about.typ != SheetTypeEnum.WorkSheet or about.visible != SheetVisibleEnum.Visible:
                continue
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
            if sheet.width > 1:
                rows = sheet.to_python(skip_empty_area=False)
                return pa.array([[_text(cell) for cell in row] for row in rows])
    except InputError:
        raise
    except DAMAGE:
        raise InputError("bad_workbook") from None
    raise InputError("empty_workbook")


def _text(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    return label_of(cell) if isinstance(cell, float) else str(cell)


def _check_size(archive: zipfile.ZipFile) -> None:
    if "xl/workbook.xml" not in archive.namelist():
        raise InputError("not_a_table")
    if sum(part.file_size for part in archive.infolist()) > MOST_BYTES:
        raise InputError("big_workbook", limit=MOST_MEGABYTES)
    # A part that is longer than it claims is cut short here, and fails its checksum.
    parts = {
        part.filename.lower(): archive.open(part).read(MOST_BYTES) for part in archive.filelist
    }
    shared = [len(text) for text in parts.get("xl/sharedstrings.xml", b"").split(b"</si>")]
    for xml in parts.values():
        if b"sheetData" in xml:
            _check_sheet(xml, shared)


def _check_sheet(xml: bytes, shared: list[int]) -> None:
    """Calamine fills in the rectangle around all cells, and copies a shared text for each use."""
    row = column = height = width = text = 0
    for tag in TAG.finditer(xml):
        name, attributes, value = tag.groups()
        place = PLACE.search(attributes)
        if name == b"row":
            row, column = int(place[2]) if place else row + 1, 0
            continue
        column += 1
        if place:
            row, column = int(place[2]), 0
            for letter in place[1].upper():
                column = 26 * column + letter - ord("@")
        if attributes.endswith(b"/"):  # formatted, but empty
            continue
        height, width = max(height, row), max(width, column)
        if height * width > MOST_CELLS:
            raise InputError("sparse_sheet", row=height, column=width)
        if value and b't="s"' in attributes and int(value) < len(shared):
            text += shared[int(value)]
            if text > 2 * MOST_BYTES:  # the lengths include markup
                raise InputError("big_workbook", limit=MOST_MEGABYTES)

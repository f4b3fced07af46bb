"""Looks through a workbook's XML for what calamine does not tell: its size, and unsaved formulas.

Calamine fills in the rectangle around a sheet's cells, and copies a shared text for each use.
A small file could make it take any amount of memory, so the size is checked before it reads.
"""

import io
import re
import zipfile
from functools import lru_cache
from xml.etree import ElementTree

from lrviz.data.tables.limits import (
    MAX_BYTES,
    MAX_CELLS,
    MAX_COMPRESSION_RATIO,
    MAX_UNPACKED_MEGABYTES,
)
from lrviz.errors import InputError

Places = list[tuple[int, int]]  # rows and columns, from 0

TAG = re.compile(
    rb"""<(?:\w++:)?+(?:c|(row))\b
    (?:[^<>]*?\br\s*+=\s*+["']([A-Za-z]{0,9}+)(\d{1,12}+))?+  # its place, which is optional
    ([^<>]*+)>\s*+
    (<(?:\w++:)?+f\b[^<>]*+>(?:[^<]*+</(?:\w++:)?+f>)?+\s*+)?+  # its formula
    (?:(<)(?:\w++:)?+(?:v|is)\b[^<>]*+>([^<]{0,12}+))?+  # the start of its value""",
    re.VERBOSE,
)
END_OF_TEXT = re.compile(rb"</(?:\w+:)?si>")


def survey(content: bytes) -> dict[str, Places]:
    """Refuses a workbook that is too large. Gives each sheet's formulas that have no result."""
    archive = zipfile.ZipFile(io.BytesIO(content))
    parts = {part.filename.lower(): part for part in archive.infolist()}
    if "xl/workbook.xml" not in parts:
        raise InputError("not_a_table")
    if len(parts) < len(archive.infolist()):  # calamine might read a duplicate that is not checked
        raise InputError("bad_workbook")
    max_bytes = min(
        max(MAX_BYTES, MAX_COMPRESSION_RATIO * len(content)), MAX_UNPACKED_MEGABYTES * 2**20
    )
    if sum(part.file_size for part in archive.infolist()) > max_bytes:
        raise _too_big()

    def unpacked(name: str) -> bytes:
        # A part that is longer than it claims is cut short here, and fails its checksum.
        return archive.open(parts[name]).read(parts[name].file_size + 1) if name in parts else b""

    book = unpacked("xl/workbook.xml")
    budget = SizeBudget(unpacked("xl/sharedstrings.xml"), max_bytes, b'fullCalcOnLoad="1"' in book)
    unsaved = {name: budget.add(xml) for name in parts if b"sheetData" in (xml := unpacked(name))}
    if not any(unsaved.values()):
        return {}
    paths = _sheet_paths(book, unpacked("xl/_rels/workbook.xml.rels"))
    return {sheet: unsaved.get(path, []) for sheet, path in paths.items()}


class SizeBudget:
    """Counts the cells and the text of the sheets against their limits."""

    def __init__(self, shared: bytes, max_bytes: int, never_calculated: bool) -> None:
        if shared.count(b"si>") > 2 * MAX_CELLS:
            raise _too_big()
        self.lengths = [len(text) for text in END_OF_TEXT.split(shared)]
        self.text_left, self.cells_left = max_bytes, MAX_CELLS
        self.tags_left = min(2 * MAX_CELLS, max_bytes // 16)  # a real cell takes more than 16 bytes
        self.never_calculated = never_calculated

    def add(self, xml: bytes) -> Places:
        """Counts one sheet, and gives its formulas that have no result."""
        row = column = height = width = tags = 0
        empty: Places = []
        zeros: Places = []
        calculated = not self.never_calculated
        for tags, tag in enumerate(TAG.finditer(xml), 1):
            is_row, letters, digits, attributes, formula, has_value, value = tag.groups()
            if tags > self.tags_left:
                raise _too_big()
            if is_row:
                row, column = int(digits) if digits else row + 1, 0
                continue
            row, column = (int(digits), _column(letters)) if digits else (row, column + 1)
            if attributes.endswith(b"/"):  # formatted, but empty
                continue
            if row > height or column > width:
                height, width = max(height, row), max(width, column)
                if height * width > self.cells_left:
                    raise InputError("sparse_sheet", row=height, column=width, limit=MAX_CELLS)
            if formula:
                if value == b"0":
                    zeros.append((row - 1, column - 1))
                elif value or (has_value and b't="str"' in tag[0]):  # a text may be empty
                    calculated = True
                else:
                    empty.append((row - 1, column - 1))
            if value and b't="s"' in tag[0] and value.isdigit() and int(value) < len(self.lengths):
                self.text_left -= self.lengths[int(value)]
        if self.text_left < 0:
            raise _too_big()
        self.cells_left -= height * width
        self.tags_left -= tags
        # XlsxWriter, which pandas uses, saves 0 as the result of every formula.
        return empty if calculated else empty + zeros


@lru_cache(maxsize=1024)
def _column(letters: bytes) -> int:
    """A is 1, and AA is 27."""
    return sum((c - ord("@")) * 26**i for i, c in enumerate(reversed(letters.upper())))


def _sheet_paths(book: bytes, relations: bytes) -> dict[str, str]:
    targets = {
        relation.get("Id"): relation.get("Target", "").lower().lstrip("/").removeprefix("xl/")
        for relation in ElementTree.fromstring(relations)
    }
    return {
        sheet.get("name", ""): f"xl/{targets.get(value)}"
        for sheet in ElementTree.fromstring(book).iterfind(".//{*}sheet")
        for attribute, value in sheet.items()
        if attribute.endswith("}id")
    }


def _too_big() -> InputError:
    return InputError("big_workbook", limit=MAX_UNPACKED_MEGABYTES, times=MAX_COMPRESSION_RATIO)

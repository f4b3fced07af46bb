"""Finds the table among a file's rows, and checks that it is a rectangle within the limits."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lrviz.core import Integers
from lrviz.data.dataset import folded
from lrviz.data.tables.header import HeaderFinder
from lrviz.data.tables.limits import MAX_COLUMNS, MAX_FILE_COLUMNS, MAX_ROWS
from lrviz.data.tables.numerals import is_number
from lrviz.errors import InputError

HEADER_SEARCH_ROWS = 100
MAX_WIDTH = 2 * MAX_FILE_COLUMNS  # with empty columns between the others
TOTAL = re.compile(r"((grand)?totals?|sum|average|mean|итого?|всего|сумма|среднее):?")


class Grid:
    """The rows that are not empty."""

    def __init__(self, rows: pa.Array) -> None:
        self.cells, offsets = pc.utf8_trim_whitespace(rows.flatten()), np.asarray(rows.offsets)
        filled = np.flatnonzero(np.asarray(pc.binary_length(self.cells)))
        filled_before = np.searchsorted(filled, offsets)
        kept = np.flatnonzero(np.diff(filled_before))
        self.numbers, self.starts, self.lengths = kept + 1, offsets[kept], np.diff(offsets)[kept]
        # Like `lengths`, but without the empty cells at the end of a row.
        self.trimmed_lengths = filled[filled_before[kept + 1] - 1] - self.starts + 1

    def row(self, i: int) -> list[str]:
        return list(self.cells.slice(self.starts[i], min(self.lengths[i], MAX_WIDTH)).to_pylist())

    def column(self, j: int, body: slice) -> pa.Array:
        return self.cells.take(pa.array(self.starts[body] + j))


def find_table(rows: pa.Array) -> tuple[list[str] | None, list[pa.Array], Integers]:
    """The header if there is one, the columns below it, and their row numbers in the file."""
    grid = Grid(rows)
    size = len(grid.numbers)
    if size == 0:
        raise InputError("empty_file")
    if (grid.trimmed_lengths > 1).sum() <= size // HEADER_SEARCH_ROWS:
        raise InputError("one_column")
    usual = _mode(grid.lengths[grid.trimmed_lengths > 1])
    top = [grid.row(i) for i in range(min(HEADER_SEARCH_ROWS, size))]
    finder = HeaderFinder(top, grid.numbers[: len(top)].tolist(), min(usual, MAX_WIDTH))
    header_at, first = finder.start()
    has_totals = _is_totals_row(grid.row(size - 1), top[: size - 1])
    body = slice(first, size - 1 if has_totals else size)
    if body.stop <= first:
        raise InputError("no_rows")
    if body.stop - first > MAX_ROWS:
        raise InputError("many_rows", limit=MAX_ROWS)

    header, width = _header_and_width(grid, header_at, body)
    columns = [grid.column(j, body) for j in range(width)]
    kept = [j for j in range(width) if header[j] or np.any(pc.binary_length(columns[j]))]
    if len(kept) > MAX_FILE_COLUMNS:
        raise InputError("many_file_columns", count=len(kept), limit=MAX_COLUMNS)
    names = None if header_at is None else [header[j] for j in kept]
    return names, [columns[j] for j in kept], grid.numbers[body]


def _header_and_width(grid: Grid, header_at: int | None, body: slice) -> tuple[list[str], int]:
    lengths, trimmed_lengths = grid.lengths[body], grid.trimmed_lengths[body]
    usual = _mode(lengths)
    width = int(trimmed_lengths[lengths == usual].max())
    if width > MAX_WIDTH:
        raise InputError("many_file_columns", count=width, limit=MAX_COLUMNS)
    header = [""] * width
    if header_at is not None:
        header, named = grid.row(header_at), int(grid.trimmed_lengths[header_at])
        if len(header) == width - 1 and _are_row_names(grid.column(0, body).to_pylist()):
            header.insert(0, "")
        if len(header) < width or named > min(lengths.max(), MAX_WIDTH):
            row = int(grid.numbers[header_at])
            raise InputError("header_width", row=row, names=named, count=width)
        width = max(width, named)
    # A short row is not padded: nothing tells which of its cells was left out.
    ragged = (lengths < width) | (trimmed_lengths > width)
    if ragged.any():
        i = int(ragged.argmax())
        row = int(grid.numbers[body][i])
        raise InputError("ragged_row", row=row, count=int(lengths[i]), width=width)
    return header, width


def _mode(lengths: Integers) -> int:
    """The commonest length. Of several, it is the one that comes last in the file."""
    values, times = np.unique(lengths, return_counts=True)
    return int(lengths[np.isin(lengths, values[times == times.max()])][-1])


def _are_row_names(cells: list[str]) -> bool:
    """R gives these no place in the header. They are all different, and never fractions."""
    fractions = (is_number(cell) and not cell.isdigit() for cell in cells[:HEADER_SEARCH_ROWS])
    return len(set(cells)) == len(cells) and not any(fractions)


def _is_totals_row(row: list[str], above: list[list[str]]) -> bool:
    j, word = next(((j, cell) for j, cell in enumerate(row) if cell), (0, ""))
    return bool(TOTAL.fullmatch(folded(word))) and all(r[j : j + 1] != [word] for r in above)

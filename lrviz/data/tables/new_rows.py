"""Rows to predict: finding the fit's columns in a file, and encoding them as the fit did."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lrviz.core import Array
from lrviz.data.dataset import Source, are_unnamed, column_indices, folded
from lrviz.data.tables import numerals, text, units
from lrviz.data.tables.column import MISSING_NUMBER, Column, Kind, of_text, unique_names
from lrviz.data.tables.layout import HEADER_SEARCH_ROWS
from lrviz.data.tables.limits import MAX_ROWS
from lrviz.data.tables.reading import ZIP_SIGNATURE, check_size, marks_in
from lrviz.data.tables.table import listed
from lrviz.data.tables.workbook import Workbook
from lrviz.errors import InputError


@dataclass(frozen=True, eq=False)
class NewFile:
    """Every row and cell as it was written, which a Table does not keep."""

    above: list[list[str]]  # titles and the like
    header: list[str]
    rows: list[list[str]]  # each as long as the header
    separator: str | None
    columns: list[Column]  # one for each source


def read(content: bytes, sources: Sequence[Source]) -> NewFile:
    """The header is known by the fit's names, so one row or one column is enough."""
    check_size(content)
    if content.startswith(ZIP_SIGNATURE):
        cells, separator = Workbook(content, None).rows(), None
    else:
        cells, separator = text.rows_of(content, sources[0].name)
    rows: list[list[str]] = cells.to_pylist()
    wanted = {folded(source.name) for source in sources}
    found = [len(wanted & set(map(folded, row))) for row in rows[:HEADER_SEARCH_ROWS]]
    if not any(found) and are_unnamed(sources) and len(rows[0]) == len(sources):
        above, header, first = [], [source.name for source in sources], 0
    else:
        at = found.index(max(found))
        above, header, first = rows[:at], rows[at], at + 1
    places, body = column_indices(sources, unique_names(header)), rows[first:]
    if not body:
        raise InputError("no_rows")
    if len(body) > MAX_ROWS:
        raise InputError("many_rows", limit=MAX_ROWS)

    width = len(header)
    for number, row in enumerate(body, first + 1):
        if len(row) == width:
            continue
        if any(map(str.strip, row[width:] if len(row) > width else row)):
            raise InputError("ragged_row", row=number, count=len(row), width=width)
        row[:] = (row + [""] * width)[:width]
    used = [pa.array([row[j].strip() for row in body], pa.string()) for j in places]
    marks, numbers = marks_in(used, separator), np.arange(len(body)) + first + 1
    columns = [of_text(s.name, c, numbers, marks) for s, c in zip(sources, used, strict=True)]
    return NewFile(above, header, body, separator, columns)


def encode(columns: Sequence[Column], sources: Sequence[Source]) -> Array:
    """X, with NaN in each row that has a missing value."""
    parts = []
    for given, source in zip(columns, sources, strict=True):
        column = _as_numbers(given, source)
        if source.levels:
            codes = _codes(column, source)[:, None]
            parts.append(np.where(codes < 0, np.nan, codes == np.arange(1, len(source.levels))))
        else:
            column.check_as_feature(~column.missing)
            parts.append(np.where(column.missing, np.nan, column.numbers)[:, None])
    X = np.hstack(parts)
    # A text column of one level has no indicator to hold its NaN, and needs no value.
    X[np.isnan(X).any(axis=1)] = np.nan
    return X


def _as_numbers(column: Column, source: Source) -> Column:
    """A few new cells may not show their unit or decimal mark, so the fit's are used."""
    cells = column.cells
    if not pa.types.is_string(cells.type):
        return replace(column, name=source.name)
    words = pa.array([] if source.levels else list(MISSING_NUMBER), cells.type)
    missing = column.missing | numerals.mask(pc.is_in(pc.utf8_lower(cells), words))
    bare = pc.if_else(pa.array(missing), pa.scalar(None, cells.type), cells)
    if source.unit:
        bare = pc.coalesce(units.stripped(bare, units.spellings_of(source.unit, bare)), bare)
    marks = column.marks if len(column.marks) == 1 else source.marks or column.marks
    numbers, ambiguous = numerals.parse(bare, set(marks))
    return Column(
        source.name, cells, column.rows, Kind.NUMBER, missing, numbers, ambiguous, source.unit
    )


def _codes(column: Column, source: Source) -> Array:
    """Each cell's place among the fit's levels, or -1 if it is missing."""
    cells = pc.dictionary_encode(column.cells.cast(pa.string()))
    indices, keys = np.asarray(cells.indices), [folded(level) for level in source.levels]
    exact = {level: place for place, level in enumerate(source.levels)}
    places = []
    for row in np.unique(indices, return_index=True)[1].tolist():
        cell, number = str(cells[row].as_py()), column.numbers[row]
        if cell in exact and np.isnan(number):
            places.append(exact[cell])
        elif number in source.level_numbers and not column.ambiguous[row]:
            places.append(source.level_numbers.index(number))
        elif keys.count(folded(cell)) == 1:
            places.append(keys.index(folded(cell)))
        elif column.missing[row]:
            places.append(-1)
        else:
            where = {"column": source.name, "row": int(column.rows[row])}
            raise InputError("unseen_level", value=cell, levels=listed(source.levels), **where)
    return np.asarray(np.take(places, indices), float)

"""A Python caller's data frames and text, as columns under the same rules as a file's."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from lrviz.data.tables.column import MISSING, Column, Kind, of_numbers, of_text, unique_names
from lrviz.errors import InputError

EMPTY = frozenset({""})


def columns(data: Any, *, plain: bool) -> list[Column]:
    """Rows count from 0, as in Python.

    No word stands for a missing value in `plain` data, or among declared categories.
    """
    frame = pd.DataFrame(data)
    unnamed = isinstance(frame.columns, pd.RangeIndex)
    names = unique_names(f"x{j + 1}" if unnamed else str(n) for j, n in enumerate(frame.columns))
    markers = EMPTY if plain else MISSING
    return [_column(name, frame.iloc[:, j], markers) for j, name in enumerate(names)]


def _column(name: str, series: "pd.Series[Any]", markers: frozenset[str]) -> Column:
    rows = np.arange(len(series))
    if series.dtype == object:
        series = series.infer_objects()
    if series.dtype.kind in "biuf":
        return of_numbers(name, series.to_numpy(float, na_value=np.nan), rows)
    held = pd.api.types.infer_dtype(series)
    if held == "boolean":
        return of_numbers(name, series.fillna(np.nan).to_numpy(np.float64), rows)
    if held == "complex" or (
        held.startswith("mixed") and series.map(pd.api.types.is_list_like).any()
    ):
        raise InputError("not_values", column=name)
    text = pa.table({name: series.astype("string")}).column(0).combine_chunks()
    cells = pc.utf8_trim_whitespace(text.cast(pa.string()).fill_null(""))
    if held == "categorical":
        # The order of unordered categories is often an accident of how they were read.
        ranks = np.asarray(series.cat.codes, np.intp) if series.cat.ordered else None
        return replace(of_text(name, cells, rows, set(), EMPTY), kind=Kind.TEXT, ranks=ranks)
    column = of_text(name, cells, rows, set(), markers)
    return replace(column, kind=Kind.DATE) if series.dtype.kind in "mM" else column

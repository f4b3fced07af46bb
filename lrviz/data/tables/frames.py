"""A Python caller's data frames and text, as columns under the same rules as a file's."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from lrviz.data.dataset import Source, are_unnamed, column_indices
from lrviz.data.tables.column import MISSING, Column, Kind, of_numbers, of_text, unique_names
from lrviz.errors import InputError

EMPTY = frozenset({""})


def columns(data: Any, *, plain: bool) -> list[Column]:
    """Rows count from 0, as in Python.

    No word stands for a missing value in `plain` data, or among declared categories.
    """
    frame = pd.DataFrame(data)
    markers = EMPTY if plain else MISSING
    return [_column(name, frame.iloc[:, j], markers) for j, name in enumerate(_names(frame))]


def matched(data: Any, sources: Sequence[Source]) -> Any:
    """The fit's columns of a frame or series, by name. Where either has no names, all of them."""
    is_row = data.ndim == 1 and len(sources) > 1
    frame = pd.DataFrame([data]).infer_objects() if is_row else pd.DataFrame(data)
    names = _names(frame)
    has_all = {source.name for source in sources} <= set(names)
    if isinstance(frame.columns, pd.RangeIndex) or (are_unnamed(sources) and not has_all):
        return frame
    return frame.iloc[:, column_indices(sources, names)]


def _names(frame: pd.DataFrame) -> list[str]:
    unnamed = isinstance(frame.columns, pd.RangeIndex)
    return unique_names(f"x{j + 1}" if unnamed else str(n) for j, n in enumerate(frame.columns))


def _column(name: str, series: pd.Series[Any], markers: frozenset[str]) -> Column:
    rows = np.arange(len(series))
    if series.dtype == object:
        series = series.infer_objects()
    if series.dtype.kind in "biuf":
        return of_numbers(name, series.to_numpy(float, na_value=np.nan), rows)
    inferred_type = pd.api.types.infer_dtype(series)
    if inferred_type == "boolean":
        return of_numbers(name, series.fillna(np.nan).to_numpy(np.float64), rows)
    if inferred_type == "complex" or (
        inferred_type.startswith("mixed") and series.map(pd.api.types.is_list_like).any()
    ):
        raise InputError("not_values", column=name)
    text = pa.table({name: series.astype("string")}).column(0).combine_chunks()
    cells = pc.utf8_trim_whitespace(text.cast(pa.string()).fill_null(""))
    if inferred_type == "categorical":
        # The order of unordered categories is often an accident of how they were read.
        ranks = np.asarray(series.cat.codes, np.intp) if series.cat.ordered else None
        return replace(of_text(name, cells, rows, set(), EMPTY), kind=Kind.TEXT, ranks=ranks)
    column = of_text(name, cells, rows, set(), markers)
    return replace(column, kind=Kind.DATE) if series.dtype.kind in "mM" else column

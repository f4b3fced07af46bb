"""Feature columns -> the numbers of X."""

from collections.abc import Callable, Sequence

import numpy as np

from lrviz.core import Array, Mask
from lrviz.data.dataset import ReferenceLevel, Source
from lrviz.data.tables.column import Column, Kind
from lrviz.errors import InputError


def complete_rows(features: Sequence[Column], picked: Mask) -> Mask:
    """The picked rows that have a value for every feature."""
    if not features:
        raise InputError("no_features")
    used = picked.copy()
    for column in features:
        column.check_as_feature(picked)
        used &= ~column.missing
    if not used.any():
        emptiest = max(features, key=lambda column: column.missing.sum())
        raise InputError("no_complete_rows", column=emptiest.name)
    return used


def source(column: Column, used: Mask) -> Source:
    """How `encode` reads this column."""
    if column.kind is not Kind.TEXT:
        return Source(column.name, unit=column.unit, marks=column.marks)
    codes, first = np.unique(column.codes[used], return_index=True)
    numbers = np.where(column.ambiguous, np.nan, column.numbers)[used][first].tolist()
    levels = tuple(column.labels[code] for code in codes)
    known = tuple(None if np.isnan(number) else number for number in numbers)
    return Source(column.name, levels, known, column.unit, column.marks)


def encode(
    features: Sequence[Column],
    used: Mask,
    max_columns: int,
    admit: Callable[[int], None] = lambda width: None,
) -> tuple[Array, tuple[str, ...], tuple[ReferenceLevel, ...]]:
    """X, its column names, and the first level of each text column, which has no indicator."""
    levels = {c: np.unique(c.codes[used])[1:] for c in features if c.kind is Kind.TEXT}
    width = len(features) - len(levels) + sum(map(len, levels.values()))
    if width > max_columns:
        widest = max(features, key=lambda column: len(levels.get(column, ())))
        if len(levels.get(widest, ())) < 2:
            raise InputError("many_features", count=width, limit=max_columns)
        values = {"column": widest.name, "levels": len(levels[widest]) + 1}
        raise InputError("many_levels", count=width, limit=max_columns, **values)
    if width == 0:
        raise InputError("one_level", column=features[0].name)
    admit(width)
    X, names = np.empty((int(used.sum()), width), order="F"), list[str]()
    references = []
    for column in features:
        if column in levels:
            codes = column.codes[used]
            indicators = slice(len(names), len(names) + len(levels[column]))
            references.append(
                ReferenceLevel(f"{column.name}={column.labels[codes.min()]}", indicators)
            )
            for level in levels[column]:
                X[:, len(names)] = codes == level
                names.append(f"{column.name}={column.labels[level]}")
        else:
            X[:, len(names)] = column.numbers[used]
            names.append(column.name)
    return X, tuple(names), tuple(references)

"""Checks what a caller passes to the public functions, and turns it into arrays."""

import warnings
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from numbers import Real
from os import PathLike
from typing import Any, TypeGuard, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lrviz.content import language
from lrviz.core import Array, Integers, Mask
from lrviz.data.dataset import (
    Choices,
    Dataset,
    ReferenceLevel,
    Source,
    default_positive,
    folded,
    label_of,
    whole_counts,
)
from lrviz.engine.training import MAX_WEIGHT
from lrviz.errors import InputError


def numbers(name: str, values: ArrayLike) -> Array:
    try:
        array = np.asarray(values)
        if array.dtype.kind == "c":
            raise InputError("not_numbers", name=name)
        array = array.astype(float, copy=False)
    except TypeError, ValueError, OverflowError:
        raise InputError("not_numbers", name=name) from None
    # The limit keeps every score finite. NaN fails the comparison too.
    if array.size and not -MAX_WEIGHT <= array.min() <= array.max() <= MAX_WEIGHT:
        where = tuple(np.argwhere(~(np.abs(np.atleast_1d(array)) <= MAX_WEIGHT))[0].tolist())
        value = str(np.atleast_1d(array)[where])
        raise InputError("not_finite", name=name, index=str(list(where)), value=value)
    return array


def dataset(
    X: ArrayLike,
    t: ArrayLike,
    positive: object = None,
    counts: ArrayLike | None = None,
    *,
    both_needed: bool = True,
) -> Dataset:
    """Every column of X as features, and any two labels as 0 and 1. A flat X is one feature.

    `positive` is set against all other labels, and each row is repeated as `counts` says. Unless
    both classes are needed, t may also be all 0 or all 1.
    """
    points, labels = _array("X", X), _array("t", t)
    if points.ndim not in (1, 2) or points.size == 0:
        raise InputError("x_shape", shape=str(points.shape))
    rows = len(points)
    if labels.shape not in ((rows,), (rows, 1)):
        raise InputError("t_shape", rows=rows, shape=str(labels.shape))
    repeats = None if counts is None else _repeats(counts, rows)
    _check_indexes(X=X, t=t, counts=counts)

    classes, codes, ordered = _classes(labels)
    used = codes >= 0
    if not used.all() and not (_is_pandas(X) or _is_pandas(t)):
        raise InputError("missing_value", name="t", index=f"[{used.argmin()}]")
    if not classes:
        raise InputError("empty_column", column="t")
    if len(classes) > 2 and positive is None:
        raise InputError("pick_positive", count=len(classes), some=", ".join(classes[:5]))
    counted = rows
    if repeats is not None:
        used, counted = used & (repeats > 0), int(np.count_nonzero(repeats))
        if not used.any():
            raise InputError("no_cases")
    features, names, references, sources, used = _features(points, used)
    if len(features) < rows:
        codes, labels = codes[used], np.asarray(labels)[used]
    if skipped := counted - len(features):
        warnings.warn(language("en")("error.rows_skipped", count=skipped, rows=rows), stacklevel=3)

    if len(classes) == 1 and not both_needed and classes[0] in ("0", "1"):
        classes, codes = ("0", "1"), codes + int(classes[0])
    if len(classes) == 1 and (both_needed or positive is None):
        raise InputError("one_class", label=classes[0])
    if positive is not None:
        code = _class_index(classes, positive)
    else:
        code = 1 if ordered else default_positive(classes)
    is_positive = codes == code
    target = str(getattr(t, "name", None) or "t")
    if both_needed and (is_positive.all() or not is_positive.any()):
        key = "one_class_left" if repeats is None else "one_class_counted"
        raise InputError(key, column=target, label=classes[codes[0]])

    # Predictions use the labels as the caller gave them, and not their text.
    given = np.asarray(labels)
    positive_label = given.item(int(is_positive.argmax())) if is_positive.any() else 1
    if len(classes) == 2:
        negative, negative_label = classes[1 - code], given.item(int(is_positive.argmin()))
    else:
        negative, negative_label = None, f"not {classes[code]}"
    if repeats is not None:
        features, is_positive = (np.repeat(a, repeats[used], 0) for a in (features, is_positive))
    choices = Choices(target, tuple(source.name for source in sources), classes[code], negative)
    return Dataset(
        features,
        is_positive.astype(float),
        names,
        choices,
        rows_skipped=skipped,
        positive=positive_label,
        negative=negative_label,
        reference_levels=references,
        sources=sources,
    )


def new_rows(X: ArrayLike, sources: Sequence[Source]) -> Array:
    """Rows to predict, encoded as the fit's were. A frame's row with a missing value is all NaN.

    A flat X is one row, unless the fit has just one column.
    """
    points, from_pandas = _array("X", X), _is_pandas(X)
    shape = points.shape
    if from_pandas:
        from lrviz.data.tables.frames import matched

        points = matched(points, sources)
    elif points.ndim < 2:
        points = points.reshape((-1, 1) if len(sources) == 1 else (1, -1))
    if points.ndim != 2 or points.shape[1] != len(sources):
        names = ", ".join(source.name for source in sources)
        raise InputError("new_shape", count=len(sources), columns=names, shape=str(shape))
    if not from_pandas and points.dtype.kind != "O":
        points = _numeric_features(points)
        if not any(source.levels for source in sources):
            return np.asarray(points)

    from lrviz.data.tables import frames
    from lrviz.data.tables.new_rows import encode

    columns = frames.columns(points, plain=not from_pandas)
    if not from_pandas:
        _check_complete(columns, 2)
    return encode(columns, sources)


def _numeric_features(X: NDArray[Any]) -> Array:
    if X.dtype.kind in "mM":  # dates and durations, which NumPy would silently turn into numbers
        raise InputError("not_numbers", name="X")
    return numbers("X", X)


def _check_complete(columns: Sequence[Any], dimensions: int) -> None:
    for j, column in enumerate(columns):
        if column.missing.any():
            index = [int(column.missing.argmax()), j][:dimensions]
            raise InputError("missing_value", name="X", index=str(index))


def warn_of_ones(data: Dataset) -> None:
    """Other libraries want the bias's column in X. Here it would share the bias's weight."""
    for j in np.flatnonzero(data.X[0] == 1):
        if (data.X[:, j] == 1).all():
            warnings.warn(language("en")("error.ones_column", column=data.names[j]), stacklevel=3)
            return


def _is_pandas(values: object) -> bool:
    return hasattr(values, "iloc")


def _check_indexes(**given: Any) -> None:
    """Rows are matched by position, which is a mistake once one series has been reordered."""
    indexes = {name: values.index for name, values in given.items() if _is_pandas(values)}
    for first, second in pairwise(indexes):
        if not indexes[first].equals(indexes[second]):
            raise InputError("other_index", first=first, second=second)


def _repeats(counts: ArrayLike, rows: int) -> Integers:
    array = numbers("counts", _array("counts", counts))
    if array.shape not in ((rows,), (rows, 1)):
        raise InputError("counts_shape", rows=rows, shape=str(array.shape))
    return whole_counts("counts", array.ravel(), np.arange(rows))


def _class_index(classes: tuple[str, ...], label: object) -> int:
    """Find a label by its exact spelling, or else in any case, or else as a number."""
    spellings, keys = [folded(str(label))], [folded(known) for known in classes]
    if str(label) in classes:
        return classes.index(str(label))
    with suppress(TypeError, ValueError, OverflowError):
        spellings.append(label_of(cast(float, label)))
    for spelling in spellings:
        if keys.count(spelling) == 1:
            return keys.index(spelling)
    raise InputError("unknown_positive", label=str(label), some=", ".join(classes[:10]))


def _array(name: str, values: Any) -> Any:
    """An array, unless it is from pandas. Beside text, numbers and NaN stay as they are."""
    if _is_pandas(values):
        return values
    if hasattr(values, "categories"):  # a bare Categorical, whose order an array would lose
        import pandas as pd

        return pd.Series(values)
    if hasattr(values, "toarray"):
        raise InputError("given_sparse", name=name)
    if isinstance(values, Mapping):
        raise InputError("given_dict", name=name)
    if isinstance(values, str | PathLike):
        raise InputError("given_path", name=name, value=str(values))
    if np.ma.is_masked(values):
        return np.where(values.mask, np.array(None), values.data)
    try:
        array = np.asarray(values)
    except TypeError, ValueError:
        raise InputError("uneven_rows") from None
    if array.dtype.kind == "S":
        return np.char.decode(array, "utf-8", "replace").astype(object)
    return np.asarray(values, object) if array.dtype.kind in "UT" else array


def _classes(t: Any) -> tuple[tuple[str, ...], NDArray[np.signedinteger[Any]], bool]:
    """The labels in order, each row's index among them or -1, and whether t declared the order."""
    array = np.asarray(t).ravel()
    dtype = t.dtypes.iloc[0] if _is_pandas(t) and t.ndim == 2 else t.dtype
    ordered = bool(getattr(dtype, "ordered", False))
    if ordered or array.dtype.kind not in "biuf":
        from lrviz.data.tables import frames

        [column] = frames.columns(t if _is_pandas(t) else array, plain=not _is_pandas(t))
        return column.labels, column.codes, ordered
    # The usual case of one or two numbers needs no sorting.
    low, high = array.min(), array.max()
    is_high = array == high
    if np.isfinite([low, high]).all() and (is_high | (array == low)).all():
        found, codes = ([low, high], is_high) if low < high else ([low], ~is_high)
        return tuple(map(label_of, found)), codes.view(np.int8), False
    known = np.isfinite(array)
    values = np.unique(array[known])
    places = np.where(known, np.searchsorted(values, array), -1)
    return tuple(map(label_of, values)), places, False


def _features(
    X: Any, used: Mask
) -> tuple[Array, tuple[str, ...], tuple[ReferenceLevel, ...], tuple[Source, ...], Mask]:
    """The complete rows, the features' names and sources, and which rows those are."""
    if not _is_pandas(X) and X.dtype.kind != "O":
        array = _numeric_features(X).reshape(len(X), -1)
        names = tuple(f"x{j + 1}" for j in range(array.shape[1]))
        return array if used.all() else array[used], names, (), tuple(map(Source, names)), used

    from lrviz.data.tables import encoding, frames, limits

    columns = frames.columns(X, plain=not _is_pandas(X))
    if not _is_pandas(X):
        _check_complete(columns, X.ndim)
    used = encoding.complete_rows(columns, used)
    # A caller's own columns are not limited, only the indicators that text adds to them.
    array, names, references = encoding.encode(columns, used, len(columns) + limits.MAX_COLUMNS)
    return array, names, references, tuple(encoding.source(c, used) for c in columns), used


def weights(name: str, w: ArrayLike, size: int) -> Array:
    array = numbers(name, w)
    if array.shape != (size,):
        raise InputError("w_shape", name=name, size=size, shape=str(array.shape))
    return array


def path(rows: ArrayLike, size: int) -> Array:
    """A row of weights to each step. Only the first must be finite, since a path may overflow."""
    try:
        array = np.asarray(rows).astype(float, casting="same_kind")
    except TypeError, ValueError, RuntimeError:  # PyTorch raises the last for a tracked tensor
        raise InputError("path_rows") from None
    shape = array.shape
    if array.ndim == 3 and 1 in shape[1:]:  # each w is a column, or a matrix of one row
        array = array.reshape(len(array), shape[1] * shape[2])
    array = np.atleast_2d(array)
    if array.ndim != 2 or array.shape[1] != size or not len(array):
        one_short = array.ndim == 2 and array.shape[1] == size - 1 > 0
        raise InputError("path_bias" if one_short else "path_shape", size=size, shape=str(shape))
    numbers("weights", array[:1])
    return array


def _is_in_range(value: object, high: float) -> TypeGuard[Real]:
    """Whether it is from 0 to `high`. It is not made a float, which a huge integer cannot be."""
    return isinstance(value, Real) and value <= high and not value < 0


def amount(name: str, value: object, *, zero_allowed: bool) -> float:
    if _is_in_range(value, MAX_WEIGHT) and (value != 0 or zero_allowed):
        return float(value)
    raise InputError("negative" if zero_allowed else "not_positive", name=name, value=repr(value))


def count(name: str, value: object, high: int, low: int = 0) -> int:
    if _is_in_range(value, high) and value % 1 == 0 and not value < low:
        return int(float(value))
    raise InputError("whole_range", name=name, value=repr(value), low=low, high=high)

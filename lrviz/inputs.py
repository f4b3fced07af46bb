"""Checks what a caller passes to the public functions, and turns it into arrays."""

import warnings
from numbers import Real
from typing import Any, TypeGuard

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lrviz.content import language
from lrviz.core import Array
from lrviz.core.training import LARGEST_WEIGHT
from lrviz.dataset import Choices, Dataset, ReferenceLevel, default_positive, label_of
from lrviz.errors import InputError


def numbers(name: str, values: ArrayLike) -> Array:
    try:
        array = np.asarray(values)
        if array.dtype.kind == "c":
            raise InputError("not_numbers", name=name)
        array = array.astype(float, copy=False)
    except (TypeError, ValueError, OverflowError):
        raise InputError("not_numbers", name=name) from None
    # The limit keeps every score finite. NaN fails the comparison too.
    if array.size and not -LARGEST_WEIGHT <= array.min() <= array.max() <= LARGEST_WEIGHT:
        where = tuple(np.argwhere(~(np.abs(np.atleast_1d(array)) <= LARGEST_WEIGHT))[0].tolist())
        value = str(np.atleast_1d(array)[where])
        raise InputError("not_finite", name=name, index=str(list(where)), value=value)
    return array


def dataset(X: ArrayLike, t: ArrayLike, *, both_needed: bool = True) -> Dataset:
    """Every column of X as features, and any two labels as 0 and 1. A flat X is one feature.

    Unless both classes are needed, t may also be all 0 or all 1.
    """
    points, labels = _array(X), _array(t)
    if points.ndim not in (1, 2) or points.size == 0:
        raise InputError("x_shape", shape=str(points.shape))
    rows = len(points)
    if labels.shape not in ((rows,), (rows, 1)):
        raise InputError("t_shape", rows=rows, shape=str(labels.shape))

    classes, codes = _classes(labels)
    used = codes >= 0
    if not used.all() and not (_is_pandas(X) or _is_pandas(t)):
        raise InputError("missing_value", name="t", index=f"[{used.argmin()}]")
    if not classes:
        raise InputError("empty_column", column="t")
    if len(classes) > 2:
        raise InputError("many_labels", count=len(classes), some=", ".join(classes[:5]))
    features, names, references, sources, used = _features(points, used)
    if skipped := rows - len(features):
        codes, labels = codes[used], np.asarray(labels)[used]
        warnings.warn(language("en")("error.rows_skipped", count=skipped, rows=rows), stacklevel=3)

    target = str(getattr(t, "name", None) or "t")
    if codes.min() == codes.max() and (both_needed or len(classes) == 1):
        label = classes[codes[0]]
        if len(classes) == 2:
            raise InputError("one_class_left", column=target, label=label)
        if both_needed or label not in ("0", "1"):
            raise InputError("one_class", label=label)
        classes, codes = ("0", "1"), codes + int(label)
    place = default_positive(classes)
    positive = codes == place
    given = np.asarray(labels).item(int(positive.argmax())) if positive.any() else 1
    choices = Choices(target, sources, classes[place], classes[1 - place])
    return Dataset(features, positive.astype(float), names, choices, skipped, (), given, references)


def _is_pandas(values: object) -> bool:
    return hasattr(values, "iloc")


def _array(values: Any) -> Any:
    """An array, unless it is a frame or series. Beside text, numbers and NaN stay as they are."""
    if _is_pandas(values):
        return values
    if np.ma.is_masked(values):
        return np.where(values.mask, np.array(None), values.data)
    try:
        array = np.asarray(values)
    except (TypeError, ValueError):
        raise InputError("uneven_rows") from None
    if array.dtype.kind == "S":
        return np.char.decode(array, "utf-8", "replace").astype(object)
    return np.asarray(values, object) if array.dtype.kind in "UT" else array


def _classes(t: Any) -> tuple[tuple[str, ...], NDArray[np.signedinteger[Any]]]:
    """The labels in sorted order, and each row's place among them, or -1 if it is missing."""
    array = np.asarray(t).ravel()
    if array.dtype.kind not in "biuf":
        from lrviz.tables import frames

        [column] = frames.columns(t if _is_pandas(t) else array, plain=not _is_pandas(t))
        return column.labels, column.codes
    low, high = array.min(), array.max()
    is_high = array == high
    if np.isfinite([low, high]).all() and (is_high | (array == low)).all():
        found, codes = ([low, high], is_high) if low < high else ([low], ~is_high)
        return tuple(map(label_of, found)), codes.view(np.int8)
    known = np.isfinite(array)
    values = np.unique(array[known])
    return tuple(map(label_of, values)), np.where(known, np.searchsorted(values, array), -1)


def _features(
    X: Any, used: NDArray[np.bool_]
) -> tuple[Array, tuple[str, ...], tuple[ReferenceLevel, ...], tuple[str, ...], NDArray[np.bool_]]:
    """The complete rows, the names after and before encoding, and which rows those are."""
    if not _is_pandas(X) and X.dtype.kind != "O":
        if X.dtype.kind in "mM":
            raise InputError("not_numbers", name="X")
        array = numbers("X", X).reshape(len(X), -1)
        names = tuple(f"x{j + 1}" for j in range(array.shape[1]))
        return array if used.all() else array[used], names, (), names, used

    from lrviz.tables import encoding, frames, limits

    columns = frames.columns(X, plain=not _is_pandas(X))
    for j, column in enumerate(columns):
        if column.missing.any() and not _is_pandas(X):
            index = [int(column.missing.argmax()), j][: X.ndim]
            raise InputError("missing_value", name="X", index=str(index))
    used = encoding.complete_rows(columns, used)
    # A caller's own columns are not limited, only the indicators that text adds to them.
    array, names, references = encoding.encode(columns, used, len(columns) + limits.MOST_COLUMNS)
    return array, names, references, tuple(column.name for column in columns), used


def weights(name: str, w: ArrayLike, size: int) -> Array:
    array = numbers(name, w)
    if array.shape != (size,):
        raise InputError("w_shape", name=name, size=size, shape=str(array.shape))
    return array


def _within(value: object, most: float) -> TypeGuard[Real]:
    """Compared as it is, since a huge integer cannot become a float. NaN fails too."""
    return isinstance(value, Real) and value <= most and not value < 0


def amount(name: str, value: object, *, zero_allowed: bool) -> float:
    if _within(value, LARGEST_WEIGHT) and (value != 0 or zero_allowed):
        return float(value)
    raise InputError("negative" if zero_allowed else "not_positive", name=name, value=repr(value))


def count(name: str, value: object, most: int) -> int:
    if _within(value, most) and value % 1 == 0:
        return int(float(value))
    raise InputError("whole_range", name=name, value=repr(value), low=0, high=most)

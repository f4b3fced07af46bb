"""Checks what a caller passes to the public functions, and turns it into arrays."""

import math
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from lrviz.core import Array
from lrviz.core.model import with_ones
from lrviz.core.training import LARGEST_WEIGHT
from lrviz.errors import InputError

POSITIVE_WORDS = {"1", "yes", "true", "да"}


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


def features(X: ArrayLike) -> Array:
    """X with its column of ones. A flat list is one feature."""
    array = numbers("X", X)
    if array.ndim not in (1, 2) or array.size == 0:
        raise InputError("x_shape", shape=str(array.shape))
    return with_ones(array.reshape(len(array), -1))


def labels(t: ArrayLike, rows: int, *, both_needed: bool = True) -> tuple[Array, object]:
    """Any two labels as 0 and 1, and the label that became 1."""
    try:
        array = np.asarray(t)
        found = np.unique(array).tolist()
    except (TypeError, ValueError):
        raise InputError("mixed_labels") from None
    if array.shape not in ((rows,), (rows, 1)):
        raise InputError("t_shape", rows=rows, shape=str(array.shape))
    if any(x is None or (isinstance(x, float) and not math.isfinite(x)) for x in found):
        raise InputError("missing_label")
    if len(found) > 2:
        raise InputError("many_labels", count=len(found), some=", ".join(map(repr, found[:5])))
    if len(found) == 1 and (both_needed or found[0] not in (0, 1)):
        raise InputError("one_class", label=repr(found[0]))
    words = [x for x in found if isinstance(x, str) and x.strip().lower() in POSITIVE_WORDS]
    positive = (words or found)[-1] if len(found) == 2 else 1
    return (array.ravel() == positive).astype(float), positive


def weights(name: str, w: ArrayLike, size: int) -> Array:
    array = numbers(name, w)
    if array.shape != (size,):
        raise InputError("w_shape", name=name, size=size, shape=str(array.shape))
    return array


def amount(name: str, value: object, *, zero_allowed: bool) -> float:
    if isinstance(value, Real):
        number = float(value)
        if 0 < number <= LARGEST_WEIGHT or (zero_allowed and number == 0):
            return number
    raise InputError("negative" if zero_allowed else "not_positive", name=name, value=repr(value))


def count(name: str, value: object, most: int) -> int:
    if isinstance(value, Real) and 0 <= float(value) <= most and float(value).is_integer():
        return int(float(value))
    raise InputError("whole_range", name=name, value=repr(value), low=0, high=most)

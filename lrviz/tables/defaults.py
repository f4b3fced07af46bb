"""Which column is the target and which are features, when the user has not said."""

import re
from collections.abc import Sequence

import numpy as np

from lrviz.core import Integers
from lrviz.dataset import folded
from lrviz.errors import InputError
from lrviz.tables.column import Column, Kind
from lrviz.tables.numerals import Mask

TARGET_NAME = re.compile(
    r"y|t|target|label|class|outcome|result|response|species|класс|метка|цель|исход|результат|вид"
)
IDENTIFIER_NAME = re.compile(
    r"(?i:(.*[\W_])?(id|uuid)|id[\W_].*|row[\W_]?names?|unnamed: 0|[#№]|№ ?п/?п)|.*[a-z]I[dD]"
)
# These also name real features, so the values must agree.
COUNTER_NAME = re.compile(
    r"(?i:column 1|index|idx|n|no\.?|nr\.?|num|number|row|obs|case|student|patient|subject|номер)"
)
SHORTEST_COUNT = 20  # in fewer rows, 1, 2, 3… is as likely a feature typed by hand


def targets(columns: Sequence[Column]) -> list[Column]:
    """The last two-valued column comes first, unless a later one is plainly meant."""
    ranked = sorted((c for c in reversed(columns) if c.classes >= 2), key=_rank)
    last = columns[-1]
    if last in ranked and _rank(last) < 3 and _is_named(last) and not _is_named(ranked[0]):
        ranked.sort(key=lambda column: column is not last)
    return ranked


def target(columns: Sequence[Column]) -> Column:
    best = next(iter(targets(columns)), None)
    rank = 3 if best is None else _rank(best)
    for column in reversed(columns):
        meant = _is_named(column) and not (best and _is_named(best))
        if column.classes == 1 and (meant or rank > 2 or (rank > 1 and column is columns[-1])):
            raise InputError("one_class_column", column=column.name, label=column.labels[0])
    if best is None or rank > 2:
        raise InputError("no_target")
    return best


def by_frequency(column: Column) -> Integers:
    """The codes of a column's classes, the commonest first."""
    return np.argsort(-np.bincount(column.codes[~column.missing]))


def odd_label(column: Column) -> int | None:
    """The first cell that keeps a column from having two classes, if such cells are rare."""
    if not 2 < column.classes <= 5:
        return None
    counts, order = np.bincount(column.codes[~column.missing]), by_frequency(column)
    odd = counts[order[2:]].sum()
    if odd > max(1, counts.sum() / 100) or counts[order[1]] < 2 * odd:
        return None
    return int(np.isin(column.codes, order[2:]).argmax())


def _is_named(column: Column) -> bool:
    return bool(TARGET_NAME.fullmatch(folded(column.name)))


def _rank(column: Column) -> int:
    """0 for two classes, 1 for several words, 2 for several whole numbers, 3 for the unlikely."""
    if column.kind is Kind.DATE:
        return 3
    # A mistyped label must be pointed out, and not hand the role to another column.
    if column.classes == 2 or odd_label(column) is not None:
        return 0
    if column.classes == len(column.rows) or IDENTIFIER_NAME.fullmatch(column.name):
        return 3
    if column.kind is Kind.TEXT:
        return 1
    return 3 if column.classes > 10 or (column.numbers % 1 > 0).any() else 2


def features(others: Sequence[Column], used: Mask) -> list[Column]:
    """All that can tell the used rows apart, except those that merely name or count them."""
    useful = [column for column in others if _is_useful(column, used)]
    return [column for column in useful if not _counts_rows(column)] or useful[-1:]


def _is_useful(column: Column, used: Mask) -> bool:
    present = used & ~column.missing
    if column.kind is Kind.DATE or IDENTIFIER_NAME.fullmatch(column.name):
        return False
    if 2 * present.sum() < used.sum() or not present.any():
        return False
    if column.kind is Kind.NUMBER:
        numbers = column.numbers[present]
        return bool((numbers != numbers[0]).any())
    size = present.sum()
    if len(column.cells.filter(present).unique()) > max(1000, size / 2):
        return False  # too many to owe it to case and spaces, which are slow to compare
    levels = np.count_nonzero(np.bincount(column.codes[present]))
    return bool(1 < levels < size and levels <= max(5, size / 2))


def _counts_rows(column: Column) -> bool:
    numbers = column.numbers
    if column.kind is not Kind.NUMBER or not (np.abs(numbers) < 2**53).all():
        return False
    if COUNTER_NAME.fullmatch(column.name) and not (numbers % 1).any():
        rising = bool((np.diff(numbers) > 0).all())
        # A data frame's unnamed index survives shuffling.
        return len(np.unique(numbers)) == len(numbers) if column.name == "column 1" else rising
    return len(numbers) >= SHORTEST_COUNT and numbers[0] % 1 == 0 and (np.diff(numbers) == 1).all()

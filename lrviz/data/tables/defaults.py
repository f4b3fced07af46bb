"""Which column is the target and which are features, when the user has not said."""

import re
from collections.abc import Sequence

import numpy as np

from lrviz.core import Integers, Mask
from lrviz.data.dataset import folded
from lrviz.data.tables import grouped
from lrviz.data.tables.column import Column, Kind

# The names below are matched against a column's name in lower case and without spaces.
OUTCOME_NAME = re.compile(
    r"y|t|target|label|outcome|response|survived|died|dead|pass(ed)?|admit(ted)?|churn"
    r"|метка|цель|исход|выжил|сдал"
)
# Elsewhere than in the last column, these are as likely to be features.
LAST_OUTCOME_NAME = re.compile(r"class|result|species|класс|результат|вид")
PREDICTOR_NAME = re.compile(
    r"sex|gender|(fe)?male|smok(e|er|es|ing)|treat(ed|ment)?|expos(ed|ure)|group|пол|группа"
)
IDENTIFIER_NAME = re.compile(
    r"(?i:(.*[\W_])?(id|uuid)|id[\W_].*|row[\W_]?names?|unnamed: 0|[#№]|№ ?п/?п)|.*[a-z]I[dD]"
)
# These also name real features, so the values must agree.
COUNTER_NAME = re.compile(
    r"(?i:column 1|index|idx|n|no\.?|nr\.?|num|number|row|obs|case|student|patient|context|номер)"
)
MIN_COUNTER_ROWS = 20  # in fewer rows, 1, 2, 3… is as likely a feature typed by hand
FEW_CLASSES = 10  # more whole numbers than this are a measurement


class Unnamed(Column):
    """A column of a file without a header. Its name is made up, and so is no evidence."""


def target(columns: Sequence[Column]) -> Column | None:
    """The target, if one of three rules makes it evident. Otherwise the user has to be asked."""
    filled = [column for column in columns if _may_be_outcome(column)]
    if not filled:
        return None
    last, binary = filled[-1], [column for column in filled if _is_binary(column)]

    # 1. A name that plainly marks the outcome.
    named = [column for column in columns if _is_named(column, OUTCOME_NAME)]
    named_with_classes = [column for column in named if _has_few_classes(column)]
    if not named_with_classes and _is_named(last, LAST_OUTCOME_NAME) and _has_few_classes(last):
        return last
    if len(named_with_classes) == 1 and (named_with_classes[0] in (last, *binary) or not binary):
        return named_with_classes[0]
    if named_with_classes or any(map(grouped.is_named_as_trials, columns)):
        return None

    # 2. A two-valued last column, with at most one rival.
    rivals = [column for column in binary if not _is_named(column, PREDICTOR_NAME)]
    if last in rivals and len(rivals) <= 2:
        return last

    # 3. The one two-valued column, unless the outcome may well be one that has more values.
    uncertain = named or _has_few_classes(last) or grouped.ends_in_counts(filled)
    return binary[0] if len(binary) == 1 and rivals and not uncertain else None


def targets(columns: Sequence[Column]) -> list[Column]:
    """Every column that has classes. Two-valued ones come first, and then later columns."""
    return sorted((column for column in reversed(columns) if column.classes >= 2), key=_rank)


def candidates(columns: Sequence[Column]) -> list[Column]:
    """The likely targets, to ask about. Those named as outcomes and the last column lead."""
    last = [column for column in columns if _may_be_outcome(column)][-1:]
    likely = [c for c in targets(columns) if _rank(c) < 3 or _is_named(c, OUTCOME_NAME)]
    likely.sort(key=columns.index)  # an outcome that is not last is mostly first
    return sorted(likely, key=lambda c: (not _is_named(c, OUTCOME_NAME), c not in last, _rank(c)))


def by_frequency(column: Column) -> Integers:
    """The codes of a column's classes, the commonest first."""
    return np.argsort(-np.bincount(column.codes[~column.missing]), kind="stable")


def odd_cells(column: Column) -> list[int]:
    """The cells that keep a column from having two classes, if they are rare enough to be slips."""
    if not 2 < column.classes <= 6:
        return []
    counts, order = np.bincount(column.codes[~column.missing]), by_frequency(column)
    odd = counts[order[2:]].sum()
    if odd > max(1, counts.sum() / 10):
        return []
    if counts[order[2]] > max(1, counts.sum() / 100) or counts[order[1]] < 2 * odd:
        return []
    return np.flatnonzero(np.isin(column.codes, order[2:])).tolist()


def _is_named(column: Column, pattern: re.Pattern[str]) -> bool:
    return not isinstance(column, Unnamed) and bool(pattern.fullmatch(folded(column.name)))


def _may_be_outcome(column: Column) -> bool:
    well_filled = 2 * column.missing.sum() <= len(column.rows)
    return bool(well_filled) and not (_is_identifier(column) or grouped.is_named_as_counts(column))


def _is_identifier(column: Column) -> bool:
    return column.kind is Kind.DATE or bool(IDENTIFIER_NAME.fullmatch(column.name))


def _is_binary(column: Column) -> bool:
    """A mistyped label must be pointed out, and not hand the target's role to another column."""
    return column.classes == 2 or bool(odd_cells(column))


def _has_few_classes(column: Column) -> bool:
    if column.kind is not Kind.NUMBER or column.classes <= 2:
        return column.classes > 0
    return column.classes <= FEW_CLASSES and not (column.numbers % 1 > 0).any()


def _rank(column: Column) -> int:
    """0 for two classes, 1 for several words, 2 for several whole numbers, 3 for the unlikely."""
    if not _may_be_outcome(column):
        return 3
    if _is_binary(column):
        return 0
    if column.classes == len(column.rows) or not _has_few_classes(column):
        return 3
    return 1 if column.kind is Kind.TEXT else 2


def features(others: Sequence[Column], used: Mask) -> list[Column]:
    """The columns that vary among the used rows, except identifiers and row counters."""
    useful = [column for column in others if _is_useful(column, used)]
    return [column for column in useful if not _is_row_counter(column)] or useful[-1:]


def _is_useful(column: Column, used: Mask) -> bool:
    present = used & ~column.missing
    if _is_identifier(column):
        return False
    if 2 * present.sum() < used.sum() or not present.any():
        return False
    if column.kind is Kind.NUMBER:
        numbers = column.numbers[present]
        return bool((numbers != numbers[0]).any())
    size = present.sum()
    if len(column.cells.filter(present).unique()) > max(1000, size / 2):
        return False  # far too many levels; this skips the slow folding of case and spaces
    levels = np.count_nonzero(np.bincount(column.codes[present]))
    return bool(1 < levels < size and levels <= max(5, size / 2))


def _is_row_counter(column: Column) -> bool:
    numbers = column.numbers
    if column.kind is not Kind.NUMBER or not (np.abs(numbers) < 2**53).all():
        return False
    if COUNTER_NAME.fullmatch(column.name) and not (numbers % 1).any():
        rising = bool((np.diff(numbers) > 0).all())
        # A data frame's unnamed index survives shuffling.
        return len(np.unique(numbers)) == len(numbers) if column.name == "column 1" else rising
    return bool(
        len(numbers) >= MIN_COUNTER_ROWS and numbers[0] % 1 == 0 and (np.diff(numbers) == 1).all()
    )

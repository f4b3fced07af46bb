"""Tables in which a row stands for many cases: counts, and successes out of trials.

Nothing here decides that a table is one. A suspicion only leads to a question.
"""

import re
from collections.abc import Sequence

import numpy as np

from lrviz.core import Array, Integers, Mask
from lrviz.data.dataset import folded, label_of, whole_counts
from lrviz.data.tables.column import Column, Kind
from lrviz.data.tables.limits import MAX_BYTES
from lrviz.errors import InputError

COUNTS_NAME = re.compile(r"n|freq(uency)?|counts?|cases|number|частота|количество|кол-во|число")
TRIALS_NAME = re.compile(r"n|(n[._]?)?(trials|total|tested)|всего|испытаний")
MAX_GROUPS = 50
# Counts may stand for as many numbers as the largest file could spell out, with a comma each.
MAX_NUMBERS = MAX_BYTES // 2


def is_whole(column: Column) -> bool:
    """Whether it holds whole numbers, none of them negative."""
    if column.kind is not Kind.NUMBER:
        return False
    numbers = column.numbers[~np.isnan(column.numbers)]
    return bool(len(numbers) and ((numbers >= 0) & (numbers == np.floor(numbers))).all())


def is_named_as_counts(column: Column) -> bool:
    return _is_count_column(column, COUNTS_NAME)


def is_named_as_trials(column: Column) -> bool:
    return _is_count_column(column, TRIALS_NAME)


def _is_count_column(column: Column, name: re.Pattern[str]) -> bool:
    """Whether it has such a name and holds whole numbers that do not merely number the rows."""
    if not name.fullmatch(folded(column.name)) or not is_whole(column):
        return False
    return not (column.numbers[0] <= 1 and (np.diff(column.numbers) == 1).all())


def ends_in_counts(columns: Sequence[Column]) -> bool:
    """Whether it is as short as tables of groups are, and ends in two columns of whole numbers."""
    return (
        len(columns[0].rows) <= MAX_GROUPS and len(columns) > 2 and all(map(is_whole, columns[-2:]))
    )


def could_be_trials(column: Column, successes: Column) -> bool:
    if column is successes or not is_whole(successes) or not is_whole(column):
        return False
    return not (successes.numbers > column.numbers).any()


def likely_trials(successes: Column, columns: Sequence[Column]) -> Column | None:
    if not is_whole(successes) or np.nanmax(successes.numbers) <= 2:  # these are labels
        return None
    named = filter(is_named_as_trials, columns)
    return next((column for column in named if could_be_trials(column, successes)), None)


def likely_counts(
    target: Column, others: Sequence[Column], features: Sequence[Column]
) -> Column | None:
    """A column that is named as counts are, or that fills in a cross-table of all the rest."""
    if named := [column for column in others if is_named_as_counts(column)]:
        return named[-1]
    for column in dict.fromkeys([features[-1], features[0]]):
        rest = [other for other in features if other is not column]
        if rest and is_whole(column) and _is_cross_table(target, rest):
            return column
    return None


def _is_cross_table(target: Column, features: Sequence[Column]) -> bool:
    """Whether no row comes twice, yet most match another in everything but the target."""
    if not all(column.classes for column in features):
        return False
    groups = np.zeros(len(target.rows), np.intp)
    for column in features:
        pairs = groups * (column.classes + 1) + column.codes + 1
        _, groups, sizes = np.unique(pairs, return_inverse=True, return_counts=True)
        if len(sizes) < 2 or (sizes[groups] > 1).mean() < 0.7:
            return False
    return len(np.unique(groups * (len(target.labels) + 1) + target.codes)) == len(groups)


def counts_in(column: Column, used: Mask) -> Integers:
    """The column's counts in the used rows, and 0 in the others."""
    column.check_as_feature(used)
    if (words := used & np.isnan(column.numbers)).any():
        i = int(words.argmax())
        value = str(column.cells[i].as_py())
        raise InputError("bad_count", column=column.name, row=int(column.rows[i]), value=value)
    return whole_counts(column.name, np.where(used, column.numbers, 0), column.rows)


def successes_and_failures(target: Column, trials: Column, used: Mask) -> tuple[Integers, Integers]:
    total, successes = counts_in(trials, used), counts_in(target, used)
    if (above := successes > total).any():
        i = int(above.argmax())
        raise InputError(
            "above_trials",
            row=int(target.rows[i]),
            column=target.name,
            value=label_of(successes[i]),
            trials=trials.name,
            total=label_of(total[i]),
        )
    return successes, total - successes


def expanded(X: Array, positives: Integers, negatives: Integers) -> tuple[Array, Array]:
    """X and t with a row for each case, given how many cases of each class a row of X holds."""
    cases = positives + negatives
    if cases.sum() == len(X):  # every row is one case
        return X, positives.astype(float)
    if cases.sum() * X.shape[1] > MAX_NUMBERS:
        raise InputError("many_cells", rows=int(cases.sum()), width=X.shape[1], limit=MAX_NUMBERS)
    t = np.tile([1.0, 0.0], len(X)).repeat(np.column_stack([positives, negatives]).ravel())
    return X.T.repeat(cases, axis=1).T, t

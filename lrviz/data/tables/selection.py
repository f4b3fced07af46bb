"""Table and Choices -> Dataset: picks the target, the classes, the features and the rows."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import numpy as np

from lrviz.core import Integers, Mask
from lrviz.data.dataset import Choices, Dataset, default_positive, folded, label_of
from lrviz.data.tables import defaults, grouped, questions
from lrviz.data.tables.column import Column, Kind
from lrviz.data.tables.encoding import complete_rows, encode, source
from lrviz.data.tables.limits import MAX_COLUMNS
from lrviz.data.tables.table import Table, listed
from lrviz.errors import Answer, InputError, Question

DEFAULTS = Choices()


def dataset(
    table: Table, choices: Choices = DEFAULTS, admit: Callable[[int, int], None] = lambda *_: None
) -> Dataset:
    """`choices.sheet` has had its effect already, when the table was read.

    `admit` is told the rows and columns of X before X is made, and may refuse them.
    """
    try:
        return _dataset(table, choices, admit)
    except InputError as refusal:
        if choices.sheet is None and len(table.sheets) > 1:
            raise questions.on_sheet(table, refusal) from None
        raise


def _dataset(table: Table, choices: Choices, admit: Callable[[int, int], None]) -> Dataset:
    target = _target(table, choices)
    count_column = _count_column(table, choices, target)
    positive, negative = (None, None) if choices.trials else _classes(table, target, choices)
    picked = ~target.missing
    if positive is not None and negative is not None:
        picked = np.isin(target.codes, (positive, negative))

    features, left_out = _features(table, choices, target, count_column, picked)
    used = complete_rows(
        [*features, count_column] if count_column and features else features, picked
    )
    skipped = int(target.missing.sum() + picked.sum() - used.sum())

    # How many cases of each class each row holds.
    if count_column and choices.trials:
        positives, negatives = grouped.successes_and_failures(target, count_column, used)
    else:
        cases = grouped.counts_in(count_column, used) if count_column else used.astype(np.intp)
        is_positive = target.codes != negative if positive is None else target.codes == positive
        positives, negatives = cases * is_positive, cases * ~is_positive
    _check_both_classes(target, count_column, used, positives, negatives)

    used = positives + negatives > 0
    rows = int((positives + negatives).sum())
    X, names, references = encode(features, used, MAX_COLUMNS, lambda width: admit(rows, width))
    X, t = grouped.expanded(X, positives[used], negatives[used])
    resolved = Choices(
        target.name,
        tuple(column.name for column in features),
        None if positive is None else target.labels[positive],
        None if negative is None else target.labels[negative],
        counts=count_column.name if count_column and choices.counts else choices.counts,
        trials=count_column.name if count_column and choices.trials else None,
        categorical=tuple(table.column(name).name for name in choices.categorical or ()) or None,
        sheet=table.sheet if len(table.sheets) > 1 else None,
    )
    return Dataset(
        X,
        t,
        names,
        resolved,
        rows_skipped=skipped,
        rows_of_other_classes=int((~target.missing & ~picked).sum()),
        left_out=left_out,
        positive=resolved.positive,
        negative=resolved.negative,
        reference_levels=references,
        sources=tuple(source(column, used) for column in features),
    )


def _target(table: Table, choices: Choices) -> Column:
    if choices.target is not None:
        return table.column(choices.target)
    count_columns = [table.column(name) for name in (choices.counts, choices.trials) if name]
    columns = [column for column in table.columns if column not in count_columns]
    found = defaults.target(columns) if count_columns else table.evident_target
    if found is None and (label := choices.positive or choices.negative):
        # A class that only the last column has says which column is meant.
        with_label = [
            c for c in defaults.targets(columns) if folded(label) in map(folded, c.labels)
        ]
        found = columns[-1] if with_label and with_label == columns[-1:] else None
    if found is None:
        raise questions.which_target(table)
    return found


def _count_column(table: Table, choices: Choices, target: Column) -> Column | None:
    """The column of counts or of trials."""
    if choices.counts and choices.trials:
        raise InputError("counts_and_trials")
    if choices.trials and (choices.positive, choices.negative) != (None, None):
        raise InputError("classes_of_trials", column=target.name)
    name = choices.counts or choices.trials
    count_column = table.column(name) if name else None
    if count_column is target:
        raise InputError("target_as_counts", column=target.name)
    return count_column


def _classes(table: Table, target: Column, choices: Choices) -> tuple[int | None, int | None]:
    """The positive and the negative class, as places in the target's labels. None is the rest."""
    labels = target.labels
    if not labels:
        raise InputError("empty_column", column=target.name)
    positive, negative = (
        _class_index(target, choices.positive),
        _class_index(target, choices.negative),
    )
    unchosen = positive is None and negative is None
    if unchosen and not choices.counts and (trials := grouped.likely_trials(target, table.columns)):
        raise questions.whether_trials(target, trials)
    if len(labels) == 1:
        raise InputError("one_class_column", column=target.name, label=labels[0])
    if positive is not None and positive == negative:
        raise InputError("same_class", label=labels[positive])
    if len(labels) == 2:
        if positive is None:
            positive = default_positive(labels) if negative is None else 1 - negative
        return positive, 1 - positive
    if unchosen:
        raise questions.which_classes(table, target)
    return positive, negative


def _features(
    table: Table, choices: Choices, target: Column, count_column: Column | None, picked: Mask
) -> tuple[list[Column], tuple[str, ...]]:
    """The features, and the names of the columns that the defaults left out."""
    others = [column for column in table.columns if column not in (target, count_column)]
    categorical = [table.column(name) for name in choices.categorical or ()]
    usual = defaults.features(others, picked)
    if choices.features is None:
        features = [column for column in others if column in usual or column in categorical]
        left_out = tuple(column.name for column in others if column not in features)
        if left_out and not features:
            values = {"column": target.name, "columns": listed(left_out)}
            raise Question("all_left_out", [Answer({"features": None})], **values)
    else:
        features, left_out = list(dict.fromkeys(map(table.column, choices.features))), ()
        if target in features:
            raise InputError("target_as_feature", column=target.name)
        if count_column and count_column in features:
            raise InputError("counts_as_feature", column=count_column.name)
    if usual and count_column is None and choices.counts is None:
        counts = grouped.likely_counts(target, others, usual)
        # To name a column as a feature is to say that it is one.
        if counts and (choices.features is None or counts not in features):
            raise questions.whether_counts(counts)
    return [replace(c, kind=Kind.TEXT) if c in categorical else c for c in features], left_out


def _check_both_classes(
    target: Column,
    count_column: Column | None,
    used: Mask,
    positives: Integers,
    negatives: Integers,
) -> None:
    if positives.any() and negatives.any():
        return
    if count_column:
        raise InputError("class_without_cases", column=target.name, counts=count_column.name)
    label = target.labels[target.codes[used][0]]
    raise InputError("one_class_left", column=target.name, label=label)


def _class_index(target: Column, label: str | None) -> int | None:
    if label is None:
        return None
    if label in target.labels:  # genotypes differ in case alone
        return target.labels.index(label)
    keys = [folded(known) for known in target.labels]
    key = folded(label)
    if key not in keys:
        with suppress(ValueError):
            key = label_of(float(key.replace(",", ".").replace("−", "-")))
    if key not in keys:
        classes = listed(target.labels)
        raise InputError("unknown_label", column=target.name, label=label, classes=classes)
    return keys.index(key)

"""Table and Choices -> Dataset: picks the target, the classes, the features and the rows."""

from contextlib import suppress

import numpy as np

from lrviz.dataset import Choices, Dataset, default_positive, folded, label_of
from lrviz.errors import InputError
from lrviz.tables import defaults
from lrviz.tables.column import Column
from lrviz.tables.encoding import complete_rows, encode
from lrviz.tables.limits import MOST_COLUMNS
from lrviz.tables.table import Table, listed

DEFAULTS = Choices()


def dataset(table: Table, choices: Choices = DEFAULTS) -> Dataset:
    given = choices.target
    target = defaults.target(table.columns) if given is None else table.column(given)
    positive, negative = _classes(target, choices)
    picked = ~target.missing if negative is None else np.isin(target.codes, (positive, negative))

    others = [column for column in table.columns if column is not target]
    if choices.features is None:
        features = defaults.features(others, picked)
        left_out = tuple(column.name for column in others if column not in features)
        if not features:
            raise InputError("all_left_out", column=target.name, columns=listed(left_out))
    else:
        features, left_out = list(dict.fromkeys(map(table.column, choices.features))), ()
        if target in features:
            raise InputError("target_as_feature", column=target.name)

    used = complete_rows(features, picked)
    t = (target.codes[used] == positive).astype(float)
    if t.min() == t.max():
        label = target.labels[target.codes[used][0]]
        raise InputError("one_class_left", column=target.name, label=label)
    X, names, references = encode(features, used, MOST_COLUMNS)
    in_force = Choices(
        target.name,
        tuple(column.name for column in features),
        target.labels[positive],
        None if negative is None else target.labels[negative],
    )
    skipped = int(target.missing.sum() + picked.sum() - used.sum())
    return Dataset(X, t, names, in_force, skipped, left_out, in_force.positive, references)


def _classes(target: Column, choices: Choices) -> tuple[int, int | None]:
    """Places in the target's labels. No negative class means all the rest."""
    labels = target.labels
    if not labels:
        raise InputError("empty_column", column=target.name)
    if len(labels) == 1:
        raise InputError("one_class_column", column=target.name, label=labels[0])
    positive, negative = _place(target, choices.positive), _place(target, choices.negative)
    if positive is not None and positive == negative:
        raise InputError("same_class", label=labels[positive])
    if len(labels) == 2:
        if positive is None:
            positive = default_positive(labels) if negative is None else 1 - negative
        return positive, 1 - positive
    if positive is None:
        odd: InputError | str = ""
        if (i := defaults.odd_label(target)) is not None:
            odd = InputError("odd_label", row=int(target.rows[i]), label=labels[target.codes[i]])
        values = {"column": target.name, "count": len(labels), "classes": listed(labels)}
        raise InputError("pick_classes", **values, odd=odd)
    return positive, negative


def _place(target: Column, label: str | None) -> int | None:
    if label is None:
        return None
    keys = [folded(known) for known in target.labels]
    key = folded(label)
    if key not in keys:
        with suppress(ValueError):
            key = label_of(float(key.replace(",", ".").replace("−", "-")))
    if key not in keys:
        classes = listed(target.labels)
        raise InputError("unknown_label", column=target.name, label=label, classes=classes)
    return keys.index(key)

"""A user's data, ready to fit, and the choices that made it."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lrviz.core import Array, Integers
from lrviz.engine.training import MAX_WEIGHT
from lrviz.errors import InputError

MAX_ROWS = 200_000  # in a file, and after each row has been repeated by its count
NO_COUNTS = ""  # says that each row is one case, though a column looks like counts
MIN_MAGNITUDE = 1e-300
POSITIVE_WORDS = {"1", "yes", "true", "да", "истина", "+"}
INVISIBLE = re.compile(r"[\s\x00\u200b-\u200f\ufeff]")


@dataclass(frozen=True)
class Choices:
    """Which columns and classes to use. None asks for the default.

    Of three or more classes, `positive` or `negative` alone sets that one against the rest.
    """

    target: str | None = None
    features: tuple[str, ...] | None = None
    positive: str | None = None
    negative: str | None = None
    counts: str | None = None  # the column of how many cases a row stands for, or NO_COUNTS
    trials: str | None = None  # the column of trials, out of which the target counts successes
    categorical: tuple[str, ...] | None = None  # features whose numbers only name levels
    sheet: str | None = None


@dataclass(frozen=True, eq=False)
class ReferenceLevel:
    """The level of a text column that has no indicator. Its rows have 0 in those of the others."""

    name: str  # as `column=level`
    indicators: slice  # the others' columns in X


@dataclass(frozen=True)
class Source:
    """A column that the features came from, with what it takes to read new rows in the same way."""

    name: str
    levels: tuple[str, ...] = ()  # of a text column; each after the first has an indicator
    level_numbers: tuple[float | None, ...] = ()  # for the levels that are numbers
    unit: str = ""
    marks: frozenset[str] = frozenset()  # the decimal marks of its table


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    X: Array  # rows × features, without a column of ones
    t: Array  # 0.0 or 1.0
    names: tuple[str, ...]  # one per column of X; an indicator is `column=level`
    choices: Choices  # those in force; a class that is None is "the rest"
    rows_skipped: int = 0  # for a missing value in a column that is used
    left_out: tuple[str, ...] = ()  # by the defaults: row numbers, identifiers and the like
    positive: object = 1  # the label that became 1, as the caller gave it
    reference_levels: tuple[ReferenceLevel, ...] = ()
    rows_of_other_classes: int = 0  # left out, where two of several classes were chosen
    negative: object = 0  # the label that became 0, as the caller gave it
    sources: tuple[Source, ...] = ()  # none if each feature is a plain column of numbers

    def __post_init__(self) -> None:
        """A feature that is tiny in every row would need a weight too large to compute with."""
        for name, column in zip(self.names, self.X.T, strict=True):
            if abs(column[0]) < MIN_MAGNITUDE and 0 < abs(column).max() < MIN_MAGNITUDE:
                raise InputError("tiny_column", column=name)


def check_degree(X: Array, names: Sequence[str], degree: int, tiny_allowed: bool = False) -> None:
    """Powers must keep to the limits that any feature has, or they would overflow or vanish."""
    if degree == 1:
        return
    limit = MAX_WEIGHT ** (1 / degree)
    for name, size in zip(names, np.nanmax(np.abs(X), axis=0, initial=0), strict=True):
        if size > limit or (0 < size < 1 / limit and not tiny_allowed):
            raise InputError("degree_size", column=name, degree=degree)


def are_unnamed(sources: Sequence[Source]) -> bool:
    """Whether they have only the names that lrviz gives to columns without any."""
    return all(source.name == f"x{j}" for j, source in enumerate(sources, 1))


def column_indices(sources: Sequence[Source], names: Sequence[str]) -> list[int]:
    """Each source's index in `names`. An exact match comes first, then one that is `folded`."""
    keys, indices = [folded(name) for name in names], []
    for source in sources:
        if source.name in names:
            indices.append(names.index(source.name))
        elif keys.count(folded(source.name)) == 1:
            indices.append(keys.index(folded(source.name)))
        else:
            raise InputError("missing_column", column=source.name, columns=", ".join(names[:100]))
    return indices


def whole_counts(column: str, counts: Array, rows: Integers) -> Integers:
    """How many cases each row stands for. `rows` are the numbers by which a message names them."""
    bad = ~((counts >= 0) & (counts == np.floor(counts)))
    if bad.any():
        i = bad.argmax()
        raise InputError("bad_count", column=column, row=int(rows[i]), value=label_of(counts[i]))
    if counts.sum() > MAX_ROWS:
        raise InputError("many_cases", column=column, limit=MAX_ROWS)
    return counts.astype(np.intp)


def folded(text: str) -> str:
    """The text without case or spaces, for comparing labels and names."""
    return INVISIBLE.sub("", unicodedata.normalize("NFKC", text).casefold())


def label_of(number: float) -> str:
    """A number as text, without a trailing ".0". Adding 0.0 turns −0 into 0."""
    return repr(float(number) + 0.0).removesuffix(".0")


def default_positive(labels: Sequence[str]) -> int:
    """Which of two sorted labels is positive: a word such as "yes", or else the later one."""
    first, second = (folded(label) in POSITIVE_WORDS for label in labels)
    # Beside 2, a 1 is merely the first class, as statistics packages take it.
    return 0 if first and not second and not labels[1][:1].isdigit() else 1

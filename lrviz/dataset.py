"""A user's data, ready to fit, and the choices that made it."""

from dataclasses import dataclass

from lrviz.core import Array


@dataclass(frozen=True)
class Choices:
    """Which columns and classes to use. None asks for the default.

    Of three or more classes, `positive` alone sets that one against the rest.
    """

    target: str | None = None
    features: tuple[str, ...] | None = None
    positive: str | None = None
    negative: str | None = None


@dataclass(frozen=True, eq=False)
class Dataset:
    X: Array  # rows × features, without a column of ones
    t: Array  # 0.0 or 1.0
    names: tuple[str, ...]  # one per column of X; an indicator is `column=level`
    choices: Choices  # all filled in, except `negative` for one class against the rest
    rows_skipped: int = 0  # for a missing value in a column that is used
    left_out: tuple[str, ...] = ()  # by the defaults: row numbers, identifiers and the like
    positive: object = 1  # the label that became 1, as the caller gave it

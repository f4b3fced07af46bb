"""A file's table, read once and then asked about."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from lrviz.dataset import folded
from lrviz.errors import InputError
from lrviz.tables import defaults
from lrviz.tables.column import Column


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    sheet: str | None = None  # the one that was read, if the file is a workbook
    sheets: tuple[str, ...] = ()  # all those that hold a table

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    def preview(self, count: int) -> dict[str, list[str]]:
        """The first cells of each column, as they are written."""
        return {column.name: column.cells[:count].to_pylist() for column in self.columns}

    def targets(self) -> tuple[str, ...]:
        """The columns that could be a target, the likeliest first."""
        return tuple(column.name for column in defaults.targets(self.columns))

    def labels(self, column: str) -> tuple[str, ...]:
        return self.column(column).labels

    def rival(self, column: str, label: str) -> str | None:
        """The other of a column's two real classes, where the rest look like mistakes."""
        found = self.column(column)
        if defaults.odd_label(found) is None:
            return None
        common = [found.labels[code] for code in defaults.by_frequency(found)[:2]]
        return common[1 - common.index(label)] if label in common else None

    def column(self, name: str) -> Column:
        """By its exact name, or else by the only one that differs in case or spaces."""
        found = [column for column in self.columns if column.name == name]
        found = found or [column for column in self.columns if folded(column.name) == folded(name)]
        if len(found) != 1:
            raise InputError("unknown_column", column=name, columns=listed(self.names))
        return found[0]


def lettered(columns: list[Column]) -> tuple[Column, ...]:
    """Without a header, the likeliest target is y and the others are x1, x2…"""
    target, names = defaults.targets(columns)[:1], (f"x{j + 1}" for j in range(len(columns)))
    return tuple(replace(c, name="y" if c in target else next(names)) for c in columns)


def listed(texts: Sequence[str]) -> str:
    return ", ".join(texts[:100])

"""A file's table, read once and then asked about."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property

from lrviz.data.dataset import folded
from lrviz.data.tables import defaults, grouped
from lrviz.data.tables.column import Column, Kind
from lrviz.errors import InputError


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

    @property
    def has_header(self) -> bool:
        return not isinstance(self.columns[0], defaults.Unnamed)

    @property
    def numeric(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns if column.kind is Kind.NUMBER)

    @cached_property
    def evident_target(self) -> Column | None:
        return defaults.target(self.columns)

    @cached_property
    def whole(self) -> tuple[str, ...]:
        """The columns that could hold counts."""
        return tuple(column.name for column in self.columns if grouped.is_whole(column))

    def targets(self) -> tuple[str, ...]:
        """The columns that could be a target, the likeliest first."""
        found = [*defaults.candidates(self.columns), *defaults.targets(self.columns)]
        return tuple(dict.fromkeys(column.name for column in found))

    def labels(self, column: str) -> tuple[str, ...]:
        return self.column(column).labels

    def rival(self, column: str, label: str) -> str | None:
        """The other of a column's two real classes, where the rest look like mistakes."""
        found = self.column(column)
        if not defaults.odd_cells(found):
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


def with_default_names(columns: list[Column]) -> tuple[Column, ...]:
    """Without a header, the likeliest target is y and the others are x1, x2…"""
    target = defaults.target(columns) or next(iter(defaults.targets(columns)), None)
    names = (f"x{j + 1}" for j in range(len(columns)))

    def renamed(column: Column) -> Column:
        values = {field.name: getattr(column, field.name) for field in fields(column)}
        values["name"] = "y" if column is target else next(names)
        return defaults.Unnamed(**values)

    return tuple(map(renamed, columns))


def listed(texts: Sequence[str]) -> str:
    return ", ".join(texts[:100])

"""A visitor's file with their choices about it. It lives in their session's memory alone."""

import weakref
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, cast

from lrviz.data.dataset import Choices, Dataset
from lrviz.errors import InputError
from lrviz.runs.landscapes import data_of
from lrviz.runs.settings import Settings

if TYPE_CHECKING:
    from lrviz.data.tables import Table

DEFAULTS = Choices()
# The refusals of choices that name what a file does not have.
MISMATCH_KEYS = ("unknown_column", "unknown_label", "unknown_sheet", "lacks_sheet")

# How a host bounds memory. It is asked for bytes before they are used, and may raise an InputError.
# They count as used for as long as the object that it returns is kept.
Reserve = Callable[[int], object]
# Estimates, in bytes:
MAX_TO_READ = 600 * 10**6  # the most that reading any file takes
PER_TEXT_BYTE, PER_WORKBOOK_BYTE = 30, 300  # of a file, while it is read
PER_CELL = 24  # of a table, beside its text
PER_NUMBER, PER_ROW = 48, 300  # of X, with the copies that fitting it makes


def unlimited(size: int) -> None:
    """For a host with one visitor."""


def size_of_copies(runs: Iterable[Settings]) -> int:
    """The bytes that a file needs beyond its own share: each degree or hold-out copies it."""
    copies = {data_of(run): run for run in runs if run.file and (run.holdout or run.degree > 1)}
    return sum(
        len(run.file.t) * PER_NUMBER * (1 + len(run.names)) for run in copies.values() if run.file
    )


@dataclass(frozen=True)
class Upload:
    name: str
    content: bytes = field(repr=False)  # kept only if there is another sheet to read
    table: Table | None = None  # None if the chosen sheet cannot be read
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    choices: Choices = DEFAULTS  # as asked for, with None for a default
    dataset: Dataset | None = None
    refusal: InputError | None = None  # why there is no dataset
    origin: object = field(default_factory=object)  # the same for all choices about one file
    reserve: Reserve = unlimited

    @classmethod
    def read(cls, name: str, content: bytes, reserve: Reserve = unlimited) -> Upload:
        """Raises an InputError if no choice could make the file usable."""
        upload = cls(name, content, reserve=reserve)._on_sheet(None)
        if len(upload.sheets) <= 1:
            upload = replace(upload, content=b"")
        return upload.with_choices(DEFAULTS)

    @property
    def linked(self) -> Choices:
        """What a link says of the file. It names the target, to tell another file apart."""
        if self.dataset is None:
            return self.choices
        in_force = self.dataset.choices
        return replace(self.choices, target=in_force.target, sheet=in_force.sheet)

    @property
    def mismatch(self) -> InputError | None:
        """The refusal, if the choices name a sheet, column or class that is not there."""
        cause = self.refusal and self.refusal.values.get("cause", self.refusal)
        return cause if isinstance(cause, InputError) and cause.key in MISMATCH_KEYS else None

    def with_choices(self, choices: Choices) -> Upload:
        from lrviz.data import tables

        new = replace(self, choices=choices, dataset=None)
        reservations: list[object] = []

        def admit(rows: int, width: int) -> None:
            reservations.append(self.reserve(rows * (PER_ROW + PER_NUMBER * width)))

        try:
            if choices.sheet not in (None, self.sheet):
                if not self.content:
                    raise InputError("lacks_sheet", sheet=choices.sheet)
                new = new._on_sheet(choices.sheet)
            if new.table is None:
                return new
            dataset = tables.dataset(new.table, choices, admit)
            weakref.finalize(dataset, reservations.clear)
            return replace(new, dataset=dataset, refusal=None)
        except InputError as refusal:
            return replace(new, refusal=without_tracebacks(refusal))

    def _on_sheet(self, sheet: str | None) -> Upload:
        # Slow to import, and most visits need neither.
        from pyarrow import default_memory_pool

        from lrviz.data import tables

        per_byte = PER_WORKBOOK_BYTE if self.content.startswith(b"PK") else PER_TEXT_BYTE
        reservations = [self.reserve(min(MAX_TO_READ, per_byte * len(self.content)))]
        try:
            table = tables.read(self.content, sheet)
        except InputError as refusal:
            if refusal.key != "in_sheet":
                raise
            sheet = cast(str, refusal.values["sheet"])
            sheets = cast(tuple[str, ...], refusal.values["sheets"])
            return replace(
                self, table=None, sheet=sheet, sheets=sheets, refusal=without_tracebacks(refusal)
            )
        finally:
            default_memory_pool().release_unused()
            reservations.clear()
        size = sum(column.cells.nbytes + PER_CELL * len(column.cells) for column in table.columns)
        reservations.append(self.reserve(size + len(self.content)))
        weakref.finalize(table, reservations.clear)
        return replace(self, table=table, sheet=table.sheet, sheets=table.sheets)


def without_tracebacks(refusal: InputError) -> InputError:
    """A stored refusal must lose its tracebacks, which would keep the attempt's arrays alive."""
    refusal.__context__ = None
    if isinstance(cause := refusal.values.get("cause"), InputError):
        without_tracebacks(cause)
    return refusal.with_traceback(None)

"""A visitor's file with their choices about it. It lives in their session's memory alone."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from lrviz.app import turns
from lrviz.dataset import Choices, Dataset
from lrviz.errors import InputError

if TYPE_CHECKING:
    from lrviz.tables import Table


@dataclass(frozen=True)
class Upload:
    name: str
    table: "Table"
    choices: Choices  # as asked for, with None for a default
    dataset: Dataset | None = None
    refusal: InputError | None = None  # why there is no dataset

    @classmethod
    def read(cls, name: str, content: bytes) -> "Upload":
        # Slow to import, and most visits need neither.
        from pyarrow import default_memory_pool

        from lrviz import tables

        with turns.LARGE.turn():  # which also bounds the memory that reading takes
            upload = cls(name, tables.read(content), Choices()).choosing(Choices())
        default_memory_pool().release_unused()
        return upload

    def choosing(self, choices: Choices) -> "Upload":
        from lrviz import tables

        try:
            return Upload(self.name, self.table, choices, tables.dataset(self.table, choices))
        except InputError as refusal:
            return Upload(self.name, self.table, choices, refusal=refusal.with_traceback(None))

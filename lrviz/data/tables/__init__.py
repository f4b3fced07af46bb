"""A user's file -> Table -> Dataset.

`text` and `workbook` cut a file into rows of cells, and `layout` finds the table among them.
`archive` checks a workbook first. `numerals`, `units` and `column` read the cells. `defaults`
proposes a target and features, and `encoding` turns those into numbers.
`frames` brings a Python caller's data to the same rules, and `new_rows` the rows to predict.

Cells stay in Arrow arrays, whose functions work on a column at a time and release the GIL.
"""

from lrviz.data.tables.limits import MAX_BYTES, MAX_ROWS
from lrviz.data.tables.reading import read
from lrviz.data.tables.selection import dataset
from lrviz.data.tables.table import Table

__all__ = ["MAX_BYTES", "MAX_ROWS", "Table", "dataset", "read"]

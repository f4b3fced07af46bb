"""The data and the recorded steps as CSV."""

import csv
import io
import math
import re
from collections.abc import Iterable, Sequence
from itertools import chain

from lrviz.core import Array
from lrviz.runs.report import target_name
from lrviz.runs.run import Run

FORMULA_SIGNS = frozenset("=+-@")
# These begin as a formula does, but a spreadsheet has nothing to run in them.
HARMLESS = re.compile(r"\s*[-+]+\s*|\s*[-+][\d.,\s]+(?:[eE][-+]?\d+|%)?\s*")


def data_csv(run: Run) -> bytes:
    """Every point. If some are held out, a last column has a 1 for those."""
    settings = run.settings
    (X, t, _), held = settings.sample(), settings.held_out()
    header = [*settings.names, target_name(settings.table.choices) if settings.table else "t"]
    flags = [t, held] if held.any() else [t]
    rows = ([*x.tolist(), *map(int, rest)] for x, *rest in zip(X, *flags, strict=True))
    return _sheet([*header, "held_out"] if held.any() else header, rows)


def predictions_csv(
    heading: list[list[str]], rows: list[list[str]], y: Array, separator: str, point: str
) -> bytes:
    """A user's own rows, each with its probability or, where that is NaN, an empty cell."""
    added = ("" if math.isnan(p) else repr(p).replace(".", point) for p in y.tolist())
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator)
    for row in chain(heading, ([*row, p] for row, p in zip(rows, added, strict=True))):
        # A cell with a comma is quoted only where commas separate, and a reader may cut it there.
        safe = (",".join(map(_escape_cell, cell.split(","))) for cell in row)
        writer.writerow(map(_escape_cell, row) if separator == "," else safe)
    return text.getvalue().encode("utf-8-sig")


def steps_csv(run: Run) -> bytes:
    columns = run.steps, run.losses, run.wrong, *run.weights.T
    header = ["step", "J", "wrong", "bias", *(f"w({name})" for name in run.settings.names)]
    return _sheet(header, zip(*(column.tolist() for column in columns), strict=True))


def _sheet(header: list[str], rows: Iterable[Sequence[float]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerow(map(_escape_formulas, header))
    csv.writer(text).writerows(rows)
    return text.getvalue().encode("utf-8-sig")  # without the BOM, Excel guesses another encoding


def _escape_cell(cell: str) -> str:
    return (
        cell
        if FORMULA_SIGNS.isdisjoint(cell) or HARMLESS.fullmatch(cell)
        else _escape_formulas(cell)
    )


def _escape_formulas(name: str) -> str:
    """A spreadsheet runs a cell that begins like a formula, also after a separator of its own."""
    return re.sub(r"(^|[;\t\r\n])(?=[\s\"]*[=+\-@])", r"\1'", name)

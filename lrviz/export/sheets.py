"""The data and the recorded steps as CSV."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from lrviz.data.dataset import Choices
from lrviz.runs.run import Run


def data_csv(run: Run) -> bytes:
    X, t, table = run.problem.X, run.problem.t, run.settings.table
    target = _target_name(table.choices) if table else "t"
    rows = ([*x.tolist(), int(label)] for x, label in zip(X[:, 1:], t, strict=True))
    return _sheet([*run.settings.names, target], rows)


def _target_name(choices: Choices) -> str:
    """It says which rows have a 1."""
    if choices.trials:
        return f"{choices.target}"
    if choices.positive is None:
        return f"{choices.target}≠{choices.negative}"
    return f"{choices.target}={choices.positive}"


def steps_csv(run: Run) -> bytes:
    columns = run.steps, run.losses, run.wrong, *run.weights.T
    header = ["step", "J", "wrong", "bias", *(f"w({name})" for name in run.settings.names)]
    return _sheet(header, zip(*(column.tolist() for column in columns), strict=True))


def _sheet(header: list[str], rows: Iterable[Sequence[float]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerow(map(_inert, header))
    csv.writer(text).writerows(rows)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel guesses another encoding


def _inert(name: str) -> str:
    """A spreadsheet runs a cell that begins like a formula, also after a separator of its own."""
    return re.sub(r"(^|[;\t\r\n])(?=[\s\"]*[=+\-@])", r"\1'", name)

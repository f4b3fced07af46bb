"""A run's result as text: what data it used, and the table of its weights."""

import math
from collections.abc import Callable

import numpy as np

from lrviz.content import Language, language, shortened
from lrviz.core import Array
from lrviz.data.dataset import Choices, Dataset
from lrviz.runs.run import Run
from lrviz.runs.verdict import sentences, verdict

COLUMNS = ("feature", "final", "best_fit", "error", "odds")
NOTHING = "–"


def print_stride(iterations: int) -> int:
    """Every tenth step, as in the lecture, until that would be over a hundred lines."""
    return int(10 ** max(1, len(str(iterations - 1)) - 2))


def summary(run: Run) -> str:
    table, say = run.settings.table, language("en")
    data = [data_summary(table, say) + left_out(table, say)] if table else []
    return "\n".join([result(run, say), *data])


def result(run: Run, say: Language) -> str:
    def vector(w: Array) -> str:
        return "[" + ", ".join(NOTHING if math.isnan(x) else f"{x:.8g}" for x in w) + "]"

    best, said = determined_fit(run), verdict(sentences(run), say)
    lines = [
        say("summary.final", weights=vector(run.weights[-1])),
        say("summary.loss", loss=f"{run.losses[-1]:.8g}", steps=run.steps[-1], wrong=run.wrong[-1]),
        say("summary.best_fit", weights=say("summary.no_fit") if best is None else vector(best)),
        say("summary.separation", value=say(f"summary.kind.{run.landscape.separation}")),
        say("summary.outcome", value=say(f"summary.kind.{run.outcome}")),
        f"{said.headline} {said.body}",
    ]
    return "\n".join(lines)


def determined_fit(run: Run) -> Array | None:
    """The best fit, with NaN for each weight that could be any number, as collinear ones can."""
    best, errors = run.landscape.best_fit, run.landscape.standard_errors
    if best is None or run.problem.penalty:
        return best
    return np.where(True if errors is None else np.isnan(errors), np.nan, best)


def left_out(table: Dataset, say: Language) -> str:
    columns = say("language.list").join(map(shortened, table.left_out))
    return f" {say('data.left_out', columns=columns)}" if columns else ""


def data_summary(table: Dataset, say: Language) -> str:
    """Short enough for the lab's row of controls."""
    return f"{_rows(table, say)} {_classes(table.choices, say, shortened)}"


def introduction(table: Dataset, say: Language) -> str:
    """What is predicted, from what, and on how many rows."""
    rows = _rows(table, say)
    if table.rows_of_other_classes:
        rows += " " + say("data.other_classes", count=table.rows_of_other_classes)
    lines = [
        say("data.predicting", classes=_classes(table.choices, say, str)),
        say("data.predictors", columns=say("language.list").join(table.choices.features or ())),
        rows + left_out(table, say),
    ]
    return "\n".join(lines)


def _rows(table: Dataset, say: Language) -> str:
    counts, sheet = table.choices.counts, table.choices.sheet
    parts = [
        sheet and say("data.on_sheet", sheet=shortened(sheet)),
        say("data.rows", rows=len(table.t), features=len(table.names)),
        counts and say("data.counted", counts=shortened(counts)),
        say("data.skipped", count=table.rows_skipped) if table.rows_skipped else None,
    ]
    return " ".join(filter(None, parts))


def _classes(choices: Choices, say: Language, format_name: Callable[[str], str]) -> str:
    target = format_name(choices.target or "")
    if choices.trials:
        return say("data.successes", target=target, trials=format_name(choices.trials))
    positive, negative = (
        say("mark.rest") if label is None else format_name(label)
        for label in (choices.positive, choices.negative)
    )
    return say("data.classes", target=target, positive=positive, negative=negative)


def coefficient_rows(run: Run, say: Language, digits: str) -> list[list[str]]:
    """One row to a weight, with a cell for each of COLUMNS."""
    best, errors = determined_fit(run), run.landscape.standard_errors

    def cell(value: float | None) -> str:
        known = value is not None and math.isfinite(value)
        return say.format_field(value, digits) if known else NOTHING

    return [
        [
            name,
            cell(run.weights[-1, i]),
            cell(None if best is None else best[i]),
            cell(None if errors is None else errors[i]),
            cell(math.exp(best[i]) if best is not None and i and abs(best[i]) < 700 else None),
        ]
        for i, name in enumerate([say("mark.bias"), *run.settings.names])
    ]


def coefficient_remark(run: Run, say: Language) -> str:
    landscape = run.landscape
    if landscape.best_fit is None:
        quasi = landscape.separation == "quasi-complete"
        return say("coefficients.quasi" if quasi else "coefficients.none")
    if penalty := run.problem.penalty:
        acts_on = say("coefficients.with_bias" if penalty.bias else "coefficients.without_bias")
        return f"{acts_on} {say('coefficients.penalised')}"
    errors = landscape.standard_errors
    collinear = errors is None or not all(map(math.isfinite, errors))
    return say("coefficients.collinear" if collinear else "coefficients.units")

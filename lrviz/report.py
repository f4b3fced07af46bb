"""A run's result as text: what data it used, and the table of its weights."""

import math

from lrviz.content import Language, shortened
from lrviz.core import Array
from lrviz.dataset import Dataset
from lrviz.trial import Trial
from lrviz.verdict import verdict

COLUMNS = ("feature", "final", "best_fit", "error", "odds")
NOTHING = "–"


def print_stride(iterations: int) -> int:
    """Every tenth step, as in the lecture, until that would be over a hundred lines."""
    return int(10 ** max(1, len(str(iterations - 1)) - 2))


def summary(trial: Trial, say: Language) -> str:
    def vector(w: Array) -> str:
        return "[" + ", ".join(f"{x:.8g}" for x in w) + "]"

    run, best, said = trial.run, trial.landscape.best_fit, verdict(trial, say)
    lines = [
        say("summary.final", weights=vector(run.weights[-1])),
        say("summary.loss", loss=f"{run.losses[-1]:.8g}", steps=run.steps[-1], wrong=run.wrong[-1]),
        say("summary.best_fit", weights=say("summary.no_fit") if best is None else vector(best)),
        say("summary.separation", value=say(f"summary.kind.{trial.landscape.separation}")),
        say("summary.outcome", value=say(f"summary.kind.{run.outcome}")),
        f"{said.headline} {said.body}",
    ]
    if table := trial.settings.table:
        lines.append(data_summary(table, say) + left_out(table, say))
    return "\n".join(lines)


def left_out(table: Dataset, say: Language) -> str:
    columns = say("language.list").join(map(shortened, table.left_out))
    return f" {say('data.left_out', columns=columns)}" if columns else ""


def data_summary(table: Dataset, say: Language) -> str:
    choices = table.choices
    parts = [
        say("data.rows", rows=len(table.t), features=len(table.names)),
        *([say("data.skipped", count=table.rows_skipped)] if table.rows_skipped else []),
        say(
            "data.classes",
            target=shortened(choices.target or ""),
            positive=shortened(choices.positive or ""),
            negative=say("mark.rest") if choices.negative is None else shortened(choices.negative),
        ),
    ]
    return " ".join(parts)


def coefficient_rows(trial: Trial, say: Language, digits: str) -> list[list[str]]:
    """One row to a weight, with a cell for each of COLUMNS."""
    best, errors = trial.landscape.best_fit, trial.landscape.standard_errors

    def cell(value: float | None) -> str:
        known = value is not None and math.isfinite(value)
        return say.format_field(value, digits) if known else NOTHING

    return [
        [
            name,
            cell(trial.run.weights[-1, i]),
            cell(None if best is None else best[i]),
            cell(None if errors is None else errors[i]),
            cell(math.exp(best[i]) if best is not None and i and abs(best[i]) < 700 else None),
        ]
        for i, name in enumerate([say("mark.bias"), *trial.settings.names])
    ]


def coefficient_remark(trial: Trial, say: Language) -> str:
    landscape = trial.landscape
    if landscape.best_fit is None:
        return say("coefficients.none")
    if penalty := trial.problem.penalty:
        acts_on = say("coefficients.with_bias" if penalty.bias else "coefficients.without_bias")
        return f"{acts_on} {say('coefficients.penalised')}"
    errors = landscape.standard_errors
    collinear = errors is None or not all(map(math.isfinite, errors))
    return say("coefficients.collinear" if collinear else "coefficients.units")

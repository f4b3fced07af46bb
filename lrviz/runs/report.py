"""A run's result as text: what data it used, and the table of its weights."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from lrviz.analysis.evaluation import auc, confusion
from lrviz.content import Language, language, shortened
from lrviz.core import Array
from lrviz.data.dataset import Choices, Dataset
from lrviz.engine.problem import Problem
from lrviz.runs.run import Run
from lrviz.runs.verdict import sentences, verdict

NOTHING = "–"
MIN_P_VALUE = 0.001  # the normal approximation does not tell smaller ones apart


@dataclass(frozen=True)
class HeldOutResult:
    """How the last step's weights do on the held-out points."""

    loss: float  # per point
    accuracy: float
    auc: float | None


def wrong_at_threshold(run: Run, points: Problem) -> int:
    counts = confusion(points.X @ run.weights[-1], points.t, run.settings.threshold)
    return int(counts[0, 1] + counts[1, 0])


def held_out_result(run: Run) -> HeldOutResult | None:
    if (held := run.held_out) is None:
        return None
    loss, size = float(held.loss(run.weights[-1:])[0]), len(held.t)
    right = size - wrong_at_threshold(run, held)
    return HeldOutResult(loss / size, right / size, auc(held.X @ run.weights[-1], held.t))


def print_stride(iterations: int) -> int:
    """Every tenth step, as in the lecture, until that would be over a hundred lines."""
    return int(10 ** max(1, len(str(iterations - 1)) - 2))


def summary(run: Run) -> str:
    table, say = run.settings.table, language("en")
    data = [data_summary(table, say) + left_out(table, say)] if table else []
    return "\n".join([result(run, say), *data])


def result(run: Run, say: Language, with_firth: bool = False) -> str:
    def vector(w: Array) -> str:
        return "[" + ", ".join(NOTHING if math.isnan(x) else f"{x:.8g}" for x in w) + "]"

    best, conclusion = determined_fit(run), verdict(sentences(run), say)
    wrong, threshold = wrong_at_threshold(run, run.problem), run.settings.threshold
    last = say("summary.loss", loss=f"{run.losses[-1]:.8g}", steps=run.steps[-1], wrong=wrong)
    if threshold != 0.5:
        last += say("summary.at_threshold", threshold=threshold)
    lines = [say("summary.final", weights=vector(run.weights[-1])), last]
    if run.held_out and (held := held_out_result(run)):
        area = NOTHING if held.auc is None else say.fixed(held.auc, 4)
        count = len(run.held_out.t)
        lines.append(
            say("summary.held_out", count=count, loss=held.loss, accuracy=held.accuracy, auc=area)
        )
    fit = say("summary.no_fit") if best is None else vector(best)
    lines.append(say("summary.best_fit", weights=fit))
    if with_firth:
        w = run.landscape.firth
        lines.append(
            say("coefficients.no_firth") if w is None else say("summary.firth", weights=vector(w))
        )
    lines += [
        say("summary.separation", value=say(f"summary.kind.{run.landscape.separation}")),
        say("summary.outcome", value=say(f"summary.kind.{run.outcome}")),
        f"{conclusion.headline} {conclusion.body}",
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
    """The rows and the classes, in a line short enough for the lab's row of controls."""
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


def target_name(choices: Choices, format_name: Callable[[str], str] = str) -> str:
    """A name for the target that says which rows have t = 1, such as `species=setosa`."""
    target = format_name(f"{choices.target}")
    if choices.trials:
        return target
    if choices.positive is None:
        return f"{target}≠{format_name(f'{choices.negative}')}"
    return f"{target}={format_name(choices.positive)}"


def coefficient_columns(
    run: Run, say: Language, digits: int, rough_digits: int, with_firth: bool = False
) -> dict[str, list[str]]:
    """The table, with a cell to a weight in each column. A column with nothing to say is left out.

    Weights get `digits` significant digits, and what is inferred from them `rough_digits`.
    """
    landscape, best = run.landscape, determined_fit(run)

    def cells(values: Array, digits: int) -> list[str]:
        return [say.significant(x, digits) if math.isfinite(x) else NOTHING for x in values]

    def p_value(p: float) -> str:
        if p < MIN_P_VALUE:
            return "<" + say.fixed(MIN_P_VALUE, 3)
        return NOTHING if math.isnan(p) else say.fixed(p, rough_digits)

    columns = {
        "feature": [say("mark.bias"), *run.settings.names],
        "final": cells(run.weights[-1], digits),
    }
    if best is not None:
        columns["best_fit"] = cells(best, digits)
    if (with_firth or best is None) and landscape.firth is not None:
        columns["firth"] = cells(landscape.firth, digits)
    errors, intervals, p_values = landscape.standard_errors, landscape.intervals, landscape.p_values
    if errors is not None and intervals is not None and p_values is not None:
        columns["error"] = cells(errors, rough_digits)
        columns["interval"] = [
            say.format_field(ends, f"{rough_digits}g") if np.isfinite(ends).all() else NOTHING
            for ends in intervals
        ]
        columns["p_value"] = list(map(p_value, p_values))
    # With powers or products, no feature can change while the others stay as they are.
    if best is not None and not run.settings.extra_terms:
        odds = np.exp(np.where(np.abs(best) < 700, best, np.nan))
        columns["odds"] = [NOTHING, *cells(odds[1:], rough_digits)]
    return columns


def coefficient_remark(run: Run, say: Language, with_firth: bool = False) -> str:
    landscape = run.landscape
    if landscape.best_fit is None:
        cause = "quasi" if landscape.separation == "quasi-complete" else "none"
        keys = [cause, "no_firth" if landscape.firth is None else "of_firth", "no_intervals"]
    elif penalty := run.problem.penalty:
        keys = ["with_bias" if penalty.bias else "without_bias", "penalised"]
        if with_firth:
            keys.append("firth_unpenalised")
    elif (errors := landscape.standard_errors) is None or not np.isfinite(errors).all():
        keys = ["collinear"]
    else:
        keys = ["with_terms" if run.settings.extra_terms else "units"]
    return " ".join(say(f"coefficients.{key}") for key in keys)

"""`lrviz fit`: print a run as the lecture does, or as JSON."""

import argparse
import json
import math
from dataclasses import replace

import numpy as np

from lrviz.cli.options import describe_run, run_with_progress, say, settings_from
from lrviz.cli.output import show
from lrviz.content import Language, language
from lrviz.core import Array
from lrviz.runs import report
from lrviz.runs.report import COLUMNS, coefficient_remark, coefficient_rows, print_stride
from lrviz.runs.run import Run

LOG_LINES = 10  # how many times J is printed for a table


def describe(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(command=_fit)
    parser.add_argument("--json", action="store_true", help=say("cli.json"))
    describe_run(parser)


def _fit(options: argparse.Namespace) -> None:
    settings = settings_from(options)
    if options.json:
        show(_as_json(run_with_progress(settings)))
        return
    say, stride = language(options.lang), print_stride(settings.iterations)
    if settings.table:
        show(report.introduction(settings.table, say) + "\n")
        stride = math.ceil(settings.iterations / LOG_LINES)
    printed = range(0, settings.iterations, stride)
    show(_as_text(run_with_progress(settings, printed[1:]), printed, say))


def _as_text(run: Run, printed: range, say: Language) -> str:
    table = run.settings.table
    shown = np.isin(run.steps, [*printed, run.steps[-1]])
    steps = replace(run, steps=run.steps[shown], weights=run.weights[shown])
    width = len(str(run.steps[-1]))
    lines = [
        say("cli.step", step=f"{step:{width}}", loss=f"{J:.10g}")
        for step, J in zip(steps.steps, steps.losses, strict=True)
    ]
    lines += [""] * bool(table) + [report.result(run, say)]
    if table:
        rows = [
            [say(f"coefficients.{key}") for key in COLUMNS],
            *coefficient_rows(run, say, "7g"),
        ]
        lines += ["", *_aligned(rows), coefficient_remark(run, say)]
    return "\n".join(lines)


def _aligned(rows: list[list[str]]) -> list[str]:
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return ["  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in rows]


def _as_json(run: Run) -> str:
    def listed(values: Array | None) -> list[float | None] | None:
        return (
            None if values is None else [x if math.isfinite(x) else None for x in values.tolist()]
        )

    landscape, settings, table = run.landscape, run.settings, run.settings.table
    names = list(table.names if table else ("x1", "x2", *settings.terms))
    json_names = dict(zip(settings.names, names, strict=True))
    facts = {
        "weights": run.weights[-1].tolist(),
        "loss": run.losses[-1],
        "steps": int(run.steps[-1]),
        "wrong": int(run.wrong[-1]),
        "outcome": run.outcome,
        "separation": landscape.separation,
        "separating_features": [json_names.get(name, name) for name in run.separating_features],
        "best_fit": listed(report.determined_fit(run)),
        "standard_errors": listed(landscape.standard_errors),
        "learning_rate": run.rate if settings.takes("learning_rate") else None,
        "safe_rate": landscape.safe_rate,
        "features": names,
        "target": table.choices.target if table else "t",
        "positive": table.choices.positive if table else "1",
        "negative": table.choices.negative if table else "0",
        "rows": len(run.problem.t),
        "rows_skipped": table.rows_skipped if table else 0,
    }
    return json.dumps(facts, indent=2, allow_nan=False)

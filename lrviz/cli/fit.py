"""`lrviz fit`: print a run as the lecture does, or as JSON."""

import argparse
import json
import math
import sys
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from lrviz.analysis.evaluation import auc
from lrviz.cli import predict
from lrviz.cli.options import add_run_arguments, english, run_with_progress, settings_from
from lrviz.cli.output import show
from lrviz.content import Language, language
from lrviz.core import Array
from lrviz.data.terms import TERMS, Term
from lrviz.runs import report
from lrviz.runs.report import coefficient_columns, coefficient_remark, print_stride
from lrviz.runs.run import Run

LOG_LINES = 10  # how many times J is printed for a table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(command=_fit)
    parser.add_argument("--json", action="store_true", help=english("cli.json"))
    parser.add_argument("--firth", action="store_true", help=english("cli.firth"))
    add_run_arguments(parser)
    predict.add_arguments(parser)


def _fit(options: argparse.Namespace) -> None:
    settings = settings_from(options)
    predicting = options.predict is not None or options.output is not None
    write = predict.prepare(options, settings) if predicting else None
    say, stride = language(options.lang), print_stride(settings.iterations)
    if options.json:
        run = run_with_progress(settings)
        if write:
            show(write(run, say), sys.stderr)
        show(_as_json(run, options.firth))
        return
    if settings.table:
        show(report.introduction(settings.table, say) + "\n")
        stride = math.ceil(settings.iterations / LOG_LINES)
    printed = range(0, settings.iterations, stride)
    run = run_with_progress(settings, printed[1:])
    written = f"\n\n{write(run, say)}" if write else ""
    show(_as_text(run, printed, say, options.firth) + written)


def _as_text(run: Run, printed: range, say: Language, with_firth: bool) -> str:
    table = run.settings.table
    shown = np.isin(run.steps, [*printed, run.steps[-1]])
    steps = replace(run, steps=run.steps[shown], weights=run.weights[shown])
    width = len(str(run.steps[-1]))
    lines = [
        say("cli.step", step=f"{step:{width}}", loss=f"{J:.10g}")
        for step, J in zip(steps.steps, steps.losses, strict=True)
    ]
    if table:
        lines.append("")
    lines.append(report.result(run, say, with_firth))
    if table:
        columns = coefficient_columns(run, say, 7, 7, with_firth)
        rows = [[say(f"coefficients.{key}") for key in columns]]
        rows += map(list, zip(*columns.values(), strict=True))
        lines += ["", *_aligned(rows), coefficient_remark(run, say, with_firth)]
    return "\n".join(lines)


def _aligned(rows: list[list[str]]) -> list[str]:
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return [
        "  ".join([name.ljust(first), *map(str.rjust, cells, widths, strict=True)])
        for name, *cells in rows
    ]


def _json_list(values: Array | None) -> list[Any] | None:
    """The values as a list, with null for a number, or a pair of them, that is not known."""
    if values is None:
        return None
    return [x.tolist() if np.isfinite(x).all() else None for x in values]


def _ascii_name(term: Term, plain: tuple[str, ...]) -> str:
    """A polynomial feature's name, as in x1^2*x2."""
    factors = zip((plain[0], plain[-1]), term.powers[:2], strict=True)
    return "*".join(name + f"^{power}" * (power > 1) for name, power in factors if power)


def _as_json(run: Run, with_firth: bool) -> str:
    landscape, settings, table = run.landscape, run.settings, run.settings.table
    best, held = landscape.best_fit, report.held_out_result(run)
    plain = table.names if table else ("x1", "x2")
    chosen = {TERMS[name]: name for name in settings.terms}
    names = [
        *plain,
        *(chosen.get(term) or _ascii_name(term, plain) for term in settings.extra_terms),
    ]
    json_names = dict(zip(settings.names, names, strict=True))
    facts = {
        "weights": run.weights[-1].tolist(),
        "loss": run.losses[-1],
        "steps": int(run.steps[-1]),
        "wrong": report.wrong_at_threshold(run, run.problem),
        "outcome": run.outcome,
        "separation": landscape.separation,
        "separating_features": [json_names.get(name, name) for name in run.separating_features],
        "best_fit": _json_list(report.determined_fit(run)),
        "standard_errors": _json_list(landscape.standard_errors),
        "intervals": _json_list(landscape.intervals),
        "p_values": _json_list(landscape.p_values),
        "auc": None if best is None else auc(run.problem.X @ best, run.problem.t),
        "firth": _json_list(landscape.firth) if with_firth or best is None else None,
        "holdout": held
        and {"positions": np.flatnonzero(settings.held_out()).tolist(), **asdict(held)},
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

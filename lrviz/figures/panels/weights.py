"""Each weight by step, beside its Bayes value."""

import numpy as np

from lrviz.core import Array
from lrviz.figures import axes, marks
from lrviz.figures.context import BAYES, Context
from lrviz.figures.marks import Style
from lrviz.figures.panel import Panel
from lrviz.figures.panels.by_step import by_step
from lrviz.runs.run import Run

LARGEST = 4  # weights that are drawn where there are more than styles
STYLES: tuple[Style, ...] = (
    {"color": "muted", "size": 0.13},
    {"color": "run"},
    {"color": "second", "dash": "dash"},
    *(Style(color=color, dash="dot") for color in ("class1", "class0", "wrong", "contour")),
)


def weights(context: Context) -> Panel:
    run, say, plane = context.run, context.say, context.plane
    W = run.weights
    columns = [0, *plane.weights] if plane.partial else list(range(len(W[0])))
    compared = context.compared_weights
    if crowded := len(columns) > len(STYLES):
        columns = compared = sorted(np.argsort(-np.abs(W[-1]))[:LARGEST].tolist())
    curves: list[tuple[str, Array, Style]] = []
    for column, style in zip(columns, STYLES, strict=False):
        name = context.weight_name(column)
        curves.append(
            (name, W[:, column], style | {"label": [f"{name} ", context.weight_text(column)]})
        )

    def of_pinned(pinned: Run) -> list[Array]:
        return list(plane.weights_in(pinned, compared).T)

    rules, spanned = [], [w for each in context.framed for w in of_pinned(each)]
    spanned.append(context.framed[0].weights[:, columns])
    if run.bayes is not None and context.with_references and not crowded:
        bias, slope = run.bayes[:2]
        rules.append(marks.rule("y", slope, label=say("mark.bayes_value", value=slope), **BAYES))
        rules.append(marks.rule("y", bias, size=0.06, **BAYES))
        spanned.append(run.bayes)
    y = axes.linear(say("axis.weight"), *spanned, pad=0.18, min_span=0 if run.settings.table else 1)
    note = say("weights.some", shown=len(columns), total=len(W[0])) if plane.partial else ""
    if crowded:
        note = say("weights.largest", shown=len(columns), total=len(W[0]))
    long_labels = run.settings.degree > 1
    return by_step(
        context, "weights", y, curves, of_pinned, rules, note=note, long_labels=long_labels
    )

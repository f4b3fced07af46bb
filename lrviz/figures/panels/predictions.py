"""The probability that the model gives to each row of the data."""

import numpy as np

from lrviz.content import shortened
from lrviz.core import Integers
from lrviz.core.model import sigmoid
from lrviz.figures import judged, marks
from lrviz.figures.axes import Axis
from lrviz.figures.context import CLASS_STYLES, Context
from lrviz.figures.marks import Mark, Text
from lrviz.figures.panel import Panel, TablePanel, literal
from lrviz.runs.run import Run

MAX_DRAWN = 100  # of each class
ROWS_SHOWN = 2  # of each class


def _class_names(context: Context) -> list[str]:
    table = context.settings.table
    labels = (table.negative, table.positive) if table else (None, None)
    return [
        context.say("mark.class", side=side) if label is None else shortened(str(label))
        for side, label in enumerate(labels)
    ]


def _rows_of(run: Run, side: int, limit: int) -> Integers:
    return np.flatnonzero(run.problem.t == side)[:limit]


def first_rows(context: Context) -> TablePanel:
    """A few rows of each class. Each is set as a column, since the features' names are long."""
    run, say = context.run, context.say
    X, t = run.problem.X, run.problem.t
    shown = np.concatenate([_rows_of(run, side, ROWS_SHOWN) for side in (0, 1)])
    rows: list[list[Text]] = [[[say("first_rows.row")], *([str(row + 1)] for row in shown)]]
    for column in range(1, 1 + len(run.settings.plain_names)):
        cells = (say.format_field(float(f"{x:.4g}"), "exact") for x in X[shown, column])
        rows.append([[context.plane.name(column)], *([cell] for cell in cells)])
    rows.append([[say("first_rows.label")], *([str(int(side))] for side in t[shown])])
    title = say("first_rows.title", shown=len(shown), total=len(t))
    return TablePanel("first_rows", title, rows, total=True)


def probabilities(context: Context) -> Panel:
    """Each class has half of the panel, where its points stand in order of their probability."""
    run, say, names = context.run, context.say, _class_names(context)
    threshold, X = run.settings.threshold, run.problem.X
    drawn: list[Mark] = [marks.rule("x", 1, color="muted", size=0.06)]
    for side in (0, 1):
        rows = _rows_of(run, side, MAX_DRAWN)
        rows = rows[np.argsort(X[rows] @ run.weights[-1])]
        heights = sigmoid(X[rows] @ run.weights.T).astype("f4")
        wrong = (X[rows] @ judged.thresholded_weights(run)[-1] > 0) != side
        places = np.linspace(side + 0.05, side + 0.95, len(rows)).tolist()
        for x, y, missed in zip(places, heights, wrong, strict=True):
            drawn.append(marks.dot(x, y, size=0.22, **CLASS_STYLES[side]))
            if missed:
                drawn.append(marks.dot(x, y, color="wrong", shape="ring", size=0.5, role="wrong"))
    label = say("differs.threshold", value=threshold)
    drawn.append(marks.rule("y", threshold, color="text", size=0.08, label=label))
    ticks = tuple((side + 0.5, literal(name)) for side, name in enumerate(names))
    return Panel(
        "probabilities",
        say("probabilities.title"),
        say("probabilities.description", wrong=run.wrong[-1], threshold=threshold),
        Axis(say("confusion.true"), 0, 2, ticks=ticks),
        Axis(say("axis.probability"), -0.08, 1.08),
        drawn,
        [],
        say("boundary.note"),
    )

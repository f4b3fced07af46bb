"""The ROC curve and the calibration curve, which change from step to step."""

import numpy as np

from lrviz.analysis import evaluation
from lrviz.core import Array
from lrviz.figures import judged, marks
from lrviz.figures.axes import Axis
from lrviz.figures.context import Context
from lrviz.figures.marks import Mark
from lrviz.figures.panel import NO_ZOOM, Panel
from lrviz.figures.panels.fresh import measured_on

MAX_CORNERS = 33  # of a drawn ROC curve. Its area is that of the whole curve.
MIN_BIN = 5  # points


def roc(context: Context) -> Panel:
    run, say = context.run, context.say
    points = judged.points_of(run)[1]
    if np.ptp(points.t) == 0:
        description = say("roc.one_class")
        return _panel(context, "roc", description, [marks.note(0.5, 0.8, label=description)])
    curves, areas = [], np.empty(len(run.steps))
    for step, w in enumerate(run.weights):
        curve = evaluation.roc_curve(points.X @ w, points.t)
        areas[step] = evaluation.area_under(*curve)
        curves.append(_thinned(*curve))
    counts = judged.confusion_on(points, run)
    x, y = map(marks.to_float32, counts[:, 1] / counts.sum(axis=1))
    threshold = say("differs.threshold", value=run.settings.threshold)
    drawn = [
        marks.curve(curves, color="run"),
        marks.note(1, 0, color="run", label=["AUC ", context.texts(areas, "3f")], role="auc"),
        marks.dot(x, y, color="text", shape="circle", size=0.45, label=threshold, role="roc_point")
        | {"jumps": True},
    ]
    if "threshold" in context.controls:
        drawn.append(marks.handles("threshold", x, y) | {"moves": True})
    return _panel(context, "roc", say("roc.description", area=areas[-1]), drawn)


def _thinned(x: Array, y: Array) -> tuple[Array, Array]:
    """The curve's corners, or where they are many, a choice that is spread evenly along it."""
    dx, dy = x[1:] - x[:-1], y[1:] - y[:-1]
    turns = np.flatnonzero(dx[1:] * dy[:-1] != dx[:-1] * dy[1:]) + 1
    if len(turns) > MAX_CORNERS - 2:
        along = x[turns] + y[turns]
        turns = turns[np.searchsorted(along, np.linspace(along[0], along[-1], MAX_CORNERS - 2))]
    kept = np.concatenate([[0], turns, [-1]])
    return x[kept], y[kept]


def calibration(context: Context) -> Panel:
    """An overconfident model's curve is flatter than the diagonal."""
    run, say = context.run, context.say
    points = judged.points_of(run)[1]
    curves = [evaluation.calibration(points.X @ w, points.t, least=MIN_BIN) for w in run.weights]
    x, y = curves[-1]
    description = say("calibration.description", low=x[0], high=x[-1], first=y[0], last=y[-1])
    drawn = [marks.curve(curves, color="run", shape="circle")]
    return _panel(context, "calibration", description, drawn)


def _panel(context: Context, name: str, description: str, drawn: list[Mark]) -> Panel:
    say = context.say
    ticks = tuple((value, say.format_field(value, "exact")) for value in (0, 0.5, 1))
    x, y = (Axis(say(f"{name}.{axis}"), -0.06, 1.06, ticks=ticks) for axis in "xy")
    label = say(f"{name}.diagonal")
    diagonal = marks.line([0, 1], [0, 1], color="muted", dash="dash", size=0.08, label=label)
    title, note = say(f"{name}.title"), measured_on(context)
    return Panel(name, title, description, x, y, [diagonal, *drawn], [], note, layout=NO_ZOOM)

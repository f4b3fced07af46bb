"""The path of two weights on the contours of the loss."""

import numpy as np

from lrviz.core import Array
from lrviz.core.optimizers import gradient_descent
from lrviz.figures import marks
from lrviz.figures.axes import Axis
from lrviz.figures.context import BAYES, BEST, FIRTH, MAX_MARGIN, Context, marked_firth
from lrviz.figures.contours import outlines
from lrviz.figures.marks import Mark, Text
from lrviz.figures.panel import Panel, hover
from lrviz.figures.panels import slice
from lrviz.runs.landscapes import rounded_down

# Each contour encloses this share of the panel, which spaces them well at any scale of J.
SHARES = (0.006, 0.025, 0.06, 0.12, 0.2, 0.31, 0.45, 0.6, 0.76, 0.9)


def trajectory(context: Context) -> Panel:
    run, say, columns = context.run, context.say, context.plane.path_weights
    w1, w2 = context.plane.path(run).T
    x, y = slice.weight_axes(context)
    levels, shapes = _contours(context, x, y)
    filled = marks.areas(shapes, color="contour", trace=say("trace.contours"))

    drawn = [filled, *(_references(context, x, y) if context.with_references else [])]
    for pinned in context.pinned_runs:
        drawn.append(pinned.trail(*context.plane.path(pinned.run).T, named=True))
    first, second = map(context.weight_text, columns)
    label: Text = context.run_label or ["(", first, say("language.comma"), second, ")"]
    if context.framed[0] is run:
        drawn.append(marks.trail(w1, w2, color="run", shape="circle", label=label))
    else:  # it leaves the frame, and its label waits where it left
        xs, ys = context.plane.path(context.framed[0]).T
        drawn.append(marks.trail(w1, w2, color="run", shape="circle"))
        drawn.append(marks.dot(xs, ys, color="run", shape="none", label=label))
    drawn += [
        marks.dot(w1[0], w2[0], color="run", shape="ring", size=0.5, label=say("mark.start")),
        *_first_step(context, x, y),
        marks.handles("start", w1[:1], w2[:1]),
    ]

    traces = [hover(w1, w2, say("trajectory.hover"), context.steps, run.losses, seek=True)]
    traces += [
        hover(*outline, say("trajectory.level", level=10**level))
        for level, *outline in zip(levels, filled["x"], filled["y"], strict=True)
    ]
    description = say("trajectory.description", start=(w1[0], w2[0]), end=(w1[-1], w2[-1]))
    note = slice.caption(context)
    return Panel("trajectory", say("trajectory.title"), description, x, y, drawn, traces, note)


def _contours(context: Context, x: Axis, y: Axis) -> tuple[list[float], list[Array]]:
    w1, w2, z = slice.grid(context, x, y)
    found = outlines(w1, w2, z, np.unique(np.quantile(z, SHARES)))
    return [level for level, _ in found], [outline for _, outline in found]


def _references(context: Context, x: Axis, y: Axis) -> list[Mark]:
    run, say, columns = context.run, context.say, context.plane.path_weights
    best, margin = run.landscape.best_fit, run.landscape.max_margin
    found = []
    if run.bayes is not None:
        label = say("mark.bayes_at", w=run.bayes[columns])
        found.append(marks.dot(*run.bayes[columns], size=0.65, label=label, **BAYES))
    if (firth := marked_firth(run)) is not None:
        found.append(marks.dot(*firth[columns], size=0.3, label=say("mark.firth"), **FIRTH))
    if best is not None:
        label, place = say("mark.best_fit"), say.format_field(best[columns], context.digits)
        if place != say.format_field(run.weights[-1, columns], context.digits):
            label += f" {place}"
        found.append(marks.dot(*best[columns], size=0.6, label=label, **BEST))
    elif margin is not None and margin[columns].any():
        spans = x.high - x.low, y.high - y.low
        # Twice the panel's size, so that it always leaves the frame.
        ray = margin[columns] / np.linalg.norm(margin[columns] / spans) * 2
        label = say("mark.max_margin")
        found.append(marks.line([0, ray[0]], [0, ray[1]], label=label, **MAX_MARGIN))
    return found


def _first_step(context: Context, x: Axis, y: Axis) -> list[Mark]:
    """Where the first step would have ended at the safe rate, and a label if the step is long."""
    run, say, columns = context.run, context.say, context.plane.path_weights
    W, landscape = run.weights, run.landscape
    found = []
    if run.plain and not run.settings.table:
        v = landscape.scaling.from_data(W[0])
        v = next(gradient_descent(landscape.working.gradient(), v, landscape.safe_rate))
        label = say("mark.safe_step", rate=rounded_down(landscape.safe_rate))
        stop = landscape.scaling.to_data(v)[columns]
        found.append(
            marks.dot(*stop, color="text", shape="square", size=0.3, label=label, role="safe_step")
        )
    if len(W) > 1 and np.hypot(*((W[1] - W[0])[columns] / (x.high - x.low, y.high - y.low))) > 0.4:
        label_place = W[0] + 0.62 * (W[1] - W[0])
        name = marks.dot(
            *label_place[columns], color="run", shape="none", label=say("mark.first_step")
        )
        found.append(name | {"spoiler": True, "role": "first_step"})
    return found

"""The decision boundary over the points, or with a lone feature, the sigmoid over them."""

import math
from typing import Unpack

import numpy as np

from lrviz.content import shortened
from lrviz.core import Array, model
from lrviz.figures import axes, marks
from lrviz.figures.axes import Axis
from lrviz.figures.context import BEST, CLASS_STYLES, Context, references
from lrviz.figures.marks import Mark, Style
from lrviz.figures.panel import Panel, Trace, hover, literal
from lrviz.runs.settings import Settings


def boundary(context: Context) -> Panel:
    run, say, plane = context.run, context.say, context.plane
    W, generated = run.weights, not context.settings.table
    size = float(np.clip(1.4 * len(plane.t) ** -0.33, 0.1, 0.32))
    x, y = _axes(context)

    drawn = [marks.field(plane.score(W))]
    for side, x1, x2 in plane.by_class():
        drawn.append(marks.points(x1, x2, size=size, **CLASS_STYLES[side]))
    drawn += _models(context)
    drawn += _mistakes(context, {"color": "wrong", "shape": "ring", "size": 1.9 * size})
    drawn += _class_names(context, x, y)
    if generated:
        drawn.append(marks.handles("point", *plane.places()))

    rows = len(run.problem.t)
    remarks = [
        *([say("boundary.partial", count=len(W[0]) - 1)] if plane.partial else []),
        *([say("boundary.jittered")] if plane.jittered else []),
        *([say("note.thinned", shown=len(plane.t), total=rows)] if plane.thinned else []),
    ]
    return Panel(
        "boundary",
        say("boundary.lone" if plane.lone else "boundary.title"),
        say("boundary.description", points=rows, wrong=run.wrong[-1]),
        x,
        y,
        drawn,
        [_points_on_hover(context)],
        note=say("boundary.note"),
        layout={"yaxis": {"scaleanchor": "x"}} if generated else {},
        extras={"inspects": True, "edits": generated, "remark": " ".join(remarks)},
    )


def _axes(context: Context) -> tuple[Axis, Axis]:
    plane = context.plane
    places = plane.places()
    if not context.settings.table:
        low, high = math.floor(np.min(places) - 0.4), math.ceil(np.max(places) + 0.4)
        return Axis("x₁", low, high), Axis("x₂", low, high)
    if plane.lone:
        x = axes.linear(plane.name(1), places[0], pad=0.05, least=0)
        return x, Axis(context.say("axis.probability"), -0.16, 1.16)
    x, y = (
        axes.linear(plane.name(column), values, pad=0.05, least=0)
        for column, values in zip(plane.weights, places, strict=True)
    )
    return x, y


def _models(context: Context) -> list[Mark]:
    """The run's own boundary, and those that it is compared with."""
    run, say, plane = context.run, context.say, context.plane

    def drawn(W: Array, of: Settings | None = None, **style: Unpack[Style]) -> Mark:
        if plane.lone:
            return marks.profile(W, from_boundary=False, **style)
        return marks.boundary(plane.score(W, of), **style)

    found = [
        drawn(pin.paced(pin.run.weights), pin.run.settings, **pin.style(named=True))
        for pin in context.pinned_runs
    ]
    found.append(drawn(run.weights, color="run", size=0.24))
    found += [drawn(w, label=say(f"mark.{name}"), **look) for name, w, look in references(run)]
    if (margin := run.landscape.max_margin) is not None:
        found.append(marks.boundary(plane.score(margin), label=say("mark.max_margin"), **BEST))
    return found


def _mistakes(context: Context, style: Style) -> list[Mark]:
    plane, W = context.plane, context.run.weights
    if plane.partial or plane.jittered:  # the whole model decides, and not what is on show
        return [marks.flagged((W @ plane.X.T > 0) != plane.t, *plane.places(), **style)]
    return [marks.misses(plane.score(W), x, y, side, **style) for side, x, y in plane.by_class()]


def _class_name(context: Context, side: int) -> str:
    if not (table := context.settings.table):
        return context.say("mark.class", side=side)
    label = (table.choices.negative, table.choices.positive)[side]
    if table.choices.trials and side:
        return shortened(table.choices.target or "")
    if label is None:
        return context.say("mark.rest")
    return shortened(label) if len(label) > 3 else shortened(f"{table.choices.target} = {label}")


def _class_names(context: Context, x: Axis, y: Axis) -> list[Mark]:
    """In opposite corners, each on its class's side, with its symbol."""
    low, high = (np.array([x1.mean(), x2.mean()]) for _, x1, x2 in context.plane.by_class())
    rising = high >= low if context.settings.table else np.array([True, True])
    found = []
    for side in (0, 1):
        # Far outside the frame, whose edges then hold the label.
        corner = (
            np.where(rising == bool(side), 1, -1)
            * 9
            * (np.abs([x.low, y.low]) + np.abs([x.high, y.high]))
        )
        label = f"{'●◆'[side]} {_class_name(context, side)}"
        found.append(marks.note(*corner, color=CLASS_STYLES[side]["color"], label=label))
    return found


def _points_on_hover(context: Context) -> Trace:
    """What each point does at the step on show. It is sent only once the pointer asks."""
    run, plane, say = context.run, context.plane, context.say
    template = say("boundary.hover")
    facts = []
    if context.inspected is not None:
        index = min(context.inspected, len(run.steps) - 1)
        a = plane.X @ run.weights[index]
        columns = sorted({0, *plane.weights})
        pulls = context.run.problem.scale * model.errors(a, plane.t) * plane.X.T[columns]
        facts = [a, model.sigmoid(a), model.point_losses(a, plane.t), *pulls]
        pull = say("language.comma").join(
            f"%{{customdata[{6 + i}]:.2~g}}" for i in range(len(columns))
        )
        on = say("language.list").join(literal(context.weight_name(c)) for c in columns)
        template += say("boundary.inspect", step=run.steps[index], weights=on, pull=pull)
    x, y = map(marks.to_float32, plane.places())
    return hover(
        x, y, template, plane.t.astype("u1"), *map(marks.to_float32, [*plane.values(), *facts])
    )

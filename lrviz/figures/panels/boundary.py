"""The decision boundary over the points, or with a lone feature, the sigmoid over them."""

import math
from typing import Unpack

import numpy as np

from lrviz.content import shortened
from lrviz.core import Array, model
from lrviz.figures import axes, judged, marks
from lrviz.figures.axes import Axis
from lrviz.figures.context import CLASS_STYLES, MAX_MARGIN, Context, references
from lrviz.figures.marks import Mark, Style, Symbol, Text
from lrviz.figures.panel import ONE_SCALE, Panel, Trace, hover, literal
from lrviz.figures.plane import Plane
from lrviz.runs.settings import Settings

HELD_OUT_SHAPES: tuple[Symbol, Symbol] = ("down", "up")


def boundary(context: Context) -> Panel:
    run, say, plane = context.run, context.say, context.plane
    W, generated = run.weights, not context.settings.table
    size = float(np.clip(1.4 * len(plane.t) ** -0.33, 0.1, 0.32))
    x, y = _axes(context)

    drawn = [marks.field(plane.score(W))]
    for side, x1, x2 in plane.by_class():
        name = _class_name(context, side)
        drawn.append(marks.points(x1, x2, size=size, trace=name, **CLASS_STYLES[side]))
    for side, x1, x2 in plane.held_out.by_class() if plane.held_out else []:
        name = f"{_class_name(context, side)} ({say('mark.held_out')})"
        color, shape = CLASS_STYLES[side]["color"], HELD_OUT_SHAPES[side]
        drawn.append(marks.points(x1, x2, size=size, trace=name, color=color, shape=shape))
    drawn += _models(context)
    for part in _parts(plane):
        drawn += _mistakes(
            context, part, {"color": "wrong", "shape": "ring", "size": 1.9 * size, "role": "wrong"}
        )
    drawn += _class_names(context, x, y)
    if generated:
        drawn.append(marks.handles("point", *_in_sample_order(context)))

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
        [_points_on_hover(context, part) for part in _parts(plane)],
        note=say("boundary.note"),
        note_role="wrong",
        layout=ONE_SCALE if _has_one_scale(context.settings) else {},
        extras={"inspects": True, "edits": generated, "remark": " ".join(remarks)},
    )


def _parts(plane: Plane) -> list[Plane]:
    """The training points, then any that are held out."""
    return [plane, plane.held_out] if plane.held_out else [plane]


def _places(plane: Plane) -> Array:
    return np.hstack([part.places() for part in _parts(plane)])


def _in_sample_order(context: Context) -> Array:
    """An edit names a point by its row in the whole sample."""
    places = _places(context.plane)
    if context.plane.held_out:
        places[:, np.argsort(context.settings.held_out(), kind="stable")] = places.copy()
    return places


def threshold_rule(context: Context) -> list[Mark]:
    """For a panel whose height is the probability."""
    threshold = context.settings.threshold
    label = context.say("differs.threshold", value=threshold)
    rule = marks.rule("y", threshold, color="text", size=0.06, label=label)
    return [] if threshold == 0.5 else [rule]


def _has_one_scale(settings: Settings) -> bool:
    """Whether both features are in the same units."""
    return not settings.table and settings.shape.same_units


def _axes(context: Context) -> tuple[Axis, Axis]:
    plane = context.plane
    places = _places(plane)
    if _has_one_scale(context.settings):
        unit = 1 if np.abs(places).max() > 1.6 else 0.25
        low = unit * math.floor(np.min(places) / unit - 0.4)
        high = unit * math.ceil(np.max(places) / unit + 0.4)
        return Axis("x₁", low, high), Axis("x₂", low, high)
    if plane.lone:
        x = axes.linear(plane.name(1), places[0], pad=0.05, min_span=0)
        return x, Axis(context.say("axis.probability"), -0.16, 1.16)
    x, y = (
        axes.linear(plane.name(column), values, pad=0.05, min_span=0)
        for column, values in zip(plane.weights, places, strict=True)
    )
    return x, y


def _models(context: Context) -> list[Mark]:
    """The run's own boundary, and those that it is compared with."""
    run, say, plane = context.run, context.say, context.plane

    def drawn(W: Array, of: Settings | None = None, **style: Unpack[Style]) -> Mark:
        of = of or run.settings
        if not plane.lone:
            return marks.boundary(plane.score(judged.at_threshold(W, of.threshold), of), **style)
        if of.extra_terms:
            return marks.lone_profile(plane.score(W, of), **style)
        return marks.profile(W, from_boundary=False, **style)

    found = [
        drawn(pin.paced(pin.run.weights), pin.run.settings, **pin.style(named=True))
        for pin in context.pinned_runs
    ]
    own = drawn(run.weights, color="run", size=0.24, label=context.run_label, role="boundary")
    found.append(own)
    if not context.with_references:
        return found
    for name, w, look in references(run):
        if name != "firth" or run.bayes is None:  # beside the true boundary it would only crowd
            found.append(drawn(w, label=say(f"mark.{name}"), **look))
    # With powers the maximum margin wiggles too, and would hide the run's own boundary.
    if run.settings.degree == 1 and (margin := run.landscape.max_margin) is not None:
        found.append(
            marks.boundary(plane.score(margin), label=say("mark.max_margin"), **MAX_MARGIN)
        )
    return found + threshold_rule(context) if plane.lone else found


def _mistakes(context: Context, part: Plane, style: Style) -> list[Mark]:
    plane, W = context.plane, judged.thresholded_weights(context.run)
    if plane.partial or part.jittered:  # the whole model decides, and not what is on show
        return [marks.flagged((W @ part.X.T > 0) != part.t, *part.places(), **style)]
    return [marks.misses(plane.score(W), x, y, side, **style) for side, x, y in part.by_class()]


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
    """The classes' names and symbols in opposite corners, and the count of held-out mistakes."""
    low, high = (np.array([x1.mean(), x2.mean()]) for _, x1, x2 in context.plane.by_class())
    rising = high >= low if context.settings.table else np.array([True, True])
    # A label that is far outside the frame is drawn at the nearest place inside it.
    far = 9 * (np.abs([x.low, y.low]) + np.abs([x.high, y.high]))
    found = []
    for side in (0, 1):
        corner = np.where(rising == bool(side), far, -far)
        hollow = "▽△"[side] if context.plane.held_out else ""
        label = f"{'●◆'[side]}{hollow} {_class_name(context, side)}"
        found.append(marks.note(*corner, color=CLASS_STYLES[side]["color"], label=label))
    if held := context.run.held_out:
        wrong = held.mistakes(judged.thresholded_weights(context.run)).astype(int)
        total = context.say("readout.wrong", total=len(held.t))
        text: Text = [context.say("boundary.held_out"), context.texts(wrong, ""), total]
        # At the top, on the side that the upper class leaves free, a line below its name.
        edge = -far[0] if rising[0] == rising[1] else far[0]
        found.append(marks.note(edge, y.high, color="text", label=text) | {"belowTop": 2})
    return found


def _points_on_hover(context: Context, plane: Plane) -> Trace:
    """What each point does at the step on show. It is sent only once the pointer asks."""
    run, say = context.run, context.say
    template = say("boundary.hover")
    facts = []
    if plane is not context.plane:
        template += f"<br>{say('mark.held_out')}"
    elif context.inspected is not None:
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

"""The loss on training and on unseen points, against the degree of the polynomial features."""

from dataclasses import replace

import numpy as np

from lrviz.core import Array
from lrviz.errors import InputError
from lrviz.figures import axes, judged, marks
from lrviz.figures.context import Context
from lrviz.figures.marks import Style
from lrviz.figures.panel import Panel, hover

DEGREES = np.arange(1, 7)


def losses_by_degree(context: Context) -> Array:
    """A row of training losses and a row of unseen ones, per point, where each run ends."""
    settings = context.settings
    if not settings.takes("degree"):
        raise InputError("degree_features", count=len(settings.plain_names))
    runs = (context.jobs.run(replace(settings, degree=d, start=())) for d in DEGREES.tolist())
    return np.array([judged.final_losses(run) for run in runs]).T


def by_degree(context: Context) -> Panel:
    say, degree, losses = context.say, context.settings.degree, losses_by_degree(context)
    names = say("mark.training"), say(f"mark.{judged.points_of(context.run)[0]}")
    styles: tuple[Style, Style] = (
        {"color": "second", "dash": "dash", "shape": "square"},
        {"color": "run", "shape": "circle", "role": "unseen_loss"},
    )
    drawn = [marks.rule("x", degree, color="muted", size=0.06)]
    for name, J, style in zip(names, losses, styles, strict=True):
        drawn += [marks.line(DEGREES, J, **style | {"label": name})]
        drawn += [marks.points(DEGREES, J, **style)]
    ticks = tuple((d, str(d)) for d in DEGREES.tolist())
    x = axes.Axis(say("by_degree.x"), DEGREES[0] - 0.4, DEGREES[-1] + 0.4, ticks=ticks)
    y = replace(axes.linear("J / N", losses, 0, min_span=0), low=0)
    description = " ".join(
        say("by_step.description", name=name, start=J[0], end=J[-1])
        for name, J in zip(names, losses, strict=True)
    )
    traces = [
        hover(DEGREES.tolist(), J, f"{name} %{{y:.2f}}")
        for name, J in zip(names, losses, strict=True)
    ]
    return Panel("by_degree", say("by_degree.title"), description, x, y, drawn, traces)

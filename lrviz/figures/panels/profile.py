"""The sigmoid across the boundary, with the points on it, beside the true curve."""

import math

import numpy as np

from lrviz.core.model import sigmoid
from lrviz.figures import marks
from lrviz.figures.axes import Axis
from lrviz.figures.context import BAYES, CLASS_STYLES, Context
from lrviz.figures.panel import Panel, hover
from lrviz.figures.panels.boundary import threshold_rule

MAX_RIDERS = 300  # points of each class that are drawn on the curve


def profile(context: Context) -> Panel:
    run, say = context.run, context.say
    W = run.weights
    reach = float(np.ceil(context.settings.separation + 1.5))

    drawn = [
        marks.profile(pin.paced(pin.run.weights), **pin.style(named=True))
        for pin in context.pinned_runs
        if not pin.run.settings.extra_terms
    ]
    if run.bayes is not None:
        drawn.append(marks.profile(run.bayes, label=say("mark.true_curve"), **BAYES))
    drawn.append(marks.profile(W, color="run", label=say("mark.model")))
    drawn += threshold_rule(context)
    thinned = False
    for side, x1, x2 in context.plane.by_class():
        thinned |= len(x1) > MAX_RIDERS
        stride = math.ceil(len(x1) / MAX_RIDERS)
        shown = x1[::stride], x2[::stride]
        drawn.append(marks.riders(W, *shown, size=0.32, **CLASS_STYLES[side]))

    distance = reach * np.linspace(-1, 1, 61) ** 3
    slope = np.linalg.norm(W[-1, 1:])
    template = say("profile.hover", step=run.steps[-1])
    return Panel(
        "profile",
        say("profile.title"),
        say("profile.description", slope=slope),
        Axis(say("axis.distance"), -reach, reach),
        Axis(say("axis.probability"), -0.1, 1.1),
        drawn,
        [hover(marks.to_float32(distance), marks.to_float32(sigmoid(slope * distance)), template)],
        note=say("note.some_drawn") if thinned else say("mark.training"),
    )

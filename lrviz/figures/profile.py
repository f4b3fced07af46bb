"""The sigmoid across the boundary, with the points on it, beside the true curve."""

import numpy as np

from lrviz.core.model import sigmoid
from lrviz.figures import marks
from lrviz.figures.axes import Axis
from lrviz.figures.panel import Panel, hover
from lrviz.figures.subject import BAYES, CLASS_STYLES, Subject

MOST_RIDERS = 300  # of each class


def profile(subject: Subject) -> Panel:
    trial, say = subject.trial, subject.say
    W = trial.run.weights
    reach = float(np.ceil(subject.settings.separation + 1.5))

    drawn = [
        marks.profile(g.weights, **g.style(named=True))
        for g in subject.ghosts
        if not g.trial.settings.terms
    ]
    if trial.bayes is not None:
        drawn.append(marks.profile(trial.bayes, label=say("mark.true_curve"), **BAYES))
    drawn.append(marks.profile(W, color="run", label=say("mark.model")))
    thinned = False
    for side, x1, x2 in subject.plane.by_class():
        thinned |= len(x1) > MOST_RIDERS
        stride = -(-len(x1) // MOST_RIDERS)
        shown = x1[::stride], x2[::stride]
        drawn.append(marks.riders(W, *shown, size=0.32, **CLASS_STYLES[side]))

    distance = reach * np.linspace(-1, 1, 61) ** 3
    slope = np.linalg.norm(W[-1, 1:])
    template = say("profile.hover", step=trial.run.steps[-1])
    return Panel(
        "profile",
        say("profile.title"),
        say("profile.description", slope=slope),
        Axis(say("axis.distance"), -reach, reach),
        Axis(say("axis.probability"), -0.1, 1.1),
        drawn,
        [hover(marks.still(distance), marks.still(sigmoid(slope * distance)), template)],
        note=say("note.some_drawn") if thinned else "",
    )

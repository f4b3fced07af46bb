"""The decision boundary over the points."""

import math

import numpy as np

from lrviz.core import model
from lrviz.figures import marks
from lrviz.figures.axes import Axis
from lrviz.figures.panel import Panel, Trace, hover
from lrviz.figures.subject import BAYES, BEST, CLASS_STYLES, Subject


def boundary(subject: Subject) -> Panel:
    trial, say = subject.trial, subject.say
    W, X, landscape = trial.run.weights, trial.problem.X, trial.landscape
    reach = math.ceil(np.abs(X[:, 1:]).max() + 0.4)
    size = float(np.clip(1.4 * len(X) ** -0.33, 0.1, 0.32))

    drawn = [marks.field(W)]
    for side, x1, x2 in subject.by_class():
        drawn.append(marks.points(x1, x2, size=size, **CLASS_STYLES[side]))
    for ghost in subject.ghosts:
        drawn.append(marks.boundary(ghost.trial.run.weights[-1], **ghost.style(named=True)))
    drawn.append(marks.boundary(W, color="run", size=0.24))
    drawn.append(marks.boundary(trial.bayes, label=say("mark.bayes"), **BAYES))
    for name, w in (("best_fit", landscape.best_fit), ("max_margin", landscape.max_margin)):
        if w is not None:
            drawn.append(marks.boundary(w, label=say(f"mark.{name}"), **BEST))
    for side, x1, x2 in subject.by_class():
        corner = (2 * side - 1) * reach
        drawn.append(marks.misses(W, x1, x2, side, color="wrong", shape="ring", size=1.9 * size))
        color = CLASS_STYLES[side]["color"]
        drawn.append(marks.note(corner, corner, color=color, label=say("mark.class", side=side)))
    drawn.append(marks.handles("point", X[:, 1], X[:, 2]))

    return Panel(
        "boundary",
        say("boundary.title"),
        say("boundary.description", points=len(X), wrong=trial.run.wrong[-1], w=W[-1]),
        Axis("x₁", -reach, reach),
        Axis("x₂", -reach, reach),
        drawn,
        [_points_on_hover(subject)],
        note=say("boundary.note"),
        layout={"yaxis": {"scaleanchor": "x"}},
        extras={"inspects": True, "edits": True},
    )


def _points_on_hover(subject: Subject) -> Trace:
    """What each point does at the step on show. It is sent only once the pointer asks."""
    run, problem, say = subject.trial.run, subject.trial.problem, subject.say
    X, t = problem.X, problem.t
    place = marks.still(X[:, 1]), marks.still(X[:, 2])
    if subject.inspected is None:
        return hover(*place, say("boundary.hover"), t.astype("u1"))
    index = min(subject.inspected, len(run.steps) - 1)
    a = X @ run.weights[index]
    pulls = problem.scale * model.errors(a, t) * X.T
    facts = a, model.sigmoid(a), model.point_losses(a, t), *pulls
    template = say("boundary.hover") + say("boundary.inspect", step=run.steps[index])
    return hover(*place, template, t.astype("u1"), *map(marks.still, facts))

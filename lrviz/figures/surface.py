"""The loss surface in three dimensions, with the path on it."""

import math

from lrviz.core import Array
from lrviz.figures import axes, marks, slice
from lrviz.figures.marks import Mark
from lrviz.figures.panel import Panel
from lrviz.figures.subject import BAYES, BEST, Subject


def surface(subject: Subject) -> Panel:
    trial, say = subject.trial, subject.say
    x, y = slice.weight_axes(subject)
    w1, w2, z = slice.grid(subject, x, y)

    def lifted(mark: Mark, W: Array) -> Mark:
        return mark | {"z": slice.heights(subject, W[..., 1:2], W[..., 2:3]).ravel()}

    W, bayes, best = trial.run.weights, trial.bayes, trial.landscape.best_fit
    drawn = [lifted(marks.dot(*bayes[1:], size=0.65, label=say("mark.bayes"), **BAYES), bayes)]
    if best is not None:
        drawn.append(
            lifted(marks.dot(*best[1:], size=0.6, label=say("mark.best_fit"), **BEST), best)
        )
    for ghost in subject.ghosts:
        path = ghost.trial.run.weights
        drawn.append(
            lifted(marks.line(path[:, 1], path[:, 2], shape="square", **ghost.style()), path)
        )
    start = marks.dot(*W[0, 1:], color="run", shape="ring", size=0.5, label=say("mark.start"))
    drawn += [
        lifted(marks.trail(W[:, 1], W[:, 2], color="run", shape="circle"), W),
        lifted(start, W[0]),
    ]

    height = axes.logarithmic("J", say, 10**z)
    z_axis = height.plotly() | {"type": "linear"}
    z_axis["tickvals"] = [math.log10(value) for value in z_axis["tickvals"]]
    trace = {
        "type": "surface",
        "x": marks.still(w1),
        "y": marks.still(w2),
        "z": marks.still(z),
        "showscale": False,
        "colorscale": [[0, "#6f9cc0"], [1, "#dbe7f1"]],
        "opacity": 0.8,
        "contours": {axis: {"highlight": False} for axis in "xyz"},
        "hovertemplate": say("surface.hover") + "<extra></extra>",
    }
    scene = {
        "xaxis": x.plotly(),
        "yaxis": y.plotly(),
        "zaxis": z_axis,
        "aspectmode": "manual",
        "aspectratio": {"x": 1, "y": 1, "z": 0.8},
        "camera": {"eye": {"x": 1.95, "y": 0.75, "z": 1.0}, "center": {"x": 0, "y": 0, "z": -0.15}},
    }
    return Panel(
        "surface",
        say("surface.title"),
        say("surface.description", start=W[0, 1:], end=W[-1, 1:]),
        x,
        y,
        drawn,
        [trace],
        note=slice.caption(subject),
        layout={"scene": scene, "xaxis": {"visible": False}, "yaxis": {"visible": False}},
    )

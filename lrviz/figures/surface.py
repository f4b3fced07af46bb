"""The loss surface in three dimensions, with the path on it."""

import math
from collections.abc import Callable
from typing import Any, Unpack

import numpy as np

from lrviz.core import Array
from lrviz.figures import axes, marks, slice
from lrviz.figures.axes import Axis
from lrviz.figures.marks import Mark, Style
from lrviz.figures.panel import Panel, literal
from lrviz.figures.subject import Subject, references


def _titled(axis: Axis) -> dict[str, Any]:
    return axis.plotly() | {"title": {"text": literal(axis.title)}}


def surface(subject: Subject) -> Panel:
    trial, say = subject.trial, subject.say
    x, y = slice.weight_axes(subject)
    w1, w2, z = slice.grid(subject, x, y)

    two = subject.plane.path_weights

    def lifted(make: Callable[..., Mark], path: Array, **style: Unpack[Style]) -> Mark:
        first, second = path.T
        z = slice.heights(subject, np.atleast_1d(first), np.atleast_1d(second))
        return make(first, second, **style) | {"z": z}

    path = subject.plane.path(trial)
    drawn = [
        lifted(marks.dot, w[two], size=0.6, label=say(f"mark.{name}"), **look)
        for name, w, look in references(trial)
    ]
    drawn += [lifted(ghost.trail, subject.plane.path(ghost.trial)) for ghost in subject.ghosts]
    drawn += [
        lifted(marks.trail, path, color="run", shape="circle"),
        lifted(marks.dot, path[0], color="run", shape="ring", size=0.5, label=say("mark.start")),
    ]

    height = axes.logarithmic("J", say, 10**z)
    ticks = [math.log10(value) for value, _ in height.ticks]
    z_axis = _titled(height) | {"type": "linear", "tickvals": ticks}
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
        "xaxis": _titled(x),
        "yaxis": _titled(y),
        "zaxis": z_axis,
        "aspectmode": "manual",
        "aspectratio": {"x": 1, "y": 1, "z": 0.8},
        "camera": {"eye": {"x": 2.15, "y": 0.83, "z": 1.1}, "center": {"x": 0, "y": 0, "z": -0.15}},
    }
    return Panel(
        "surface",
        say("surface.title"),
        say("surface.description", start=path[0], end=path[-1]),
        x,
        y,
        drawn,
        [trace],
        note=slice.caption(subject),
        layout={"scene": scene, "xaxis": {"visible": False}, "yaxis": {"visible": False}},
    )

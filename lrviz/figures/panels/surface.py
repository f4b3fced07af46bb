"""The loss surface in three dimensions, with the path on it."""

import math
from collections.abc import Callable
from typing import Any, Unpack

import numpy as np

from lrviz.core import Array
from lrviz.figures import axes, marks
from lrviz.figures.axes import Axis
from lrviz.figures.context import Context, references
from lrviz.figures.marks import Mark, Style
from lrviz.figures.panel import Panel, literal
from lrviz.figures.panels import slice


def surface(context: Context) -> Panel:
    run, say = context.run, context.say
    x, y = slice.weight_axes(context)
    w1, w2, z = slice.grid(context, x, y)

    def titled(axis: Axis) -> dict[str, Any]:
        return axis.plotly(say, 5) | {"title": {"text": literal(axis.title)}}

    two = context.plane.path_weights

    def lifted(make: Callable[..., Mark], path: Array, **style: Unpack[Style]) -> Mark:
        first, second = path.T
        z = slice.heights(context, np.atleast_1d(first), np.atleast_1d(second))
        return make(first, second, **style) | {"z": z}

    path = context.plane.path(run)
    drawn = [
        lifted(marks.dot, w[two], size=0.6, label=say(f"mark.{name}"), **look)
        for name, w, look in references(run)
    ]
    drawn += [
        lifted(pinned.trail, context.plane.path(pinned.run)) for pinned in context.pinned_runs
    ]
    drawn += [
        lifted(marks.trail, path, color="run", shape="circle"),
        lifted(marks.dot, path[0], color="run", shape="ring", size=0.5, label=say("mark.start")),
    ]

    # Plotly would draw this axis's title over its ticks, so the panel's note alone names J.
    height = axes.logarithmic("", say, 10**z)
    ticks = [math.log10(value) for value, _ in height.ticks]
    z_axis = titled(height) | {"type": "linear", "tickvals": ticks}
    trace = {
        "type": "surface",
        "name": "log₁₀ J",
        "x": marks.to_float32(w1),
        "y": marks.to_float32(w2),
        "z": marks.to_float32(z),
        "showscale": False,
        "colorscale": [[0, "#6f9cc0"], [1, "#dbe7f1"]],
        "opacity": 0.8,
        "contours": {axis: {"highlight": False} for axis in "xyz"},
        "hovertemplate": say("surface.hover") + "<extra></extra>",
    }
    scene = {
        "xaxis": titled(x),
        "yaxis": titled(y),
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
        note=slice.caption(context),
        layout={"scene": scene, "xaxis": {"visible": False}, "yaxis": {"visible": False}},
    )

"""A panel, and the Plotly figure that gives it axes, hover and zoom."""

from dataclasses import dataclass, field
from typing import Any

from lrviz.figures.axes import Axis
from lrviz.figures.marks import Mark

Trace = dict[str, Any]


@dataclass(frozen=True)
class Panel:
    name: str
    title: str
    description: str  # its text alternative
    x: Axis
    y: Axis
    marks: list[Mark]
    traces: list[Trace]
    note: str = ""
    small: bool = False  # half the height, so that two stack
    layout: dict[str, Any] = field(default_factory=dict)
    extras: dict[str, Any] = field(default_factory=dict)  # see Panel in player/scene.d.ts

    def figure(self) -> dict[str, Any]:
        """As a plain dict: validating a `go.Figure` takes longer than the whole run."""
        layout = {"xaxis": self.x.plotly(), "yaxis": self.y.plotly()}
        for key, value in self.layout.items():
            layout[key] = layout[key] | value if key in layout else value
        return {"data": self.traces, "layout": layout}


def hover(x: Any, y: Any, template: str, *columns: Any, **meta: Any) -> Trace:
    """An unseen trace that answers the pointer. The template's `customdata[i]` is column i.

    A click on it goes to that step if `seek` is set, or sets the setting named by `opens` to the
    point's columns.
    """
    return {
        "type": "scatter",
        "mode": "none",
        "x": x,
        "y": y,
        "customdata": list(columns),
        "hovertemplate": template + "<extra></extra>",
        "meta": meta,
    }

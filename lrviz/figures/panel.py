"""A panel, and the Plotly figure that gives it axes, hover and zoom."""

import html
from dataclasses import dataclass, field
from typing import Any

from lrviz.content import Language
from lrviz.figures.axes import Axis
from lrviz.figures.marks import Mark, Role, Text

Trace = dict[str, Any]
ONE_SCALE = {"yaxis": {"scaleanchor": "x"}}  # a layout in which a unit is as tall as it is wide
NO_ZOOM = {"xaxis": {"fixedrange": True}, "yaxis": {"fixedrange": True}}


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
    note_role: Role | None = None  # the marks that the note explains, if it is a key to some
    small: bool = False  # half the height, so that two stack
    layout: dict[str, Any] = field(default_factory=dict)
    extras: dict[str, Any] = field(default_factory=dict)  # see PanelData in player/scene.d.ts

    @property
    def has_one_scale(self) -> bool:
        return "scaleanchor" in self.layout.get("yaxis", {})

    @property
    def is_3d(self) -> bool:
        return "scene" in self.layout

    def figure(self, say: Language) -> dict[str, Any]:
        """As a plain dict: validating a `go.Figure` takes longer than the whole run."""
        # The player lengthens an axis to give both one scale, and it then needs more ticks.
        beyond = 10 if self.has_one_scale else 0
        layout = {
            "xaxis": self.x.plotly(say, 7, beyond=beyond),
            "yaxis": self.y.plotly(say, 5 if self.small else 7, beyond=beyond),
        }
        for key, value in self.layout.items():
            layout[key] = layout[key] | value if key in layout else value
        return {"data": self.traces, "layout": layout}

    def described(self, say: Language) -> dict[str, Any]:
        """The panel as the player receives it."""
        kept = ("name", "title", "note", "note_role", "description", "small", "marks")
        computed = {"figure": self.figure(say), "axisTitles": [self.x.title, self.y.title]}
        return {key: getattr(self, key) for key in kept} | computed | self.extras


@dataclass(frozen=True)
class TablePanel:
    """A panel of text in columns. The first row is the heading."""

    name: str
    title: str
    rows: list[list[Text]]
    remark: str = ""  # under the table
    total: bool = False  # whether the last row is set apart

    def described(self, say: Language) -> dict[str, Any]:
        return dict(vars(self))


@dataclass(frozen=True)
class CodePanel:
    """A program, with its lines counted from 1."""

    name: str
    title: str
    lines: list[str]
    lit: list[tuple[int, int]]  # at each recorded step, the first and the last line at work
    remarks: list[str]  # and what they have just computed

    def described(self, say: Language) -> dict[str, Any]:
        return dict(vars(self))


AnyPanel = Panel | TablePanel | CodePanel


def diagram(
    name: str,
    title: str,
    description: str,
    x_range: tuple[float, float],
    y_range: tuple[float, float],
    marks: list[Mark],
) -> Panel:
    """A panel that shows no axes."""
    hidden = {"visible": False, "fixedrange": True}
    layout = {"xaxis": hidden, "yaxis": hidden}
    return Panel(
        name, title, description, Axis("", *x_range), Axis("", *y_range), marks, [], layout=layout
    )


def literal(text: str) -> str:
    """A user's text for Plotly, which would otherwise read tags, $LaTeX$ and %{…} in it."""
    return html.escape(text, quote=False).replace("$", "&#36;").replace("%{", "&#37;{")


def hover(x: Any, y: Any, template: str, *columns: Any, **meta: Any) -> Trace:
    """An invisible trace that answers the pointer. The template's `customdata[i]` is column i.

    A click on it goes to that step if `seek` is set, or sets the setting named by `opens` to the
    point's columns. An `invitation` to click is shown where there is Python to answer.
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

"""A run as an ordinary Plotly figure, made from the marks that the player draws.

The figure is a plain dict until the last moment, since the site has no Plotly for Python.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from lrviz.content import Language, language, languages
from lrviz.engine.training import checkpoints
from lrviz.export.figure import grid, labels, traces
from lrviz.export.figure.grid import LINE, Cell
from lrviz.export.figure.look import EM, color, text_at
from lrviz.export.figure.traces import Layer
from lrviz.figures.axes import Axis
from lrviz.figures.context import Context
from lrviz.figures.panel import CodePanel, Panel, TablePanel, literal
from lrviz.figures.scene import readouts
from lrviz.figures.views import Maker, panels_of
from lrviz.runs.fields import Choice
from lrviz.runs.run import PICTURED_STEPS, Run

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

Layout = dict[str, Any]
CONTROLS_HEIGHT = 90  # of Play and the slider
FRAME_MS = 80
MAX_TICK_LETTERS = 10  # longer labels would overlap on the x axis, and be cut off on the y axis


def run_figure(run: Run, view: str, lang: str) -> Figure:
    say = language(Choice(languages()).read("lang", lang))
    return animated(Context.of(run, say), panels_of(view, run.settings))


def animated(context: Context, makers: Sequence[Maker]) -> Figure:
    """A figure that opens on the last step, and has frames to play the run."""
    from plotly.graph_objects import Figure

    last, say = len(context.run.steps) - 1, context.say
    with np.errstate(all="ignore"):  # a run that blew up has places far out of view
        cells = grid.on_a_page(_panels(context, makers))
        subplots = Subplots(context, cells, grid.PAGE_WIDTH, last)
        names = {step: str(context.run.steps[step]) for step in _framed(context.run)}
        frames = [subplots.frame(step) | {"name": name} for step, name in names.items()]
        figure = subplots.figure_dict()
    layout = figure["layout"] | _controls(list(names.values()), say) | {"template": "none"}
    layout["margin"]["b"] = CONTROLS_HEIGHT
    layout["height"] += CONTROLS_HEIGHT
    return Figure(figure["data"], layout, frames)


def _framed(run: Run) -> list[int]:
    """Which recorded steps get a frame. Each frame holds the whole path so far, so of a long run
    only some do, spread evenly on a log axis."""
    if len(run.steps) <= PICTURED_STEPS + 1:
        return list(range(len(run.steps)))
    wanted = [0, *checkpoints(int(run.steps[-1]), PICTURED_STEPS)]
    return sorted(set(np.searchsorted(run.steps, wanted).tolist()))


def slide(context: Context, makers: Sequence[Maker], step: int) -> dict[str, Any]:
    """One recorded step, laid out for a slide."""
    with np.errstate(all="ignore"):
        cells = grid.on_a_slide(_panels(context, makers))
        figure = Subplots(context, cells, grid.SLIDE_WIDTH, step).figure_dict()
    figure["layout"]["width"] = grid.SLIDE_WIDTH
    return figure


def _panels(context: Context, makers: Sequence[Maker]) -> list[Panel | TablePanel]:
    panels = (make(context) for make in makers)
    return [panel for panel in panels if not isinstance(panel, CodePanel)]


class Subplots:
    """Panels as the subplots of one figure, which shows the recorded step `step`."""

    def __init__(self, context: Context, cells: list[Cell], width: float, step: int) -> None:
        self.context, self.say, self.step = context, context.say, step
        self.width, self.height = width, max(cell.bottom for cell in cells)
        self.readouts = readouts(context)
        self.layout: Layout = {"annotations": list(map(self._heading, cells))}
        self.layers: list[Layer] = []
        for number, cell in enumerate(cells, 1):
            self.layers += self._subplot(cell, "" if number == 1 else str(number))

    def figure_dict(self) -> dict[str, Any]:
        """The whole figure, without frames or controls."""
        top = round(LINE * (4 + len(self.context.pinned_runs)))
        title = self._title(self.step) | {"x": 0, "xref": "paper", "font": {"size": 1.1 * EM}}
        title |= {"y": 1, "yanchor": "top", "pad": {"t": LINE, "l": EM}}
        layout = {
            "title": title,
            "height": round(self.height) + top,
            "margin": {"l": 0, "r": 0, "t": top, "b": 0},
            "font": {
                "family": "Arial, Helvetica, sans-serif",
                "size": 0.9 * EM,
                "color": color("text"),
            },
            "paper_bgcolor": color("paper"),
            "plot_bgcolor": color("paper"),
            "separators": self.say.point + self.say.thousands,
            "showlegend": False,
        }
        return {
            "data": [layer.at(self.step) for layer in self.layers],
            "layout": self.layout | layout,
        }

    def frame(self, step: int) -> dict[str, Any]:
        """An animation frame, which holds only what changes from step to step."""
        moving = {
            index: {"type": layer.static["type"]} | layer.moving(step)
            for index, layer in enumerate(self.layers)
            if layer.moving
        }
        layout = {"title": self._title(step)}
        return {"data": list(moving.values()), "traces": list(moving), "layout": layout}

    def _title(self, step: int) -> Layout:
        """The model's formula. Under it come the step's numbers and the pinned runs' names."""
        say, context = self.say, self.context
        formula, *numbers = (text_at(text, step) for text in self.readouts)
        count = f"{say('player.step')} {say.format_field(context.run.steps[step], '')}"
        pins = (f"{pin.letter}: {pin.name}" for pin in context.pinned_runs)
        lines = "  ·  ".join([count, *numbers]), *pins
        return {"text": literal(formula), "subtitle": {"text": "<br>".join(map(literal, lines))}}

    def _heading(self, cell: Cell) -> Layout:
        notes = "".join(f"<br>{literal(line)}" for line in cell.notes)
        small = f'<span style="font-size:{0.8 * EM}px;color:{color("muted")}">{notes}</span>'
        return {
            "text": f"<b>{literal(cell.panel.title)}</b>{small}",
            "font": {"size": EM},
            "align": "left",
            "showarrow": False,
            "xref": "paper",
            "yref": "paper",
            "x": (cell.left + EM) / self.width,
            "y": 1 - cell.top / self.height,
            "xanchor": "left",
            "yanchor": "top",
        }

    def _subplot(self, cell: Cell, number: str) -> list[Layer]:
        """Adds its axes to the layout, and returns its traces."""
        left, top, width, height = cell.inside
        x_domain = np.clip(np.array([left, left + width]) / self.width, 0, 1).tolist()
        y_domain = np.clip(1 - np.array([top + height, top]) / self.height, 0, 1).tolist()
        domain, say = {"domain": {"x": x_domain, "y": y_domain}}, self.say
        if isinstance(cell.panel, TablePanel):
            return _with_attributes(domain, [traces.table(cell.panel)])

        panel = cell.filled(cell.panel)
        drawn = [layer for mark in panel.marks for layer in traces.layers(mark, panel, say)]
        if panel.is_3d:
            self.layout[f"scene{number}"] = panel.layout["scene"] | domain
            # The marks lie on the surface, and have to show through it.
            surfaces = _with_attributes({"opacity": 0.5}, list(map(Layer, panel.traces)))
            label_layer = labels.layer_3d(panel, say)
            return _with_attributes({"scene": f"scene{number}"}, [*surfaces, *drawn, label_layer])

        x, y = f"x{number}", f"y{number}"
        self.layout[f"xaxis{number}"] = _axis(panel.x, say) | {"domain": x_domain, "anchor": y}
        y_axis = _axis(panel.y, say, vertical=True) | {"domain": y_domain, "anchor": x}
        if panel.has_one_scale:
            y_axis["scaleanchor"] = x
        self.layout[f"yaxis{number}"] = y_axis
        label_layer = labels.LabelPlacer(panel, (width, height)).layer(say, self.step)
        return _with_attributes({"xaxis": x, "yaxis": y}, [*drawn, label_layer])


def _with_attributes(attributes: dict[str, Any], layers: list[Layer]) -> list[Layer]:
    return [Layer(layer.static | attributes, layer.moving) for layer in layers]


def _axis(axis: Axis, say: Language, *, vertical: bool = False) -> Layout:
    layout = axis.plotly(say, 7)
    angle = 0
    if not axis.ticks and max(map(len, layout["ticktext"])) > MAX_TICK_LETTERS:
        # There is room for only two such labels, and only if they run along the axis.
        for key in ("tickvals", "ticktext"):
            layout[key] = [layout[key][0], layout[key][-1]]
        angle = -90 if vertical else 0
    elif not axis.ticks:  # Plotly's own ticks follow a zoom or a new range
        del layout["tickvals"], layout["ticktext"]
    return layout | {
        "title": {"text": literal(axis.title), "standoff": 4},
        "constrain": "domain",
        "showgrid": False,
        "zeroline": False,
        "showline": True,
        "linecolor": color("muted"),
        "ticks": "outside",
        "ticklen": 4,
        "tickangle": angle,
        "exponentformat": "power",
        "automargin": False,
    }


def _controls(names: list[str], say: Language) -> Layout:
    def animate(label: str, frames: list[str | None] | None, milliseconds: int) -> Layout:
        # Plotly changes the title, a table and a surface only in a full redraw.
        frame = {"duration": milliseconds, "redraw": True}
        options = {
            "frame": frame,
            "transition": {"duration": 0},
            "mode": "immediate",
            "fromcurrent": True,
        }
        return {"label": label, "method": "animate", "args": [frames, options]}

    under = {"y": 0, "yanchor": "top", "xanchor": "left"}
    buttons = [animate(say("player.play"), None, FRAME_MS), animate(say("player.pause"), [None], 0)]
    menu = {"type": "buttons", "direction": "left", "buttons": buttons, "showactive": False}
    slider = {"steps": [animate(name, [name], 0) for name in names], "active": len(names) - 1}
    slider |= {
        "currentvalue": {"visible": False},
        "minorticklen": 0,
        "x": 0.25,
        "len": 0.72,
        "pad": {"t": 14},
    }
    return {
        "updatemenus": [menu | under | {"x": 0, "pad": {"l": EM, "t": 8}}],
        "sliders": [slider | under],
    }

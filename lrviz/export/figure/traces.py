"""A visible, named Plotly trace for each mark, and for a table."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import product, zip_longest

import numpy as np

from lrviz.analysis.evaluation import cutoff
from lrviz.content import Language
from lrviz.export.figure import geometry
from lrviz.export.figure.look import EM, SYMBOLS, color, text_at
from lrviz.figures.marks import Mark, Text
from lrviz.figures.panel import Panel, TablePanel, Trace, literal

SYMBOL_KINDS = ("points", "dot", "misses", "flagged", "riders")
ROW_HEIGHT = 2 * EM
SHADED_PROBABILITIES = (0.55, 0.65, 0.75, 0.85, 0.95)


@dataclass(frozen=True)
class Layer:
    """A trace, split into what holds still and what each frame gives anew."""

    static: Trace
    moving: Callable[[int], Trace] | None = None

    def at(self, step: int) -> Trace:
        return self.static | (self.moving(step) if self.moving else {})


def layers(mark: Mark, panel: Panel, say: Language) -> Iterator[Layer]:
    kind, shape = mark["kind"], mark.get("shape", "none")
    if kind in ("handles", "note") or (kind == "dot" and shape == "none"):
        return  # nothing of it is drawn but its label
    base: Trace = {"name": literal(name_of(mark, panel, say)), "type": "scatter"}
    color_name = mark.get("color", "text")
    line = {
        "color": color(color_name),
        "width": EM * mark.get("size", 0.15),
        "dash": mark.get("dash"),
    }
    if "z" in mark:
        base["type"] = "scatter3d"
        line["width"] *= 2  # WebGL draws it thinner

    def placed(style: Trace, part: slice = slice(None)) -> Layer:
        def data(step: int) -> Trace:
            found = geometry.places(mark, panel, step)
            return {axis: values[part] for axis, values in zip("xyz", found, strict=False)}

        if geometry.moves(mark):
            return Layer(base | style, data)
        return Layer(base | style | data(0))

    if kind == "areas":
        edge = {"color": color(color_name, 0.3), "width": 1}
        style: Trace = {
            "mode": "lines",
            "line": edge,
            "fill": "toself",
            "fillcolor": color(color_name, 0.075),
        }
        for x, y in zip(mark["x"], mark["y"], strict=True):
            closed = {"x": np.r_[x, x[0]], "y": np.r_[y, y[0]]}
            yield Layer(base | style | closed | {"hoverinfo": "skip", "showlegend": False})
    elif kind == "field":
        yield from _shading(mark, panel, base)
    elif kind in SYMBOL_KINDS:
        yield placed({"mode": "markers", "marker": _marker(mark, mark.get("size", 0.35))})
    elif kind == "arrow" and mark.get("shape") != "none":
        tip = {
            "symbol": "arrow",
            "angleref": "previous",
            "size": [0, EM],
            "color": color(color_name),
        }
        yield placed({"mode": "lines+markers", "line": line, "marker": tip})
    elif mark.get("beads") or (kind == "curve" and shape != "none"):
        yield placed({"mode": "lines+markers", "line": line, "marker": _marker(mark, 0.26)})
    else:
        yield placed({"mode": "lines", "line": line})
    if kind == "trail" and shape != "none":
        head = {"mode": "markers", "marker": _marker(mark, 0.38), "showlegend": False}
        yield placed(head, slice(-1, None))


def name_of(mark: Mark, panel: Panel, say: Language) -> str:
    """Its own name, or else the words of its label, or else what its role or colour stands for."""
    label = mark.get("label") or [""]
    words = label[0].strip(" =") if isinstance(label[0], str) else ""
    has_letters = any(map(str.isalpha, words))
    by_role, by_color = (say.texts.get(f"trace.{mark.get(key)}") for key in ("role", "color"))
    return mark.get("trace") or (words if has_letters else "") or by_role or by_color or panel.title


def _marker(mark: Mark, radius: float) -> Trace:
    shape: str = mark["shape"]
    symbol, color_name = SYMBOLS.get(shape, shape), color(mark.get("color", "text"))
    if "z" in mark:  # three dimensions have no star, and larger symbols
        return {
            "symbol": symbol.replace("star", "square-open"),
            "color": color_name,
            "size": 0.7 * EM * radius,
        }
    edge = {"width": 1.5} if symbol.endswith("open") else {"width": 0.6, "color": color("paper")}
    return {"symbol": symbol, "color": color_name, "size": 2 * EM * radius, "line": edge}


def _shading(mark: Mark, panel: Panel, base: Trace) -> Iterator[Layer]:
    """Translucent regions in which a class is more and more probable, lying on one another.

    Plotly would hide a heatmap while it plays, and export it as a bitmap.
    """
    grid = cache(partial(geometry.places, mark, panel))

    def region(sign: int, least: float, step: int) -> Trace:
        x, y, scores = grid(step)
        return dict(zip("xy", geometry.region_above(least, x, y, sign * scores), strict=True))

    look: Trace = {"mode": "lines", "line": {"width": 0}, "fill": "toself"}
    look |= {"hoverinfo": "skip", "showlegend": False}
    for (sign, hue), y in product(((-1, "shade0"), (1, "shade1")), SHADED_PROBABILITIES):
        fill = {"fillcolor": color(hue, 0.055)}
        yield Layer(base | look | fill, partial(region, sign, float(cutoff(y))))


def table(panel: TablePanel) -> Layer:
    heading, *rows = panel.rows

    def columns(rows: list[list[Text]], step: int) -> list[list[str]]:
        texts = ([literal(text_at(cell, step)) for cell in row] for row in rows)
        return list(map(list, zip_longest(*texts, fillvalue="")))

    def cells(rows: list[list[Text]], fill: str, step: int) -> Trace:
        look = {"height": ROW_HEIGHT, "align": ["left", "right"], "line": {"color": color("wash")}}
        return look | {"values": columns(rows, step), "fill": {"color": color(fill)}}

    static = {
        "type": "table",
        "name": literal(panel.title),
        "header": cells([heading], "wash", 0),
        "columnwidth": [3 + max(map(len, column)) for column in columns(panel.rows, -1)],
    }
    return Layer(static, lambda step: {"cells": cells(rows, "paper", step)})

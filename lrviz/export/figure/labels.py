"""A panel's labels as one trace of text, each on the clearest side of its mark.

Plotly has no way to keep labels apart, so their sizes are estimated here. Places are in pixels
from the panel's lower left corner.
"""

from dataclasses import dataclass
from functools import partial
from itertools import pairwise, product

import numpy as np
from numpy.typing import NDArray

from lrviz.content import Language
from lrviz.core import Array
from lrviz.export.figure import geometry
from lrviz.export.figure.look import EM, color, text_at
from lrviz.export.figure.traces import Layer
from lrviz.figures.axes import Axis
from lrviz.figures.marks import Mark
from lrviz.figures.panel import Panel, Trace, literal

SIDES = ((0, 1), (1, 0), (-1, 1), (0, -1), (-1, 0), (1, -1), (-1, -1), (1, 1))
TEXT_POSITIONS = {-1: "middle left", 0: "middle center", 1: "middle right"}
GAPS = (0.6 * EM, 1.2 * EM, 2.2 * EM, 3.4 * EM)
# How far along a line its label may stand, best first.
SHARES = (0.9, 0.1, 0.75, 0.25, 0.6, 0.4)
# What a choice costs, against 1 for each drawn place that the label would cover.
OVERLAP_COST, GAP_COST = 1000, 0.4
LINE_HEIGHT = 1.1 * EM
PADDING = 3  # kept clear around a label
LETTER_WIDTH = 0.6  # of the height of the text


@dataclass(frozen=True)
class Placement:
    share: float = 1  # how far along its mark the label is anchored, from 0 to 1
    side: tuple[int, int] = (0, 0)  # the direction from the anchor to the label
    gap: float = 0  # between the anchor and the label


IN_COLUMN = Placement(1, (1, 0), GAPS[0])


class LabelPlacer:
    def __init__(self, panel: Panel, size: tuple[float, float]) -> None:
        self.panel, self.size = panel, np.array(size)
        # The labels of curves by step may stand to the right of the axes.
        self.corner = self.size + np.array([1.1 * EM * panel.extras.get("gutter", 0), 0])

    def layer(self, say: Language, step: int) -> Layer:
        """The sides are chosen at this step, and kept in every frame so that nothing jumps."""
        marks = [mark for mark in self.panel.marks if mark.get("label")]
        chosen = self._choose(marks, step)

        def moving(step: int) -> Trace:
            found = self._boxes(marks, chosen, step)
            # The text is attached by the edge that faces its mark, so it stays near at any width.
            edges = [
                centre - (placement.side[0] * half_size[0], 0)
                for (centre, half_size), placement in zip(found, chosen, strict=True)
            ]
            # Plotly hides a text that is attached outside the axes.
            x, y = np.clip(np.reshape(edges, (-1, 2)) / self.size, 0, 0.999).T
            texts = [literal(text_at(mark["label"], step)) for mark in marks]
            return {"x": _value(self.panel.x, x), "y": _value(self.panel.y, y), "text": texts}

        sides = [TEXT_POSITIONS[placement.side[0]] for placement in chosen]
        static: Trace = text_trace(marks, say) | {"textposition": sides, "cliponaxis": False}
        static["textfont"]["shadow"] = ", ".join([f"0 0 2px {color('paper')}"] * 3)
        return Layer(static, moving)

    def _choose(self, marks: list[Mark], step: int) -> list[Placement]:
        drawn = [m for m in self.panel.marks if m["kind"] not in ("field", "areas", "handles")]
        pixels = [self._covered_pixels(mark, step) for mark in drawn]
        occupied = np.vstack([np.empty((0, 2)), *pixels])
        taken: list[tuple[Array, Array]] = []

        def cost(mark: Mark, placement: Placement) -> float:
            centre, half_size = self._box(mark, placement, step)
            overlaps = sum((abs(centre - at) < half_size + other).all() for at, other in taken)
            covered = (abs(occupied - centre) < half_size + PADDING).all(axis=1).sum()
            return float(OVERLAP_COST * overlaps + covered + GAP_COST * placement.gap)

        chosen = {i: IN_COLUMN for i, mark in enumerate(marks) if mark.get("stacked")}
        taken += self._boxes([marks[i] for i in chosen], list(chosen.values()), step)
        # Of the others, those with the least choice go first.
        others = [i for i in range(len(marks)) if i not in chosen]
        for i in sorted(others, key=lambda i: len(_choices(marks[i]))):
            chosen[i] = min(_choices(marks[i]), key=partial(cost, marks[i]))
            taken.append(self._box(marks[i], chosen[i], step))
        return [chosen[i] for i in range(len(marks))]

    def _boxes(
        self, marks: list[Mark], chosen: list[Placement], step: int
    ) -> list[tuple[Array, Array]]:
        """Stacked labels keep the order of their curves: they are pushed apart, then into view."""
        boxes = [self._box(*pair, step) for pair in zip(marks, chosen, strict=True)]
        stacked = (box[0] for box, mark in zip(boxes, marks, strict=True) if mark.get("stacked"))
        column = sorted((at for at in stacked if np.isfinite(at[1])), key=lambda at: at[1])
        for lower, upper in pairwise(column):
            upper[1] = max(upper[1], lower[1] + LINE_HEIGHT)
        for above, centre in enumerate(reversed(column)):
            centre[1] = min(centre[1], self.size[1] - (above + 0.5) * LINE_HEIGHT)
        return boxes

    def _box(self, mark: Mark, placement: Placement, step: int) -> tuple[Array, Array]:
        """The centre and half the size of a label. The centre is NaN if its mark is out of view."""
        letters = len(text_at(mark["label"], step))
        half_size = _height(mark) * np.array([LETTER_WIDTH * letters, 1.2]) / 2
        if mark["kind"] == "note":
            anchor = self._pixels(mark, step)[0]
            if "belowTop" in mark:
                anchor[1] = self.size[1] - EM * mark["belowTop"]
        else:
            if _is_point(mark):
                seen = self._pixels(mark, step)[-1:]
            else:
                seen = self._covered_pixels(mark, step)
            seen = seen[self._in_view(seen)]
            if not len(seen):
                return np.full(2, np.nan), half_size
            anchor = seen[round(placement.share * (len(seen) - 1))]
        side = np.array(placement.side)
        centre = anchor + side * (half_size + placement.gap / (np.hypot(*side) or 1))
        lowest = half_size + PADDING
        highest = np.maximum(self.corner - half_size - PADDING, lowest)
        return np.clip(centre, lowest, highest), half_size

    def _pixels(self, mark: Mark, step: int) -> Array:
        x, y = geometry.places(mark, self.panel, step)[:2]
        shares = np.column_stack([_share(self.panel.x, x), _share(self.panel.y, y)])
        return np.asarray(shares * self.size)

    def _in_view(self, pixels: Array) -> NDArray[np.bool_]:
        return np.asarray(((pixels >= -1) & (pixels <= self.size + 1)).all(axis=1))

    def _covered_pixels(self, mark: Mark, step: int) -> Array:
        """Places that a mark covers: its symbols, or many along its line."""
        pixels = self._pixels(mark, step)
        if mark["kind"] == "dot":  # it matters more than one point in a cloud
            return np.repeat(pixels, 0 if mark.get("shape") == "none" else 20, axis=0)
        if mark["kind"] in ("points", "misses", "flagged", "riders", "note") or len(pixels) < 2:
            return pixels
        along = np.r_[0, np.cumsum(np.nan_to_num(np.hypot(*np.diff(pixels, axis=0).T)))]
        even = np.linspace(0, along[-1], int(np.clip(along[-1] / 5, 2, 1000)))
        return np.column_stack([np.interp(even, along, values) for values in pixels.T])


def layer_3d(panel: Panel, say: Language) -> Layer:
    """The camera turns, so the labels simply take turns at the two sides of their marks."""
    marks = [mark for mark in panel.marks if mark.get("label")]

    def moving(step: int) -> Trace:
        ends = [[values[-1] for values in geometry.places(mark, panel, step)] for mark in marks]
        texts = [literal(text_at(mark["label"], step)) for mark in marks]
        return dict(zip("xyz", np.transpose(ends), strict=True)) | {"text": texts}

    sides = [("middle right", "middle left")[i % 2] for i in range(len(marks))]
    return Layer(text_trace(marks, say) | {"type": "scatter3d", "textposition": sides}, moving)


def text_trace(marks: list[Mark], say: Language) -> Trace:
    colors = [color(mark.get("color", "text")) for mark in marks]
    return {
        "type": "scatter",
        "name": say("trace.labels"),
        "mode": "text",
        "textfont": {"color": colors, "size": list(map(_height, marks))},
        "hoverinfo": "skip",
        "showlegend": False,
    }


def _height(mark: Mark) -> float:
    return float(EM * (mark.get("size", 0.9) if mark["kind"] == "note" else 0.9))


def _is_point(mark: Mark) -> bool:
    return mark["kind"] in ("dot", "trail")


def _choices(mark: Mark) -> list[Placement]:
    if mark["kind"] == "note":
        return [Placement()]
    if not _is_point(mark):
        return [Placement(share, side, PADDING) for share, side in product(SHARES, SIDES)]
    return [Placement(1, side, gap) for gap, side in product(GAPS, SIDES)]


def _share(axis: Axis, values: Array) -> Array:
    """How far along the axis each value is, from 0 to 1."""
    scaled = np.log10 if axis.log else np.asarray
    low, high = scaled([axis.low, axis.high])
    return np.asarray((scaled(values.astype(float)) - low) / (high - low))


def _value(axis: Axis, shares: Array) -> Array:
    if axis.log:
        return np.asarray(axis.low ** (1 - shares) * axis.high**shares)
    return axis.low + shares * (axis.high - axis.low)

"""Where a mark is at one recorded step. The player works out the same places between steps."""

from collections.abc import Iterable
from typing import Any

import contourpy
import numpy as np

from lrviz.core import Array
from lrviz.core.model import sigmoid
from lrviz.figures.marks import Mark
from lrviz.figures.panel import Panel

# Places along each side of the grid for a curved score. A flat one needs only the corners.
SHADING_SIDE, CURVE_SIDE = 48, 128
Places = tuple[Array, ...]  # x, y and perhaps z. A NaN breaks a line.


def moves(mark: Mark) -> bool:
    """Whether the mark changes from step to step."""
    match mark["kind"]:
        case "trail" | "curve" | "morph" | "flagged":
            return True
        case "dot":
            series = [mark["x"], mark["y"]]
        case "arrow":
            series = [*mark["x"], *mark["y"]]
        case _:
            series = mark.get("w", [])
    return any(np.size(values) > 1 for values in series)


def places(mark: Mark, panel: Panel, step: int) -> Places:
    """The coordinates of a mark. `step` is an index into the recorded steps."""
    names = [name for name in "xyz" if name in mark]
    x_range, y_range = np.array([panel.x.low, panel.x.high]), np.array([panel.y.low, panel.y.high])
    match mark["kind"]:
        case "line" | "points":
            return tuple(mark[name] for name in names)
        case "dot" | "note":
            return tuple(_at([mark[name]], step) for name in names)
        case "arrow":
            return _at(mark["x"], step), _at(mark["y"], step)
        case "trail":
            reached = int(mark["pace"][step]) if "pace" in mark else step
            return tuple(mark[name][: reached + 1] for name in names)
        case "morph":
            return mark["x"][step], mark["y"][step]
        case "curve":
            part = slice(*mark["starts"][step : step + 2].astype(int))
            return mark["x"][part] / 255, mark["y"][part] / 255
        case "rule":
            at = np.full(2, mark["at"])
            return (at, y_range) if mark["axis"] == "x" else (x_range, at)
        case "flagged":
            flags = np.unpackbits(mark["bits"][step], count=len(mark["x"])).astype(bool)
            return mark["x"][flags], mark["y"][flags]
    return _of_model(mark, _at(mark["w"], step), x_range, y_range)


def _of_model(mark: Mark, w: Array, x_range: Array, y_range: Array) -> Places:
    """The coordinates of a mark that is computed from the weights, such as the boundary."""
    (left, right), (bottom, top) = x_range, y_range

    def score(x: Array, y: Array) -> Array:
        x, y = x.astype(float), y.astype(float)
        radius, terms = np.hypot(x, y), mark.get("terms", [])
        features = [x, y, *(x**i * y**j * (radius**k if k else 1) for i, j, k in terms)]
        return np.asarray(w[0] + sum(map(np.multiply, w[1:], features, strict=True)))

    def grid(side: int) -> Places:
        x, y = np.linspace(left, right, side), np.linspace(bottom, top, side)
        return x, y, score(x[None, :], y[:, None])

    match mark["kind"]:
        case "field":
            return grid(SHADING_SIDE if mark["terms"] else 2)
        case "boundary":
            contours = contourpy.contour_generator(*grid(CURVE_SIDE if mark["terms"] else 2))
            return _joined(contours.lines(0))
        case "misses":
            wrong = (score(mark["x"], mark["y"]) > 0) != mark["side"]
            return mark["x"][wrong], mark["y"][wrong]
        case "riders":
            a = score(mark["x"], mark["y"])
            return a / (np.hypot(*w[1:]) or np.nan), sigmoid(a)
        case "bent":
            x = np.linspace(left, right, 4 * CURVE_SIDE)
            return x, sigmoid(score(x, 0 * x))
        case "profile":
            bias, slope = (0, np.linalg.norm(w[1:])) if mark["fromBoundary"] else w
            # The places crowd where the sigmoid bends, however steep it is.
            bends = (mark["table"]["score"].astype(float) - bias) / (slope or 1)
            x = np.unique(np.clip(np.r_[x_range, bends], left, right))
            return x, sigmoid(bias + slope * x)
    raise ValueError(f"no places are known for a mark of the kind {mark['kind']}")


def region_above(least: float, x: Array, y: Array, z: Array) -> Places:
    """The outlines of where z, on a grid of x and y, is above a value. Holes run the other way."""
    contours = contourpy.contour_generator(x, y, z, fill_type="OuterOffset")
    regions = zip(*contours.filled(least, np.inf), strict=True)
    return _joined(ring for points, starts in regions for ring in np.split(points, starts[1:-1]))


def _joined(lines: Iterable[Any]) -> Places:
    """Several lines as one, with a NaN between them."""
    parts = [np.vstack([[np.nan] * 2, line]) for line in lines]
    return tuple(np.vstack([np.empty((0, 2)), *parts])[1:].T)


def _at(series: list[Any], step: int) -> Array:
    """The value of each series at a step. One with a single value holds still."""
    return np.array([np.ravel(values)[min(step, np.size(values) - 1)] for values in series], float)

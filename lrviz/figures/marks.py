"""The kinds of mark that the player can draw. `player/scene.d.ts` describes the same shapes.

An array with one entry per recorded step moves during playback; a single number holds still.
Colours are names from `player/theme.css`, so that they follow the theme. Sizes are in em.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lrviz.core import Array
from lrviz.core.model import sigmoid

Mark = dict[str, Any]
Dash = Literal["solid", "dash", "dot", "dashdot"]
Symbol = Literal["circle", "ring", "diamond", "star", "cross", "square", "up", "down", "none"]
# What a mark stands for. A lesson's step can hide marks by this, or hold them back for its answer.
Role = Literal[
    "boundary",
    "shading",
    "wrong",
    "bayes",
    "best_fit",
    "firth",
    "max_margin",
    "safe_step",
    "first_step",
    "curve",
    "result",
    "unseen_loss",
    "counts",
    "roc_point",
    "auc",
]


class PerStep:
    """A short text for each recorded step."""

    def __init__(self, texts: str | Iterable[str]) -> None:
        self.joined = texts if isinstance(texts, str) else "|".join(texts)

    def at(self, step: int) -> str:
        texts = self.joined.split("|")
        return texts[min(step, len(texts) - 1)]


Text = Sequence[str | PerStep]


class Style(TypedDict, total=False):
    color: str
    size: float  # a symbol's radius, a line's width, or a text's height
    dash: Dash
    shape: Symbol
    label: Text
    trace: str  # its name in a Plotly figure, where its label or its role does not give one
    role: Role
    beads: bool  # on a trail, a small symbol at each step


class Look(TypedDict, total=False):
    """The part of a style that stays the same for one thing in every panel."""

    color: str
    dash: Dash
    shape: Symbol
    role: Role


# The player turns a score into a probability only by looking it up here.
_SCORES = np.r_[-1e9, np.sinh(np.linspace(-3, 3, 49)), 1e9]
SIGMOID_TABLE = {"score": _SCORES.astype("f4"), "y": sigmoid(_SCORES).astype("f4")}


def to_float32(values: ArrayLike) -> Any:
    """Single precision, which is finer than a pixel and half the size, where it has the range."""
    array = np.asarray(values, dtype=float)
    sizes = np.abs(array)
    largest = sizes.max(initial=0)
    in_range = largest < 1e37 and sizes.min(initial=1, where=array != 0) > 1e-37
    # A small spread about a large value, as in a column of times, needs every digit.
    resolved = array.size < 2 or np.ptp(array) > 1e-3 * largest
    return array.astype("f4") if in_range and resolved else array


def _mark(kind: str, style: Style, **data: Any) -> Mark:
    if isinstance(label := style.get("label"), str):
        style = {**style, "label": [label] if label else []}
    return {"kind": kind, **data, **style}


def trail(x: Array, y: Array, **style: Unpack[Style]) -> Mark:
    """A line that grows step by step, with a symbol and its label at the head."""
    return _mark("trail", style, x=x, y=y)


def line(x: ArrayLike, y: ArrayLike, **style: Unpack[Style]) -> Mark:
    """A line that is always whole. Its label goes wherever there is room, from the end back."""
    return _mark("line", style, x=to_float32(x), y=to_float32(y))


def curve(curves: Sequence[tuple[Array, Array]], **style: Unpack[Style]) -> Mark:
    """A line within the unit square for each recorded step. A coordinate takes one byte."""
    xs, ys = zip(*curves, strict=True)
    x, y = (np.rint(255 * np.concatenate(parts)).astype("u1") for parts in (xs, ys))
    starts = np.cumsum([0, *map(len, xs)]).astype("f4")
    return _mark("curve", style, x=x, y=y, starts=starts)


def morph(x: Array, y: Array, **style: Unpack[Style]) -> Mark:
    """A line that changes its shape. Its places have a row for each recorded step."""
    return _mark("morph", style, x=x.astype("f4"), y=y.astype("f4"))


def dot(x: float | Array, y: float | Array, **style: Unpack[Style]) -> Mark:
    return _mark("dot", style, x=x, y=y)


def arrow(x: Sequence[Array], y: Sequence[Array], **style: Unpack[Style]) -> Mark:
    """A straight line whose two ends move. It has a head unless its shape is "none"."""
    return _mark("arrow", style, x=list(x), y=list(y))


def rule(axis: Literal["x", "y"], at: float, **style: Unpack[Style]) -> Mark:
    """A line right across the panel, at this value of x or of y."""
    return _mark("rule", style, axis=axis, at=at)


def note(x: float, y: float, **style: Unpack[Style]) -> Mark:
    """A label centred on a place."""
    return _mark("note", style, x=x, y=y)


def points(x: ArrayLike, y: ArrayLike, **style: Unpack[Style]) -> Mark:
    return _mark("points", style, x=to_float32(x), y=to_float32(y))


def areas(outlines: Sequence[Array], **style: Unpack[Style]) -> Mark:
    """Translucent polygons, so the colour deepens where they lie on one another."""
    return _mark(
        "areas",
        style,
        x=[to_float32(o[:, 0]) for o in outlines],
        y=[to_float32(o[:, 1]) for o in outlines],
    )


@dataclass(frozen=True)
class Score:
    """A score over the plane: w₀ + w₁x + w₂y, plus a weight times xⁱyʲrᵏ for each term."""

    W: Array  # one row per recorded step, or a single row that holds still
    terms: Sequence[tuple[int, int, int]] = ()

    def data(self) -> dict[str, Any]:
        return {"w": list(self.W.T), "terms": list(self.terms)}


def field(score: Score) -> Mark:
    """The plane shaded by the probability that the score gives it."""
    return _mark("field", {"role": "shading"}, table=SIGMOID_TABLE, **score.data())


def boundary(score: Score, **style: Unpack[Style]) -> Mark:
    """Where the score is 0."""
    return _mark("boundary", style, **score.data())


def misses(score: Score, x: Array, y: Array, side: int, **style: Unpack[Style]) -> Mark:
    """A symbol on each of these points, of class `side`, that lies across the boundary."""
    return _mark("misses", style, x=to_float32(x), y=to_float32(y), side=side, **score.data())


def flagged(flags: NDArray[np.bool_], x: Array, y: Array, **style: Unpack[Style]) -> Mark:
    """A symbol on each point whose flag is set, with a row of flags to each recorded step."""
    return _mark(
        "flagged", style, x=to_float32(x), y=to_float32(y), bits=np.packbits(flags, axis=1)
    )


def profile(W: Array, *, from_boundary: bool = True, **style: Unpack[Style]) -> Mark:
    """The probability against the distance from the boundary, or against a lone feature."""
    return _mark("profile", style, w=list(W.T), table=SIGMOID_TABLE, fromBoundary=from_boundary)


def lone_profile(score: Score, **style: Unpack[Style]) -> Mark:
    """The probability against a lone feature, for a score with powers of it."""
    return _mark("bent", style, table=SIGMOID_TABLE, **score.data())


def riders(W: Array, x: Array, y: Array, **style: Unpack[Style]) -> Mark:
    """These points of the plane, placed on the profile."""
    return _mark(
        "riders", style, w=list(W.T), x=to_float32(x), y=to_float32(y), table=SIGMOID_TABLE
    )


def handles(name: str, x: ArrayLike, y: ArrayLike) -> Mark:
    """Places that can be dragged. The player reports the name, the index and the new place."""
    return _mark("handles", {}, name=name, x=to_float32(x), y=to_float32(y))

"""Fitting two weights by hand: an arrow among the points, and a place on the map of J."""

from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar

import numpy as np

from lrviz.content import Language
from lrviz.core import Array, model
from lrviz.course.demos.mirrored import MirroredClasses
from lrviz.figures import marks
from lrviz.figures.axes import Axis
from lrviz.figures.context import BEST, CLASS_STYLES
from lrviz.figures.contours import outlines
from lrviz.figures.marks import Mark, PerStep, Score
from lrviz.figures.panel import ONE_SCALE, Panel
from lrviz.figures.scene import Scene, playable, with_counter
from lrviz.runs.fields import Choice, Field, Parameters, evenly
from lrviz.runs.jobs import Jobs

# Both features are measured from the average student.
STUDENTS = MirroredClasses(20, (0.8, 0.5), seed=6)
X, T, loss = STUDENTS.X, STUDENTS.t, STUDENTS.loss
LIMIT = 3  # of either weight
STRETCH = 4
# Playback goes out from the student's own weights and comes back to them.
OUT_AND_BACK = np.minimum(1, 1.25 * (1 - np.abs(np.linspace(-1, 1, 61))))


@dataclass(frozen=True)
class ByHand(Parameters):
    w1: float = -2.0
    w2: float = 1.5
    motion: str = "turn"

    @property
    def fields(self) -> dict[str, Field]:
        weight = evenly(-LIMIT, LIMIT, 0.1)
        return {"w1": weight, "w2": weight, "motion": Choice(("turn", "stretch", "to_best"))}

    def dragged(self, x: float, y: float) -> list[tuple[str, str]]:
        return [(name, f"{np.clip(w, -LIMIT, LIMIT):z.1f}") for name, w in (("w1", x), ("w2", y))]


@cache
def best_weights() -> Array:
    return STUDENTS.minimum()


class ByHandDemo:
    defaults: ClassVar[ByHand] = ByHand()
    panel_names: ClassVar[tuple[str, ...]] = ("arrow", "students", "map")
    students: int
    w: Array
    J: float
    wrong: int
    moved_wrong: int
    best: Array
    best_J: float
    stretch: int
    confidence: Array
    line_effect: str
    closeness: str

    def __init__(self, settings: ByHand, say: Language, jobs: Jobs, **options: Any) -> None:
        self._settings, self._say = settings, say
        self.students, self.stretch = len(T), STRETCH
        self.w, self.best = np.array([settings.w1, settings.w2]), best_weights()
        self._W = self._path()
        ends = self._W[[0, len(self._W) // 2]]  # the student's own, and the furthest from them
        self.wrong, self.moved_wrong = model.mistakes(X, T, ends).astype(int).tolist()
        self.J, self.best_J = float(loss(self.w)), float(loss(self.best))
        self.confidence = 100 * model.sigmoid(np.abs(ends @ X.T)).mean(axis=1)
        parallel = abs(np.linalg.det(ends)) < 1e-9
        self.line_effect = "none" if not self.w.any() else "stays" if parallel else "turns"
        self.closeness = "close" if 1.02 * self.best_J > self.J else "far"

    def _path(self) -> Array:
        share = OUT_AND_BACK[:, None]
        if self._settings.motion == "turn":
            across = np.array([-self.w[1], self.w[0]])
            turned = np.cos(np.pi * share) * self.w + np.sin(np.pi * share) * across
            return np.asarray(turned.round(12))
        goal = STRETCH * self.w if self._settings.motion == "stretch" else self.best
        return np.asarray(self.w + share * (goal - self.w))

    def scene(self, panels: list[str]) -> Scene:
        say, W = self._say, self._W
        J, wrong = loss(W), model.mistakes(X, T, W).astype(int)
        readouts: list[marks.Text] = [
            [PerStep(say.each(wrong, "")), say("readout.wrong", total=len(T))],
        ]
        if "map" in panels:
            readouts.append(["J = ", PerStep(say.each(J, "1f"))])
        drawn = [self._map() if name == "map" else self._plane(name) for name in panels]
        scene = playable(self._settings, np.arange(len(W)), W, J, readouts, drawn, say)
        return with_counter(scene, "w =", (say.format_field(w, "1f") for w in W), seconds=7)

    def _handle(self) -> list[Mark]:
        return [
            marks.dot(*self.w, color="run", shape="ring", size=0.6),
            marks.handles("start", self.w[:1], self.w[1:]),
        ]

    def _plane(self, name: str) -> Panel:
        say, W = self._say, self._W
        score = Score(np.insert(W, 0, 0, axis=1))
        drawn = [marks.field(score), marks.boundary(score, color="run", size=0.2)]
        for side, look in enumerate(CLASS_STYLES):
            x1, x2 = X[side == T].T
            corner, label = 99 * (2 * side - 1), f"{'●◆'[side]} {say(f'exam.class{side}')}"
            drawn += [
                marks.points(x1, x2, size=0.3, **look),
                marks.misses(score, x1, x2, side, color="wrong", shape="ring", size=0.55)
                | {"role": "wrong"},
                marks.note(corner, corner, color=look["color"], label=label),
            ]
        if name == "arrow":
            origin, (w1, w2) = np.zeros(len(W)), W.T
            drawn += [
                marks.arrow((origin, w1), (origin, w2), color="text", size=0.2, label="w"),
                *self._handle(),
            ]
            # Playback comes back to the student's own arrow, so this one stays to show the result.
            x, y = np.outer(W[len(W) // 2], [0, 1])[..., None]
            label = say("by_hand.moved", wrong=self.moved_wrong)
            drawn.append(marks.arrow(x, y, color="second", dash="dash", label=label, role="result"))
        x, y = (Axis(say(f"by_hand.x{i}"), -LIMIT - 0.5, LIMIT + 0.5) for i in (1, 2))
        description = say("by_hand.plane_description", w=self.w, wrong=self.wrong, total=len(T))
        title, note = say("by_hand.plane"), say("boundary.note")
        return Panel(name, title, description, x, y, drawn, [], note, "wrong", layout=ONE_SCALE)

    def _map(self) -> Panel:
        say, (w1, w2) = self._say, self._W.T
        x, y = (Axis(title, -LIMIT - 0.3, LIMIT + 0.3) for title in ("w₁", "w₂"))
        drawn = [
            marks.areas(_contours(), color="contour"),
            marks.dot(*self.best, size=0.6, label=say("mark.best_fit"), **BEST),
            marks.dot(w1, w2, color="run", shape="circle", label=["J ", self._loss_text()]),
            *self._handle(),
        ]
        description = say("by_hand.map_description", w=self.w, J=self.J)
        return Panel("map", say("by_hand.map"), description, x, y, drawn, [])

    def _loss_text(self) -> PerStep:
        return PerStep(self._say.each(loss(self._W), "1f"))


@cache
def _contours() -> list[Array]:
    w = np.linspace(-LIMIT - 0.3, LIMIT + 0.3, 45)
    J = loss(np.stack(np.meshgrid(w, w), axis=-1))
    return [outline for _, outline in outlines(w, w, J, J.min() + 1.2 * np.arange(1, 11) ** 2)]

"""The model with one feature: from hours studied to the probability of passing an exam."""

from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from lrviz.content import Language
from lrviz.core import Array, model
from lrviz.figures import axes, marks
from lrviz.figures.axes import Axis
from lrviz.figures.context import BEST, CLASS_STYLES
from lrviz.figures.marks import Mark, PerStep
from lrviz.figures.panel import Panel
from lrviz.figures.scene import Scene, playable, with_counter
from lrviz.runs.fields import Field, Parameters, evenly
from lrviz.runs.jobs import Jobs

# Twelve made-up students.
HOURS = np.array([0.5, 1.5, 2, 3, 3.5, 4.5, 5, 6, 6.5, 7.5, 8.5, 9.5])
PASSED = np.array([0, 0, 0, 1, 0, 0, 1, 1, 0, 1, 1, 1])
# Playback follows one more student, who studies for longer and longer.
STUDIED = np.linspace(0, 10, 101)


@dataclass(frozen=True)
class Exam(Parameters):
    cutoff: float = 1.0
    w0: float = -4.0
    w1: float = 1.0
    hours: float = 6.0

    @property
    def fields(self) -> dict[str, Field]:
        return {
            "cutoff": evenly(0, 10, 0.25),
            "w0": evenly(-8, 0, 0.5),
            "w1": evenly(0.8, 3, 0.1),
            "hours": evenly(0, 10, 0.5),
        }


def _wrong_at(cutoff: float) -> NDArray[np.bool_]:
    return np.asarray((cutoff < HOURS) != PASSED)


class ExamDemo:
    defaults: ClassVar[Exam] = Exam()
    panel_names: ClassVar[tuple[str, ...]] = ("cutoff", "score", "sigmoid")
    students: int
    cutoff: float
    wrong: int
    best_cutoff: float
    fewest_wrong: int
    w: Array
    hours: float
    score: float
    boundary: float

    def __init__(self, settings: Exam, say: Language, jobs: Jobs, **options: Any) -> None:
        self._settings, self._say = settings, say
        self.students, self.cutoff, self.hours = len(HOURS), settings.cutoff, settings.hours
        self.wrong = int(_wrong_at(self.cutoff).sum())
        between = (HOURS[:-1] + HOURS[1:]) / 2
        self.best_cutoff = float(min(between, key=lambda cutoff: _wrong_at(cutoff).sum()))
        self.fewest_wrong = int(_wrong_at(self.best_cutoff).sum())
        self.w = np.array([settings.w0, settings.w1])
        self.score = settings.w0 + settings.w1 * self.hours
        self.boundary = -settings.w0 / settings.w1
        self._scores = settings.w0 + settings.w1 * STUDIED

    def scene(self, panels: list[str]) -> Scene:
        say, makers = self._say, (self._cutoff_panel, self._score_panel, self._sigmoid_panel)
        readouts: dict[str, marks.Text] = {
            "cutoff": [PerStep(str(self.wrong)), say("readout.wrong", total=self.students)],
            "score": ["a = ", PerStep(say.each(self._scores, "1f"))],
            "sigmoid": ["y = ", PerStep(say.each(model.sigmoid(self._scores), "2f"))],
        }
        W = np.tile(self.w, (len(STUDIED), 1))
        J = model.cross_entropy(model.with_ones(HOURS[:, None]), PASSED.astype(float), W)
        drawn = [makers[self.panel_names.index(name)]() for name in panels]
        own = [readouts[name] for name in panels]
        scene = playable(self._settings, np.arange(len(W)), W, J, own, drawn, say)
        return with_counter(scene, "x =", say.each(STUDIED, "1f"), seconds=5)

    def _panel(self, name: str, y: Axis, drawn: list[Mark]) -> Panel:
        say = self._say
        x = Axis(say("exam.hours"), -0.4, 10.4)
        return Panel(name, say(f"exam.{name}"), say(f"exam.{name}_description"), x, y, drawn, [])

    def _students(self) -> list[Mark]:
        found = []
        for side, look in enumerate(CLASS_STYLES):
            own = side == PASSED
            found.append(marks.points(HOURS[own], PASSED[own], size=0.42, **look))
            label = f"{'●◆'[side]} {self._say(f'exam.class{side}')}"
            place = (7.5, 1.13) if side else (2.5, -0.13)
            found.append(marks.note(*place, color=look["color"], label=label))
        return found

    def _cutoff_panel(self) -> Panel:
        say, cutoff, wrong = self._say, self.cutoff, _wrong_at(self.cutoff)
        label = say("exam.best_cutoff", count=self.fewest_wrong)
        drawn = [
            marks.line([0, cutoff, cutoff, 10], [0, 0, 1, 1], color="run", size=0.12),
            marks.dot(cutoff, 0.5, color="run", shape="none", label=say("exam.rule")),
            *self._students(),
            marks.points(HOURS[wrong], PASSED[wrong], color="wrong", shape="ring", size=0.8),
            marks.rule("x", self.best_cutoff, label=label, **BEST),
            marks.dot(
                STUDIED,
                (cutoff < STUDIED).astype(float),
                color="run",
                shape="square",
                size=0.3,
                label=say("exam.newcomer"),
            ),
        ]
        return self._panel("cutoff", Axis("t", -0.25, 1.25, ticks=((0, "0"), (1, "1"))), drawn)

    def _score_panel(self) -> Panel:
        say, a = self._say, self._scores
        label = say("exam.score_at", score=self.score)
        drawn = [
            marks.rule("y", 0, color="muted", size=0.06),
            marks.trail(STUDIED, a, color="run", shape="square"),
            marks.dot(
                self.hours, self.score, color="text", shape="ring", label=label, role="result"
            ),
        ]
        return self._panel("score", axes.linear(say("axis.score"), a, 0), drawn)

    def _sigmoid_panel(self) -> Panel:
        say = self._say
        label = say("exam.boundary", hours=self.boundary)
        drawn = [
            marks.rule("y", 0.5, color="muted", size=0.06),
            *self._students(),
            marks.trail(STUDIED, model.sigmoid(self._scores), color="run", shape="square"),
            marks.rule("x", self.boundary, color="text", dash="dash", label=label, role="result"),
        ]
        ticks = tuple((y, say.format_field(y, "exact")) for y in (0, 0.5, 1))
        return self._panel("sigmoid", Axis(say("exam.chance"), -0.25, 1.25, ticks=ticks), drawn)

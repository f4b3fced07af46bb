"""The loss of one student who passed: −log y, and the squared error beside it."""

from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from lrviz.content import Language
from lrviz.core import Array, model
from lrviz.figures import marks
from lrviz.figures.axes import Axis
from lrviz.figures.marks import Look, Mark, PerStep
from lrviz.figures.panel import Panel
from lrviz.figures.scene import Scene, playable, with_counter
from lrviz.runs.fields import Field, Parameters, evenly
from lrviz.runs.jobs import Jobs

FRAMES = 21


@dataclass(frozen=True)
class OnePoint(Parameters):
    probability: float = 0.5
    score: float = -5.0

    @property
    def fields(self) -> dict[str, Field]:
        return {"probability": evenly(0.05, 0.95, 0.05), "score": evenly(-6, 0, 0.5)}


def log_loss(a: Array) -> Array:
    return model.point_losses(a, np.ones(1))


def squared_error(a: Array) -> Array:
    return model.errors(a, np.ones(1)) ** 2


class LogLossDemo:
    """Playback makes the probability ten times smaller."""

    defaults: ClassVar[OnePoint] = OnePoint()
    panel_names: ClassVar[tuple[str, ...]] = ("log_loss",)
    y: Array
    loss: Array
    rise: float
    effect: str

    def __init__(self, settings: OnePoint, say: Language, jobs: Jobs, **options: Any) -> None:
        self._settings, self._say = settings, say
        self.y = settings.probability * np.geomspace(1, 0.1, FRAMES)
        self.loss = -np.log(self.y)
        self.rise = float(self.loss[-1] - self.loss[0])
        self.effect = "adds" if self.rise > 0 else "falls"

    def scene(self, panels: list[str]) -> Scene:
        say, y, loss = self._say, self.y, self.loss
        along, text = np.geomspace(0.002, 1, 80), PerStep(say.each(loss, "2f"))
        drawn = [
            marks.line(along, -np.log(along), color="contour", size=0.22, role="curve"),
            marks.dot(y[0], loss[0], color="run", shape="ring", size=0.6),
            marks.dot(y, loss, color="run", shape="circle", size=0.5, label=["−log y = ", text]),
        ]
        panel = Panel(
            "log_loss",
            say("one_point.title"),
            say("one_point.log_description"),
            Axis(say("exam.chance"), -0.03, 1.03),
            Axis(say("axis.loss"), -0.3, 6),
            drawn,
            [],
        )
        readouts: list[marks.Text] = [["−log y = ", text]]
        scene = playable(
            self._settings, np.arange(FRAMES), y[:, None], loss, readouts, [panel], say
        )
        return with_counter(scene, "y =", say.each(y, "3f"), seconds=3)


class TwoLossesDemo:
    """Playback raises the score by 1."""

    defaults: ClassVar[OnePoint] = OnePoint()
    panel_names: ClassVar[tuple[str, ...]] = ("two_losses",)
    a: Array
    y: Array
    log_gain: float
    squared_gain: float
    larger_gain: str

    def __init__(self, settings: OnePoint, say: Language, jobs: Jobs, **options: Any) -> None:
        self._settings, self._say = settings, say
        self.a = settings.score + np.linspace(0, 1, FRAMES)
        self.y = model.sigmoid(self.a)
        self.log_gain = float(np.ptp(log_loss(self.a)))
        self.squared_gain = float(np.ptp(squared_error(self.a)))
        self.larger_gain = "log" if self.log_gain > self.squared_gain else "squared"

    def scene(self, panels: list[str]) -> Scene:
        say, a, along = self._say, self.a, np.linspace(-7, 4, 89)
        looks: tuple[Look, Look] = (
            {"color": "run", "shape": "circle"},
            {"color": "class0", "shape": "square", "dash": "dash"},
        )
        drawn: list[Mark] = []
        readouts: list[marks.Text] = []
        losses = {"−log y": log_loss, "(1 − y)²": squared_error}
        for (name, loss), look in zip(losses.items(), looks, strict=True):
            readouts.append([f"{name} = ", PerStep(say.each(loss(a), "3f"))])
            drawn += [
                marks.line(along, loss(along), **look | {"role": "curve"}),
                marks.dot(a[0], loss(a)[0], color=look["color"], shape="ring", size=0.55),
                marks.dot(a, loss(a), size=0.42, label=readouts[-1], **look),
            ]
        panel = Panel(
            "two_losses",
            say("one_point.title"),
            say("one_point.two_description"),
            Axis(say("axis.score"), -7, 4),
            Axis(say("axis.loss"), -0.4, 7),
            drawn,
            [],
        )
        steps = np.arange(FRAMES)
        scene = playable(self._settings, steps, a[:, None], log_loss(a), readouts, [panel], say)
        return with_counter(scene, "a =", say.each(a, "2f"), seconds=3)

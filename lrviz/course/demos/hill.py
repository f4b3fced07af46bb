"""Descent in one dimension, on a curve with its tangent."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from lrviz.content import Language
from lrviz.core import Array, model
from lrviz.core.optimizers import gradient_descent
from lrviz.figures import axes, marks
from lrviz.figures.axes import Axis
from lrviz.figures.marks import PerStep
from lrviz.figures.panel import Panel, hover
from lrviz.figures.scene import Scene, playable
from lrviz.runs.fields import Choice, Field, Parameters, count, evenly
from lrviz.runs.jobs import Jobs

AXIS_LIMIT = 4.5  # the w axis ends at ± this
SLOPE_TOLERANCE = 0.01  # a slope below this counts as converged
MAX_WEIGHT = 1e4  # past this the run has diverged


@dataclass(frozen=True)
class Objective:
    J: Callable[[Array], Array]
    slope: Callable[[Array], Array]
    has_minimum: bool = True


OBJECTIVES = {
    "bowl": Objective(lambda w: w**2 / 4, lambda w: w / 2),
    "valleys": Objective(
        lambda w: (w**2 - 6) ** 2 / 30 + w / 5 + 1, lambda w: 2 * w * (w**2 - 6) / 15 + 1 / 5
    ),
    "one_point": Objective(
        lambda w: model.point_losses(w, np.ones(1)), lambda w: model.errors(w, np.ones(1)), False
    ),
}


@dataclass(frozen=True)
class Hill(Parameters):
    objective: str = "bowl"
    start: float = -2.0
    learning_rate: float = 1.0
    iterations: int = 1

    @property
    def fields(self) -> dict[str, Field]:
        return {
            "objective": Choice(tuple(OBJECTIVES)),
            "start": evenly(-4, 4, 0.1),
            "learning_rate": evenly(0.1, 5, 0.1),
            "iterations": count(1, 50),
        }

    def label(self, name: str) -> str:
        return "setting.first_weight" if name == "start" else super().label(name)

    def dragged(self, x: float, y: float) -> list[tuple[str, str]]:
        return [("start", f"{np.clip(x, -4, 4):z.1f}")]


class HillDemo:
    defaults: ClassVar[Hill] = Hill()
    panel_names: ClassVar[tuple[str, ...]] = ("hill",)
    w: Array
    J: Array
    slope: Array
    rate: float
    steps: int
    end: float
    end_slope: float

    def __init__(self, settings: Hill, say: Language, jobs: Jobs, **options: Any) -> None:
        self._settings, self._say = settings, say
        self._objective = objective = OBJECTIVES[settings.objective]
        self.rate, path = settings.learning_rate, [np.array([settings.start])]
        steps = gradient_descent(objective.slope, path[0], self.rate)
        while len(path) <= settings.iterations and abs(path[-1]) < MAX_WEIGHT:
            path.append(next(steps))
        self.w = np.concatenate(path)
        self.J, self.slope = objective.J(self.w), objective.slope(self.w)
        self.steps = len(path) - 1
        self.end, self.end_slope = self.w[-1], self.slope[-1]

    @property
    def limit(self) -> float:
        """The rate at which a step from the start lands as far beyond 0 as it began before it."""
        return float(2 / self._objective.slope(np.ones(1))[0])

    @property
    def landing(self) -> Array:
        return np.array([self.w[1], self.J[1]])

    @property
    def step_trend(self) -> str:
        first, second = np.abs(self.slope[:2])
        return "same" if np.isclose(first, second) else "shorter" if second < first else "longer"

    @property
    def finds_lowest(self) -> str:
        return "yes" if self.outcome == "arrived" else "no"

    @property
    def direction(self) -> str:
        return {-1: "right", 0: "still", 1: "left"}[int(np.sign(self.slope[0]))]

    @property
    def outcome(self) -> str:
        J, slope = self.J, self.slope
        if not self._objective.has_minimum:
            return "endless"
        if abs(slope[-1]) < SLOPE_TOLERANCE:
            lowest = self._objective.J(np.linspace(-AXIS_LIMIT, AXIS_LIMIT, 901)).min()
            return "arrived" if J[-1] < lowest + 0.05 else "stuck"
        if (abs(self.w[-1]) > AXIS_LIMIT and J[-1] > J[0] + 1e-9) or (np.diff(J) > 1e-9).all():
            return "diverged"
        if (np.diff(J[len(J) // 2 - 1 :]) > -1e-9).any():
            return "bounces"
        return "overshoots" if slope[-1] * slope[-2] < 0 else "on_way"

    def scene(self, panels: list[str]) -> Scene:
        say = self._say
        w, J, slope = (PerStep(say.each(values, "2f")) for values in (self.w, self.J, self.slope))
        readouts: list[marks.Text] = [["w = ", w], ["J = ", J], [say("hill.slope") + " ", slope]]
        steps = np.arange(len(self.w))
        return playable(
            self._settings, steps, self.w[:, None], self.J, readouts, [self._panel(slope)], say
        )

    def _panel(self, slope_text: PerStep) -> Panel:
        say, w, J = self._say, self.w, self.J
        along = np.linspace(-AXIS_LIMIT, AXIS_LIMIT, 91)
        curve = self._objective.J(along)
        half = 1.3 / np.hypot(1, self.slope)
        tangent = (w - half, w + half), (J - half * self.slope, J + half * self.slope)
        drawn = [
            marks.line(along, curve, color="contour", size=0.22, label="J(w)"),
            marks.trail(w, J, color="run", shape="circle", size=0.1, beads=True),
            marks.arrow(
                *tangent, color="text", shape="none", label=[say("hill.slope") + " ", slope_text]
            ),
            marks.dot(w[0], J[0], color="run", shape="ring", size=0.7, label=say("mark.start")),
            marks.handles("start", w[:1], J[:1]),
        ]
        return Panel(
            "hill",
            say(f"option.objective.{self._settings.objective}"),
            say("by_step.description", name="w", start=w[0], end=w[-1]),
            Axis("w", -AXIS_LIMIT, AXIS_LIMIT),
            axes.linear("J", 0, min(curve.max(), 5)),
            drawn,
            [hover(along, curve, "w = %{x:.2f}<br>J = %{y:.3f}")],
        )

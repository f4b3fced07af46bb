"""One boundary, with ever larger weights."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar

import numpy as np

from lrviz.content import Language
from lrviz.course.demos.run import RunDemo
from lrviz.course.demos.run_values import FewSettings
from lrviz.figures import axes, marks
from lrviz.figures.context import BEST, Context, floored
from lrviz.figures.panel import Panel, hover
from lrviz.figures.panels.boundary import boundary
from lrviz.figures.scene import Scene, run_scene, with_counter
from lrviz.runs.jobs import Jobs
from lrviz.runs.landscapes import landscape_of
from lrviz.runs.run import Run
from lrviz.runs.settings import Settings


@dataclass(frozen=True)
class RaySettings(FewSettings):
    free = ("separation",)


class RayDemo(RunDemo):
    """In place of descent's steps, ever longer weights in the best direction there is."""

    defaults: ClassVar[Settings] = RaySettings()
    panel_names: ClassVar[tuple[str, ...]] = ("boundary", "along_ray")
    end_length: float
    best_length: float

    def __init__(self, settings: Settings, say: Language, jobs: Jobs, **options: Any) -> None:
        landscape = landscape_of(settings)
        best = landscape.best_fit
        direction = landscape.max_margin if best is None else best
        assert direction is not None  # drawn points never lie exactly on a line
        self.best_length = 0.0 if best is None else float(np.linalg.norm(best))
        # Far enough to show J on both sides of a minimum.
        self.end_length = 5 * self.best_length or 30.0
        self._lengths = self.end_length * np.arange(1, 61) / 60
        W = np.outer(self._lengths, direction / np.linalg.norm(direction))
        settings = replace(settings, iterations=len(W) - 1)
        run = Run(settings, landscape, np.arange(len(W)), W)
        super().__init__(settings, say, Jobs(run), **options)

    def scene(self, panels: list[str]) -> Scene:
        makers = [boundary if name == "boundary" else self._along_ray for name in panels]
        lengths = self._context.say.each(self._lengths, "1f")
        return with_counter(run_scene(self._context, makers), "‖w‖ =", lengths, seconds=6)

    def _along_ray(self, context: Context) -> Panel:
        say, J, lengths = context.say, floored(self.J), self._lengths
        label: marks.Text = ["J ", context.loss_text]
        drawn = [marks.trail(lengths, J, color="run", shape="circle", label=label)]
        if self.best_length:
            drawn.append(marks.rule("x", self.best_length, label=say("mark.best_fit"), **BEST))
        return Panel(
            "along_ray",
            say("ray.title"),
            say("by_step.description", name="J", start=J[0], end=J[-1]),
            axes.linear(say("ray.length"), 0, lengths, pad=0.04),
            axes.logarithmic("J", say, J),
            drawn,
            [hover(lengths, J, "‖w‖ = %{x:.3~g}<br>J = %{y:.3~g}", seek=True)],
        )

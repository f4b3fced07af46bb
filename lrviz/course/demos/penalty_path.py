"""The minimum of J plus the L2 penalty, as λ grows."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar

import numpy as np

from lrviz.analysis.best_fit import minimum
from lrviz.content import Language
from lrviz.course.demos.run import RunDemo
from lrviz.course.demos.run_values import FewSettings
from lrviz.figures.panels import penalty_path
from lrviz.figures.scene import Scene, run_scene, with_counter
from lrviz.runs.jobs import Jobs
from lrviz.runs.landscapes import landscape_of
from lrviz.runs.run import Run
from lrviz.runs.settings import Settings


@dataclass(frozen=True)
class PathSettings(FewSettings):
    free = ("l2",)
    l2: float = 0.1


class PathDemo(RunDemo):
    """In place of descent's steps, the minimum for each λ up to the chosen one."""

    defaults: ClassVar[Settings] = PathSettings()
    panel_names: ClassVar[tuple[str, ...]] = ("path_weights", "path_loss")
    best_l2: float
    best_l2_loss: float
    largest_l2_loss: float
    trend: str

    def __init__(self, settings: Settings, say: Language, jobs: Jobs, **options: Any) -> None:
        settings = replace(settings, l2=max(settings.l2, penalty_path.LAMBDAS[1]))
        path, landscape = penalty_path.path(settings), landscape_of(settings)
        self._lambdas = penalty_path.up_to(settings.l2)
        W = np.vstack([path.W[: len(self._lambdas) - 1], minimum(landscape.problem)])
        settings = replace(settings, iterations=len(W) - 1)
        super().__init__(
            settings, say, Jobs(Run(settings, landscape, np.arange(len(W)), W)), **options
        )
        lowest = int(path.fresh.argmin())
        self.best_l2, self.best_l2_loss = float(penalty_path.LAMBDAS[lowest]), path.fresh[lowest]
        self.largest_l2_loss = path.fresh[-1]
        self.trend = {0: "rises", len(path.fresh) - 1: "falls"}.get(lowest, "dips")

    def scene(self, panels: list[str]) -> Scene:
        scene = run_scene(self._context, [getattr(penalty_path, name) for name in panels])
        return with_counter(scene, "λ =", self._context.say.each(self._lambdas, "exact"), seconds=4)

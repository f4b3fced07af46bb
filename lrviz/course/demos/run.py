"""A run of the lab as a lesson's demo."""

from dataclasses import replace
from typing import Any

import numpy as np

from lrviz.content import Language
from lrviz.course.demos.estimates import EstimateValues
from lrviz.course.demos.gradient import GradientValues
from lrviz.course.demos.growth import GrowthValues
from lrviz.course.demos.judging import JudgingValues
from lrviz.course.demos.rate import RateValues
from lrviz.course.demos.speed import SpeedValues
from lrviz.figures.panels import ray
from lrviz.runs.jobs import Jobs
from lrviz.runs.landscapes import landscape_of
from lrviz.runs.run import Run
from lrviz.runs.settings import Settings


class RunDemo(GradientValues, RateValues, GrowthValues, EstimateValues, JudgingValues, SpeedValues):
    """It has the values of every topic, so a step can quote any of them."""


class RayDemo(RunDemo):
    """In place of descent's steps, ever longer weights in the best direction there is."""

    end_length: float
    best_length: float

    def __init__(self, settings: Settings, say: Language, jobs: Jobs, **asked: Any) -> None:
        landscape = landscape_of(settings)
        W = ray.weights(landscape)
        settings = replace(settings, iterations=len(W) - 1)
        run = Run(settings, landscape, np.arange(len(W)), W)
        super().__init__(settings, say, Jobs(run), **asked)
        self.end_length = float(np.linalg.norm(self.end))
        self.best_length = float(
            np.linalg.norm(0 if landscape.best_fit is None else landscape.best_fit)
        )

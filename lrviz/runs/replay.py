"""A run whose path was recorded elsewhere. Its optimiser, rate and penalty are unknown."""

from dataclasses import replace
from functools import cached_property
from typing import NoReturn

import numpy as np

from lrviz.core import Array
from lrviz.engine.training import Training, checkpoints
from lrviz.runs.landscapes import landscape_of
from lrviz.runs.outcome import Outcome, observed_outcome
from lrviz.runs.run import PICTURED_STEPS, Run, affordable_detail
from lrviz.runs.settings import Settings


class Replay(Run):
    """Its settings describe the data alone, so it is judged only by the steps that it holds."""

    @classmethod
    def of(cls, settings: Settings, path: Array, detail: int = PICTURED_STEPS) -> Replay:
        """Row k of `path` is step k. It is thinned as a descent is, and ends at an overflow."""
        last, landscape = len(path) - 1, landscape_of(settings)
        ends = checkpoints(last, affordable_detail(detail, len(landscape.problem.t)))
        training = Training(iter(np.asarray(path[1:])), path[0], ends)
        training.advance()
        settings = replace(settings, iterations=last, start=tuple(path[0].tolist()))
        return cls(settings, landscape, *training.record(), training.overflowed)

    @cached_property
    def outcome(self) -> Outcome:
        return observed_outcome(self)

    @property
    def plain(self) -> bool:
        return False

    @property
    def optimizer(self) -> NoReturn:
        raise AttributeError("The optimiser of a recorded path is unknown.")

    @cached_property
    def rate(self) -> NoReturn:
        raise AttributeError("The learning rate of a recorded path is unknown.")

"""From settings to a run."""

from dataclasses import dataclass, replace
from functools import lru_cache

from lrviz.analysis.landscape import Landscape
from lrviz.analysis.run import Descent, Run
from lrviz.core import Array, Integers
from lrviz.core.data import bayes_weights
from lrviz.core.model import with_ones
from lrviz.core.penalties import Penalty
from lrviz.core.problem import Problem
from lrviz.core.training import checkpoints
from lrviz.settings import Settings

# The most steps that a picture holds, which bounds what is sent to the browser.
PICTURED_STEPS = 250


def problem(settings: Settings) -> Problem:
    X, t, _ = settings.sample()
    penalty = Penalty(settings.l2, settings.l1, settings.penalize_bias)
    return Problem(with_ones(X), t, penalty, mean=settings.loss == "mean")


def landscape(settings: Settings) -> Landscape:
    """Shared by all the runs that differ only in where they start and how they step."""
    return _landscape(replace(settings, learning_rate=1, iterations=1, start=()))


@lru_cache(maxsize=64)
def _landscape(settings: Settings) -> Landscape:
    return Landscape(problem(settings))


def descent(settings: Settings, ends: Integers | None = None) -> Descent:
    if ends is None:
        ends = checkpoints(settings.iterations, PICTURED_STEPS)
    return Descent(landscape(settings), settings.sample()[2], settings.learning_rate, ends)


@dataclass(frozen=True, eq=False)
class Trial:
    """A run, perhaps unfinished, with the settings that it came from."""

    settings: Settings
    run: Run

    @classmethod
    def finished(cls, settings: Settings) -> "Trial":
        work = descent(settings)
        work.advance()
        return cls(settings, work.run())

    @property
    def done(self) -> bool:
        return self.run.overflowed or self.run.steps[-1] == self.settings.iterations

    @property
    def landscape(self) -> Landscape:
        return self.run.landscape

    @property
    def problem(self) -> Problem:
        return self.run.landscape.problem

    @property
    def bayes(self) -> Array:
        return bayes_weights(self.settings.separation)

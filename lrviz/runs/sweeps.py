"""Many runs at once, each differing from the settings in one thing."""

import math
import time
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

import numpy as np

from lrviz.analysis.separation import Separation
from lrviz.core import Array
from lrviz.engine.methods import OPTIMIZERS, PLAIN
from lrviz.engine.problem import Problem
from lrviz.engine.training import MAX_WEIGHT
from lrviz.runs.landscapes import data_of, landscape_of, rate_of
from lrviz.runs.settings import LECTURE, RATE, SEPARATION, Settings

STARTS = 1000
# Points times steps for each run: a few seconds for all the sweeps together.
MAX_WORK = 500_000


class Sweep:
    """A stack of runs in progress. `values` holds what differs, one row to a run."""

    def __init__(
        self,
        settings: Settings,
        values: Array,
        problem: Problem,
        W: Array,
        rates: Array | None = None,
    ) -> None:
        self.values, self.step = values, 0
        self.iterations = min(settings.iterations, MAX_WORK // settings.points)
        rate = rate_of(settings) if rates is None else rates
        self._W = W
        self._optimizer = OPTIMIZERS[settings.optimizer].steps(
            problem, W, rate, settings.batch, settings.decay
        )

    @property
    def done(self) -> bool:
        return self.step == self.iterations

    def advance(self, seconds: float = math.inf) -> None:
        deadline = time.perf_counter() + seconds
        with np.errstate(over="ignore", invalid="ignore"):
            while not self.done:
                self._W, self.step = next(self._optimizer), self.step + 1
                if time.perf_counter() > deadline:
                    break

    def survivors(self) -> tuple[Array, Array]:
        """The values and the latest weights of the runs that have not overflowed."""
        W = self._W.reshape(len(self.values), -1).astype(float)
        finite = (np.abs(W) <= MAX_WEIGHT).all(axis=1)
        return self.values[finite], W[finite]


def possible(settings: Settings) -> bool:
    """Whether runs like this one can be stacked: they must share a rate and two plain features."""
    plain = not (settings.table or settings.extra_terms or settings.standardize)
    return plain and settings.takes("learning_rate") and settings.learning_rate is not None


def over_starts(settings: Settings) -> Sweep:
    landscape = landscape_of(settings)
    problem, rate = landscape.problem, rate_of(settings)
    starts = np.random.RandomState([settings.seed, 1]).randn(STARTS, 3).round(2)
    # Single precision is nearly twice as fast, but an unstable run would amplify its rounding.
    stable = settings.optimizer == PLAIN and rate < (landscape.stable_rate or np.inf)
    dtype = np.float32 if stable else np.float64
    problem = replace(problem, X=problem.X.astype(dtype), t=problem.t.astype(dtype))
    return Sweep(settings, starts, problem, starts.astype(dtype))


def over_separations(settings: Settings) -> Sweep:
    separations = np.array(SEPARATION.stops)
    # Every point moves along a straight line as the classes part, or stays where it was put.
    at_0, at_1 = (landscape_of(replace(settings, separation=s)).problem for s in (0, 1))
    stack = replace(at_0, X=at_0.X + separations[:, None, None] * (at_1.X - at_0.X))
    W = np.tile(settings.sample()[2], (len(separations), 1, 1))
    return Sweep(settings, separations, stack, W)


def over_rates(settings: Settings) -> Sweep:
    rates = np.array(RATE.stops)
    W = np.tile(settings.sample()[2], (len(rates), 1))
    return Sweep(settings, rates, landscape_of(settings).problem, W, rates[:, None])


SWEEPS: dict[str, Callable[[Settings], Sweep]] = {
    "start": over_starts,
    "separation": over_separations,
    "learning_rate": over_rates,
}


def without(name: str, settings: Settings) -> Settings:
    """A cache key: the settings with `name` at its default, so changing it repeats no work."""
    return replace(settings, **{name: getattr(LECTURE, name)})


def parting_point(settings: Settings) -> float | None:
    """The separation, to 0.01, at which this sample's classes stop overlapping, if there is one."""
    return _parting_point(without("separation", data_of(settings)))


@lru_cache(maxsize=64)
def _parting_point(settings: Settings) -> float | None:
    def separated(hundredths: int) -> bool:
        landscape = landscape_of(replace(settings, separation=hundredths / 100))
        return landscape.separation is not Separation.NONE

    low, high = 0, round(100 * SEPARATION.high)
    if separated(low) or not separated(high):
        return None
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if separated(middle) else (middle, high)
    return high / 100

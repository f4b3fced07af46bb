"""A recorded run, and what became of it."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

import numpy as np

from lrviz.analysis.landscape import Landscape
from lrviz.analysis.method import PLAIN, Method
from lrviz.core import Array, Integers
from lrviz.core.training import Training, checkpoints

# A run has converged when every point's score is this close to the best fit's.
SCORE_TOLERANCE = 1e-3
LOOK_AHEAD = 60


class Outcome(StrEnum):
    CONVERGED = "converged"
    CONVERGING = "converging"  # a minimum exists, and needs more steps
    GROWING = "growing"  # no minimum exists
    OSCILLATING = "oscillating"
    DIVERGED = "diverged"


@dataclass(frozen=True, eq=False)
class Run:
    """One row per recorded step. The first and the last step are always among them."""

    landscape: Landscape = field(repr=False)
    method: Method
    steps: Integers
    weights: Array
    overflowed: bool = False

    @cached_property
    def losses(self) -> Array:
        """The cross-entropy J, without any penalty."""
        return self.landscape.problem.loss(self.weights)

    @cached_property
    def wrong(self) -> Integers:
        """How many points are misclassified."""
        return self.landscape.problem.mistakes(self.weights).astype(np.intp)

    @cached_property
    def outcome(self) -> Outcome:
        landscape, problem = self.landscape, self.landscape.problem
        if self.overflowed:
            return Outcome.DIVERGED
        if landscape.best_fit is None:
            return Outcome.GROWING
        if np.abs(problem.X @ (self.weights[-1] - landscape.best_fit)).max() <= SCORE_TOLERANCE:
            return Outcome.CONVERGED
        rate, stability = self.method.rate, self.method.optimizer.stability
        # J's gradient is bounded, so only L2 can blow up: each step multiplies w by 1 − ηλ.
        if stability and rate * landscape.working.l2.max() >= 2 * stability:
            return Outcome.DIVERGED
        if self.method.name == PLAIN and rate <= landscape.safe_rate:
            return Outcome.CONVERGING
        bouncing = self._keeps_bouncing if self.method.name == PLAIN else self._stopped_gaining
        return Outcome.OSCILLATING if rate > self.stable_rate or bouncing() else Outcome.CONVERGING

    @property
    def stable_rate(self) -> float:
        """The rate above which this optimiser cannot settle in the minimum."""
        return (self.method.optimizer.stability or np.inf) * (self.landscape.stable_rate or np.inf)

    def _keeps_bouncing(self) -> bool:
        """Whether further steps still go uphill: a run can cycle around a stable minimum."""
        problem, v = self.landscape.working, self.landscape.scaling.from_data(self.weights[-1])
        ahead = np.fromiter(self.method.steps(problem, v), np.dtype((float, len(v))), LOOK_AHEAD)
        return _ever_rises(problem.objective(ahead[LOOK_AHEAD // 2 :]))

    def _stopped_gaining(self) -> bool:
        """Whether the run's second half went up and down, and did no better than the part before.

        An optimiser with memory or noise goes uphill at times even on its way to the minimum.
        """
        problem, best, last = self.landscape.problem, self.landscape.best_fit, self.steps[-1]
        assert best is not None
        values = self.losses + problem.penalty.value(self.weights)
        late, before = self.steps > last / 2, (self.steps > last / 4) & (self.steps <= last / 2)
        gaps = values - problem.objective(best[None])
        return _ever_rises(values[late]) and bool(gaps[late].mean() > gaps[before].mean() / 2)


def _ever_rises(values: Array) -> bool:
    return bool((np.diff(values) > 1e-9 * values[1:]).any())


class Descent(Training):
    """An optimiser at work on a landscape."""

    def __init__(self, landscape: Landscape, start: Array, method: Method, ends: Integers) -> None:
        v = landscape.scaling.from_data(start)
        super().__init__(method.steps(landscape.working, v), v, ends)
        self._landscape, self._method = landscape, method
        self._run: Run | None = None

    def run(self) -> Run:
        """The run so far."""
        run = self._run
        if run is None or (run.steps[-1], run.overflowed) != (self.step, self.overflowed):
            steps, V = self.record()
            W = self._landscape.scaling.to_data(V)
            run = self._run = Run(self._landscape, self._method, steps, W, self.overflowed)
        return run


def usual_checkpoints(iterations: int, rows: int, most: int = 1000) -> Integers:
    """Fewer steps are recorded on large data, where J for a step costs more than the step."""
    return checkpoints(iterations, detail=min(most, max(20, 1_000_000 // rows)))

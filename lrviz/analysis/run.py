"""A recorded run, and what became of it."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

import numpy as np

from lrviz.analysis.landscape import Landscape
from lrviz.core import Array, Integers
from lrviz.core.optimizers import gradient_descent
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
    learning_rate: float
    steps: Integers
    weights: Array
    overflowed: bool = False
    positive: object = 1  # the label that counts as t = 1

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
        # J's gradient is bounded, so only L2 can blow up: each step multiplies w by 1 − ηλ.
        if self.learning_rate * problem.penalty.l2 >= 2:
            return Outcome.DIVERGED
        if self.learning_rate <= landscape.safe_rate:
            return Outcome.CONVERGING
        if self.learning_rate > (landscape.stable_rate or 0) or self._keeps_bouncing():
            return Outcome.OSCILLATING
        return Outcome.CONVERGING

    def _keeps_bouncing(self) -> bool:
        """Whether further steps still go uphill: a run can cycle around a stable minimum."""
        problem, w = self.landscape.problem, self.weights[-1]
        further = gradient_descent(problem, w, self.learning_rate)
        ahead = np.fromiter(further, np.dtype((float, len(w))), LOOK_AHEAD)
        values = problem.objective(ahead[LOOK_AHEAD // 2 :])
        return bool((np.diff(values) > 1e-9 * values[1:]).any())


class Descent(Training):
    """Gradient descent on a landscape, in progress."""

    def __init__(self, landscape: Landscape, start: Array, rate: float, ends: Integers) -> None:
        problem = landscape.problem
        super().__init__(gradient_descent(problem, start, rate), start, ends, len(problem.t))
        self._landscape, self._rate = landscape, rate

    def run(self, positive: object = 1) -> Run:
        """The run so far."""
        return Run(self._landscape, self._rate, *self.record(), self.overflowed, positive)


def usual_checkpoints(iterations: int, rows: int) -> Integers:
    """Up to 1,000 steps, and fewer on large data, where J for a step costs more than the step."""
    return checkpoints(iterations, detail=min(1000, max(20, 1_000_000 // rows)))

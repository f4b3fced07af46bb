"""A recorded run, and what became of it."""

from dataclasses import dataclass, field
from enum import StrEnum

import numpy as np

from lrviz.analysis.landscape import Landscape
from lrviz.analysis.method import PLAIN, Method
from lrviz.core import Array, Integers
from lrviz.core.optimizers import MOMENTUM
from lrviz.core.training import LARGEST_WEIGHT, Training, checkpoints
from lrviz.lazy import cached_property

# A run has converged when every point's score is this close to the best fit's.
SCORE_TOLERANCE = 1e-3
LOOK_AHEAD = 60
# The most steps that a picture holds, which bounds what is sent to the browser.
PICTURED_STEPS = 200
# Steps × cells of X for a run that is made only to check a claim: a few milliseconds.
MAX_TRIAL_WORK = 5_000_000


class Outcome(StrEnum):
    CONVERGED = "converged"
    CONVERGING = "converging"  # a minimum exists, and the run is on its way down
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

    @property
    def objectives(self) -> Array:
        """J plus the penalty."""
        return self.losses + self.landscape.problem.penalty.value(self.weights)

    @cached_property
    def wrong(self) -> Integers:
        """How many points are misclassified."""
        return self.landscape.problem.mistakes(self.weights).astype(np.intp)

    @cached_property
    def outcome(self) -> Outcome:
        if self.overflowed:
            return Outcome.DIVERGED
        if self.landscape.best_fit is None:
            return Outcome.GROWING
        if self._has_reached(self.landscape.best_fit):
            return Outcome.CONVERGED
        if self._blows_up():
            return Outcome.DIVERGED
        return Outcome.OSCILLATING if self._oscillates() else Outcome.CONVERGING

    @property
    def stable_rate(self) -> float:
        """The rate above which this optimiser cannot settle in the minimum."""
        return (self.method.optimizer.stability or np.inf) * (self.landscape.stable_rate or np.inf)

    @property
    def plain(self) -> bool:
        """Whether this is plain gradient descent, as it is when one batch holds every point."""
        batches = len(self.landscape.problem.t) // self.method.batch
        return self.method.name == PLAIN or ("batch" in self.method.optimizer.takes and batches < 2)

    @property
    def sure_rate(self) -> float:
        """Up to this rate the optimiser is proved to reach the minimum from any start, or 0.

        Momentum's steps add up to ten times their length, so it gets a tenth of the safe rate.
        """
        share = 1 if self.plain else 1 - MOMENTUM if self.method.name == "momentum" else 0
        return share * self.landscape.safe_rate

    @property
    def trial_steps(self) -> int:
        """How many steps on this data can be spent on checking a claim."""
        cells = self.landscape.problem.X.size
        return next((n for n in (1000, 500, 200, 100) if n * cells <= MAX_TRIAL_WORK), 50)

    @cached_property
    def prolonged(self) -> "Run":
        """The same run with `trial_steps` steps, or itself if it is already that long."""
        if self.steps[-1] >= self.trial_steps:
            return self
        return self.repeated(self.method, self.trial_steps)

    def repeated(self, method: Method, iterations: int) -> "Run":
        """Another run on the same problem, from the same start."""
        ends = usual_checkpoints(iterations, len(self.landscape.problem.t), PICTURED_STEPS)
        descent = Descent(self.landscape, self.weights[0], method, ends)
        descent.advance()
        return descent.run()

    def _has_reached(self, best: Array) -> bool:
        problem, w = self.landscape.problem, self.weights[-1]
        # The relative part is for a far outlier, whose score may be in the millions.
        if not np.allclose(problem.X @ w, problem.X @ best, rtol=1e-6, atol=SCORE_TOLERANCE):
            return False
        # A penalty also tells apart weights that give the same scores.
        ours, least = problem.objective(np.array([w, best])) / problem.scale
        return not problem.penalty or bool(ours - least <= len(problem.t) * SCORE_TOLERANCE**2)

    def _blows_up(self) -> bool:
        """J's gradient is bounded, so only L2 can do it: each step multiplies w by 1 − ηλ."""
        problem, stability = self.landscape.working, self.method.optimizer.stability
        if not stability or self.method.rate * problem.l2.max() < 2 * stability:
            return False
        if not problem.penalty.l1:
            return True
        # L1 can still catch small weights and hold them at 0.
        early, late = np.abs(self._ahead[:, problem.l2 > 0]).reshape(2, -1).max(axis=1)
        return bool(late > 1.5 * early or late >= LARGEST_WEIGHT)

    def _oscillates(self) -> bool:
        """Whether it swings now, and the swings do not die away."""
        if self.method.rate <= self.sure_rate:
            return False
        unstable = self.method.rate > self.stable_rate
        swings = (self.plain or unstable) and self._swings_ahead(unstable)
        if not swings and (self.plain or not self._stopped_gaining()):
            return False
        return unstable or self.prolonged is self or self.prolonged.outcome is Outcome.OSCILLATING

    def _swings_ahead(self, unstable: bool) -> bool:
        """Far from the minimum even an unstable rate goes downhill, and near it a stable one can
        be caught in a cycle. So the steps to come decide."""
        W = self._ahead[LOOK_AHEAD // 2 :]
        moves = np.diff(W, axis=0)
        turns_back = ((moves[1:] * moves[:-1]).sum(axis=1) < 0).any()
        dies_away = np.abs(moves[-1]).max() < (1 - 1e-6) * np.abs(moves[-3]).max()
        rises = _rise(self.landscape.working.objective(W))
        return bool(rises or (turns_back and (unstable or not dies_away)))

    @cached_property
    def _ahead(self) -> Array:
        """Further steps from the last weights, as the optimiser sees them."""
        problem, v = self.landscape.working, self.landscape.scaling.from_data(self.weights[-1])
        with np.errstate(over="ignore", invalid="ignore"):
            V = np.fromiter(self.method.steps(problem, v), np.dtype((float, len(v))), LOOK_AHEAD)
        return np.nan_to_num(V).clip(-LARGEST_WEIGHT, LARGEST_WEIGHT)

    def _stopped_gaining(self) -> bool:
        """Whether J's ups and downs in the second half outweigh its gain on the part before.

        An optimiser with memory or noise goes uphill at times even on its way to the minimum.
        """
        values = self.objectives
        quarter, half = np.searchsorted(self.steps, self.steps[-1] / np.array([4, 2]), "right")
        before, late = values[min(quarter, half - 1) : half], values[half:]
        return bool((rise := _rise(late)) and rise > before.mean() - late.mean())


def _rise(values: Array) -> float:
    """The highest climb above an earlier value, or 0 if there is none beyond rounding."""
    climbs = values - np.minimum.accumulate(values)
    return float(climbs.max(initial=0, where=climbs > 1e-9 * values))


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
    fewest = 20 if rows < 500_000 else 9
    return checkpoints(iterations, detail=min(most, max(fewest, 1_000_000 // rows)))

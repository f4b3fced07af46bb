"""What a step can quote about weights that grow."""

from functools import cached_property

import numpy as np

from lrviz.analysis.separation import Separation
from lrviz.core import Array
from lrviz.course.demos.run_values import RunValues
from lrviz.figures.panels import many
from lrviz.runs.verdict.causes import first_step_overshot


class GrowthValues(RunValues):
    @property
    def overstep(self) -> float:
        return self.rate / self.landscape.safe_rate

    @property
    def any_wrong(self) -> str:
        return "some" if self.wrong[0] else "none"

    @property
    def landing(self) -> Array:
        return np.asarray(self.w[1, self._context.plane.path_weights])

    @property
    def throw(self) -> str:
        return "thrown" if first_step_overshot(self.run) else "short"

    @cached_property
    def endings(self) -> Array:
        """The 5th, 50th and 95th percentile of where the random starts end."""
        W = self._context.jobs.sweep("start", self.settings).survivors()[1]
        return np.quantile(many.mean_weight(W), [0.05, 0.5, 0.95])

    @cached_property
    def endings_by_start(self) -> tuple[float, float]:
        """Where the better half of the random starts ends on average, and where the worse."""
        starts, W = self._context.jobs.sweep("start", self.settings).survivors()
        by_starting_loss = self.run.problem.loss(starts).argsort()
        better, worse = np.array_split(many.mean_weight(W)[by_starting_loss], 2)
        return float(better.mean()), float(worse.mean())

    @property
    def larger_ending(self) -> str:
        better, worse = self.endings_by_start
        return "worse" if worse > better else "better"

    @property
    def tenfold_effect(self) -> str:
        length, gain, _ = self.tenfold
        return "stops" if gain < 0.005 else "multiplies" if gain > 0.8 * length else "adds"

    @property
    def tenfold(self) -> tuple[float, float, int]:
        """‖w‖ now, what the last tenfold of steps added to it, and the step before that tenfold."""
        lengths, steps = np.linalg.norm(self.w, axis=1), self.run.steps
        before = int(steps[-1] // 10)
        return lengths[-1], lengths[-1] - np.interp(before, steps, lengths), before

    @property
    def classes(self) -> str:
        return "apart" if self.landscape.separation is Separation.COMPLETE else "overlap"

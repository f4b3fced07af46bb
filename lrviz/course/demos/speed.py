"""What a step can quote about how fast a run descends."""

import numpy as np
from numpy.typing import NDArray

from lrviz.core import Array, Integers
from lrviz.course.demos.run_values import RunValues
from lrviz.errors import InputError
from lrviz.figures.context import Context
from lrviz.figures.panels.excess import NEAR, excess_of, minimum_of, work_of
from lrviz.runs.report import NOTHING
from lrviz.runs.run import Run


def first_pinned(context: Context) -> Run:
    """The first pinned run."""
    if not context.pinned_runs:
        raise InputError("needs_pin")
    return context.pinned_runs[0].run


def _first(places: Array | Integers, reached: NDArray[np.bool_]) -> int | str:
    """The first of the places at which something is reached, or a dash if it never is."""
    return round(float(places[reached.argmax()])) if reached.any() else NOTHING


def _late_excess(run: Run) -> float:
    return float(excess_of(run)[run.steps > 0.8 * run.steps[-1]].mean())


class SpeedValues(RunValues):
    @property
    def first_landing(self) -> Array:
        """Where the first step lands in the `ravine` panel."""
        return self.landscape.scaling.from_data(self.w[1])[self._context.plane.path_weights]

    @property
    def curvature_ratio(self) -> float:
        """At the minimum, the sharpest curvature divided by the gentlest."""
        best = self.landscape.scaling.from_data(minimum_of(self.run))
        curvatures = np.linalg.eigvalsh(self.landscape.working.hessian(best))
        return float(curvatures[-1] / curvatures[0])

    @property
    def can_settle(self) -> str:
        """`yes` if the rate is low enough for the run to settle in the minimum, or else `no`."""
        return "yes" if self.rate < self.run.stable_rate else "no"

    @property
    def steps_to_match(self) -> int | str:
        """The first recorded step whose objective is as low as the first pinned run's last."""
        target = first_pinned(self._context).objectives[-1]
        return _first(self.run.steps, self.run.objectives <= target)

    @property
    def batch(self) -> int:
        """The number of points in a mini-batch."""
        return self.settings.batch

    @property
    def near_percent(self) -> int:
        """How many percent above the minimum counts as near it."""
        return NEAR

    @property
    def work_to_near(self) -> int | str:
        """How many points the run processes before it first comes near the minimum."""
        return _first(work_of(self.run), excess_of(self.run) <= NEAR)

    @property
    def pinned_work_to_near(self) -> int | str:
        """How many points the first pinned run processes before it comes near the minimum."""
        pinned = first_pinned(self._context)
        return _first(work_of(pinned), excess_of(pinned) <= NEAR)

    @property
    def decay(self) -> float:
        """The d in the decaying rate η / (1 + d·k)."""
        return self.run.decay

    @property
    def late_excess(self) -> tuple[float, float]:
        """The mean percent above the minimum in the last fifth of the run, and of the first pin."""
        return _late_excess(self.run), _late_excess(first_pinned(self._context))

    @property
    def ends_closer(self) -> str:
        """`yes` if the run's late excess is below the first pinned run's, or else `no`."""
        own, pinned = self.late_excess
        return "yes" if own < pinned else "no"

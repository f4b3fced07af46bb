"""What a step can quote about a run's first step and its learning rate."""

import numpy as np

from lrviz.core import Array
from lrviz.course.demos.run_values import RunValues
from lrviz.figures.context import LETTERS
from lrviz.runs.landscapes import rounded_down
from lrviz.runs.settings import LECTURE


class RateValues(RunValues):
    @property
    def seed_kind(self) -> str:
        return "chosen" if self.settings.seed == LECTURE.seed else "other"

    @property
    def steps_to_fall(self) -> int:
        """How many steps make nine tenths of the whole fall in J."""
        fallen = self.J[0] - self.J
        return int(self.run.steps[np.argmax(fallen >= 0.9 * fallen.max())])

    @property
    def pinned_rates(self) -> tuple[float, ...]:
        return tuple(pin.run.rate for pin in self._context.pinned_runs)

    @property
    def race_ends(self) -> Array:
        """The last J of this run, and then of each pinned run."""
        return np.array([self.J[-1], *(pin.run.losses[-1] for pin in self._context.pinned_runs)])

    @property
    def race_winner(self) -> str:
        ends = self.race_ends
        lowest = np.flatnonzero(ends < ends.min() + 0.005)
        return "tie" if len(lowest) > 1 else ("own", *LETTERS)[lowest[0]]

    @property
    def first_step_ratios(self) -> tuple[float, ...]:
        """How many times longer this run's first step is than each pinned run's."""
        runs = self.run, *(pin.run for pin in self._context.pinned_runs)
        own, *others = (float(np.linalg.norm(run.weights[1] - run.weights[0])) for run in runs)
        return tuple(own / length for length in others)

    @property
    def loss_kind(self) -> str:
        return self.settings.loss

    @property
    def other_rate(self) -> float:
        """The rate that gives the same run with the other kind of loss."""
        return self.rate * self.points ** (1 if self.settings.loss == "sum" else -1)

    @property
    def safe(self) -> float:
        return rounded_down(self.landscape.safe_rate)

    @property
    def rate_zone(self) -> str:
        if self.rate <= self.landscape.safe_rate:
            return "safe"
        return "between" if self.rate <= self.run.stable_rate else "unstable"

"""What a step can quote about a run's first step and its learning rate."""

from lrviz.course.demos.run_values import RunValues
from lrviz.runs.landscapes import rounded_down
from lrviz.runs.settings import LECTURE


class RateValues(RunValues):
    @property
    def seed_kind(self) -> str:
        return "chosen" if self.settings.seed == LECTURE.seed else "other"

    @property
    def first_drop(self) -> float:
        """The first step's share of the whole fall in J, in percent."""
        return float(100 * (self.J[0] - self.J[1]) / (self.J[0] - self.J[-1]))

    @property
    def first_step(self) -> str:
        return "most" if self.J[-1] < self.J[0] and self.first_drop > 50 else "little"

    @property
    def clouds(self) -> str:
        return "two" if self.settings.separation else "one"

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

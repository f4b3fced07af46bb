"""What a step can quote about other estimates: by Bayes' rule, and with a penalty."""

from functools import cached_property

import numpy as np

from lrviz.course.demos.run_values import RunValues
from lrviz.figures.panels import bayes, worked


class EstimateValues(RunValues):
    @cached_property
    def _fresh_losses(self) -> bayes.FreshLosses:
        return bayes.fresh_losses(self.run)

    @property
    def winner(self) -> str:
        return self._fresh_losses.winner

    @property
    def formula_loss(self) -> float:
        return self._fresh_losses.closed

    @property
    def descent_loss(self) -> float:
        return self._fresh_losses.descent

    @property
    def l2(self) -> float:
        return self.settings.l2

    @property
    def zeros(self) -> int:
        return int((self.end[1:] == 0).sum())

    @property
    def any_zeros(self) -> str:
        return "some" if self.zeros else "none"

    @property
    def likelihood(self) -> tuple[float, float]:
        """The product of the points' probabilities at the end, and exp(−J)."""
        return float(worked.each_probability(self.run)[-1].prod()), float(np.exp(-self.J[-1]))

    @property
    def likelihood_trend(self) -> str:
        first, last = worked.each_probability(self.run)[[0, -1]].prod(axis=1)
        return "rises" if last > first else "falls"

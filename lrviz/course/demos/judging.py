"""What a step can quote about how good a model is."""

import numpy as np

from lrviz.analysis import evaluation
from lrviz.core import Array, Integers
from lrviz.course.demos.run_values import RunValues
from lrviz.course.demos.speed import first_pinned
from lrviz.figures import judged
from lrviz.figures.panels.by_degree import DEGREES, losses_by_degree
from lrviz.figures.panels.odds_ratios import ratios_of

CLEAR_RISE = 1.25  # times the lowest unseen loss


class JudgingValues(RunValues):
    @property
    def degree(self) -> int:
        """The degree of the polynomial features."""
        return self.settings.degree

    @property
    def weight_count(self) -> int:
        """The number of weights, with the bias."""
        return len(self.end)

    @property
    def pinned_wrong(self) -> int:
        """How many training points the first pinned run gets wrong at its end."""
        return int(first_pinned(self._context).wrong[-1])

    @property
    def end_losses(self) -> tuple[float, float]:
        """The last step's loss per point, on the training points and on unseen ones."""
        return judged.final_losses(self.run)

    @property
    def pinned_losses(self) -> tuple[float, float]:
        """The first pinned run's last loss per point, on the training points and on unseen ones."""
        return judged.final_losses(first_pinned(self._context))

    @property
    def lowest_unseen_loss(self) -> float:
        """The lowest loss per unseen point at any recorded step."""
        return float(np.min(judged.unseen_losses(self.run)))

    @property
    def unseen_trend(self) -> str:
        """`rises` if the unseen loss ends a quarter or more above its lowest, or else `stays`."""
        return "rises" if self.end_losses[1] >= CLEAR_RISE * self.lowest_unseen_loss else "stays"

    @property
    def degree_losses(self) -> Array:
        """The last loss per unseen point at each degree from 1 to 6."""
        return np.asarray(losses_by_degree(self._context)[1])

    @property
    def best_degree(self) -> int:
        """The degree from 1 to 6 that ends with the lowest loss on unseen points."""
        return int(DEGREES[self.degree_losses.argmin()])

    @property
    def best_degree_loss(self) -> float:
        """The loss per unseen point at the best degree."""
        return float(self.degree_losses.min())

    @property
    def lower_losses(self) -> str:
        """Which last losses are below the first pin's: `both`, `training`, `unseen`, `neither`."""
        training, unseen = np.less(self.end_losses, self.pinned_losses).tolist()
        if training:
            return "both" if unseen else "training"
        return "unseen" if unseen else "neither"

    @property
    def threshold(self) -> float:
        """The probability above which a point is called class 1."""
        return self.settings.threshold

    @property
    def outcomes(self) -> Integers:
        """The last step's confusion matrix, by true class and then by predicted class."""
        return self._outcomes_at(self.threshold)

    @property
    def usual_outcomes(self) -> Integers:
        """The last step's confusion matrix at the threshold 0.5."""
        return self._outcomes_at(0.5)

    @property
    def more_mistakes(self) -> str:
        """Which mistakes there are more of than at 0.5: `alarms`, `misses` or `neither`."""
        change = self.outcomes - self.usual_outcomes
        return "alarms" if change[0, 1] > 0 else "misses" if change[1, 0] > 0 else "neither"

    @property
    def roc_point(self) -> Array:
        """The false and the true positive rate at the last step."""
        return np.asarray(self.outcomes[:, 1] / self.outcomes.sum(axis=1))

    @property
    def auc(self) -> float | None:
        """The area under the last step's ROC curve."""
        points = judged.points_of(self.run)[1]
        return evaluation.auc(points.X @ self.end, points.t)

    @property
    def odds_ratios(self) -> Array:
        """What 0.1 more of each feature multiplies the odds by, at the last step."""
        return ratios_of(self.end)

    @property
    def firth_ratios(self) -> Array | None:
        """The odds ratios for 0.1 more of each feature, by Firth's estimate."""
        firth = self.landscape.firth
        return None if firth is None else ratios_of(firth)

    @property
    def weights_fate(self) -> str:
        """`settle` if the objective has a minimum, or else `grow`."""
        return "grow" if self.landscape.best_fit is None else "settle"

    def _outcomes_at(self, threshold: float) -> Integers:
        points = judged.points_of(self.run)[1]
        return evaluation.confusion(points.X @ self.end, points.t, threshold)

"""Made-up points whose best bias is exactly 0, so that two weights are the whole model."""

import numpy as np

from lrviz.analysis.best_fit import minimum
from lrviz.core import Array, model
from lrviz.core.penalties import Penalty
from lrviz.engine.problem import Problem


class MirroredClasses:
    """Class 1 lies about `centre`, and class 0 is its mirror image through the origin."""

    def __init__(self, per_class: int, centre: tuple[float, float], seed: int) -> None:
        points = np.random.RandomState(seed).randn(per_class, 2)
        points += centre - points.mean(axis=0)
        self.X, self.t = np.vstack([-points, points]), np.repeat([0.0, 1.0], per_class)

    def loss(self, W: Array) -> Array:
        """J for a pair of weights, or for any stack of them."""
        return model.cross_entropy(self.X, self.t, W)

    def minimum(self, l2: float = 0, l1: float = 0) -> Array:
        return minimum(Problem(model.with_ones(self.X), self.t, Penalty(l2, l1)))[1:]

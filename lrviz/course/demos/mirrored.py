"""Made-up points whose best bias is exactly 0, so that two weights are the whole model."""

import numpy as np

from lrviz.analysis.best_fit import minimum
from lrviz.core import Array, model
from lrviz.core.penalties import Penalty
from lrviz.engine.problem import Problem


class MirroredClasses:
    """Class 1 lies about `centre`, and class 0 is its mirror image through the origin."""

    def __init__(self, each: int, centre: tuple[float, float], seed: int) -> None:
        own = np.random.RandomState(seed).randn(each, 2)
        own += centre - own.mean(axis=0)
        self.X, self.t = np.vstack([-own, own]), np.repeat([0.0, 1.0], each)

    def loss(self, W: Array) -> Array:
        """J for a pair of weights, or for any stack of them."""
        return model.cross_entropy(self.X, self.t, W)

    def minimum(self, l2: float = 0, l1: float = 0) -> Array:
        return minimum(Problem(model.with_ones(self.X), self.t, Penalty(l2, l1)))[1:]

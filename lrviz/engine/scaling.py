"""Standardising: descent runs on centred features of one size, and reports in the data's units.

It changes the path and not the minimum, since a penalty still acts on the weights as reported.
"""

from dataclasses import dataclass, replace

import numpy as np

from lrviz.core import Array
from lrviz.engine.problem import Problem


@dataclass(frozen=True, eq=False)
class Scaling:
    """Each column of X becomes (x − centre) / size, and the weights w become v."""

    centre: Array
    size: Array

    @classmethod
    def none(cls, problem: Problem) -> Scaling:
        return cls(np.zeros(problem.X.shape[1]), np.ones(problem.X.shape[1]))

    @classmethod
    def standard(cls, problem: Problem) -> Scaling:
        X, penalty = problem.X, problem.penalty
        # Centring moves weight into the bias, which is harmless only while the bias is free.
        centre = np.zeros(X.shape[1])
        if not (penalty and penalty.bias):
            centre[1:] = X[:, 1:].mean(axis=0)
        variance = np.square(X - centre).mean(axis=0)
        # L2 adds curvature, as variance does. Counting both gives each weight the same curvature.
        size = np.sqrt(variance + 4 * problem.l2 / problem.scale / len(X))
        size[0] = 1
        constant = size <= 1e-13 * np.abs(centre)
        return cls(np.where(constant, X[0], centre), np.where(constant, 1, size))

    def applied_to(self, problem: Problem) -> Problem:
        return replace(problem, X=self.columns(problem.X), units=1 / self.size)

    def columns(self, X: Array) -> Array:
        X = X - self.centre
        X /= self.size
        return X

    def to_data(self, v: Array) -> Array:
        w = v / self.size
        w[..., 0] -= w @ self.centre
        return w

    def from_data(self, w: Array) -> Array:
        v = w * self.size
        v[..., 0] += w @ self.centre
        return v

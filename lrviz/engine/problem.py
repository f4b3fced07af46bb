"""What is minimised: the cross-entropy of some data, summed or averaged, plus a penalty."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from lrviz.core import Array, Gradient, Integers, model
from lrviz.core.penalties import Penalty
from lrviz.engine import fast


@dataclass(frozen=True, eq=False)
class Problem:
    X: Array  # with its column of ones
    t: Array
    penalty: Penalty = field(default_factory=Penalty)
    scale: float = 1.0  # what the summed J is multiplied by: 1/N makes it a mean
    units: float | Array = 1.0  # the penalty acts on units · w: see `scaling`

    @cached_property
    def l2(self) -> Array:
        """The L2 strength on each weight."""
        return self._per_weight(self.penalty.l2 * self.units * self.units)

    @cached_property
    def l1(self) -> Array:
        """The L1 strength on each weight."""
        return self._per_weight(self.penalty.l1 * self.units)

    def loss(self, W: Array) -> Array:
        """J for each row of W."""
        return self.scale * fast.summed(model.cross_entropy, self.X, self.t, W)

    def objective(self, W: Array) -> Array:
        """J plus the penalty, for each row of W."""
        return self.loss(W) + self.penalty.value(self.units * W)

    def mistakes(self, W: Array) -> Array:
        return fast.summed(model.mistakes, self.X, self.t, W)

    def gradient(self) -> Gradient:
        """A function of w that gives Xᵀ(Y − T), as `model.gradient` does, plus the L2 term.

        L1 has no gradient: see `shrink`.
        """
        loss_gradient, scale = fast.prepared_gradient(self.X, self.t), self.scale
        if not self.penalty.l2:
            return loss_gradient if scale == 1 else lambda w: scale * loss_gradient(w)
        l2 = self.l2
        return lambda w: scale * loss_gradient(w) + l2 * w

    def gradient_on(self, rows: Integers, w: Array) -> Array:
        """The gradient on a mini-batch, scaled up to estimate the whole."""
        scale = self.scale * len(self.t) / len(rows)
        return scale * model.gradient(self.X[..., rows, :], self.t[rows], w) + self.l2 * w

    def hessian(self, w: Array) -> Array:
        return self.scale * fast.hessian(self.X, w) + np.diag(self.l2)

    def estimated_from(self, rows: Integers) -> Problem:
        """The problem on a sample of the rows, scaled up to estimate the whole."""
        scale = self.scale * len(self.t) / len(rows)
        return replace(self, X=self.X[..., rows, :], t=self.t[rows], scale=scale)

    def _per_weight(self, strength: float | Array) -> Array:
        return (strength * self.penalty.acts_on(self.X.shape[-1])).astype(self.X.dtype)

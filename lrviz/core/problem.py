"""What is minimised: the cross-entropy of some data, summed or averaged, plus a penalty."""

from dataclasses import dataclass, field

import numpy as np

from lrviz.core import Array, model
from lrviz.core.penalties import Penalty


@dataclass(frozen=True, eq=False)
class Problem:
    X: Array  # with its column of ones
    t: Array
    penalty: Penalty = field(default_factory=Penalty)
    mean: bool = False

    @property
    def scale(self) -> float:
        """What the summed J is multiplied by."""
        return 1 / len(self.t) if self.mean else 1.0

    @property
    def l2(self) -> Array:
        """The L2 strength on each weight."""
        return (self.penalty.l2 * self.penalty.acts_on(self.X.shape[-1])).astype(self.X.dtype)

    @property
    def l1(self) -> Array:
        """The L1 strength on each weight."""
        return (self.penalty.l1 * self.penalty.acts_on(self.X.shape[-1])).astype(self.X.dtype)

    def loss(self, W: Array) -> Array:
        """J for each row of W."""
        return self.scale * np.concatenate(
            [model.cross_entropy(self.X, self.t, rows) for rows in self._batches(W)]
        )

    def objective(self, W: Array) -> Array:
        """J plus the penalty, for each row of W."""
        return self.loss(W) + self.penalty.value(W)

    def mistakes(self, W: Array) -> Array:
        return np.concatenate([model.mistakes(self.X, self.t, rows) for rows in self._batches(W)])

    def gradient(self) -> model.Gradient:
        """The gradient of J plus the L2 term, as a function of w. L1 has none: see `shrink`."""
        of_J, scale, l2 = model.prepared_gradient(self.X, self.t), self.scale, self.l2
        if not self.mean and not l2.any():
            return of_J
        return lambda w: scale * of_J(w) + l2 * w

    def hessian(self, w: Array) -> Array:
        return self.scale * model.hessian(self.X, w) + np.diag(self.l2)

    def _batches(self, W: Array) -> list[Array]:
        """W in pieces whose scores fit in the processor's cache."""
        rows = max(1, 16_000 // len(self.t))
        return [W[i : i + rows] for i in range(0, len(W), rows)]

"""Regularisation: a penalty on large weights, added to J."""

from dataclasses import dataclass

import numpy as np

from lrviz.core import Array


@dataclass(frozen=True)
class Penalty:
    """l2/2 · Σ w² + l1 · Σ |w|. The sums leave out the bias unless `bias` is set."""

    l2: float = 0.0
    l1: float = 0.0
    bias: bool = False

    def __bool__(self) -> bool:
        return bool(self.l2 or self.l1)

    def acts_on(self, size: int) -> Array:
        """1 for each weight that is penalised, 0 for a bias that is not."""
        return np.array([self.bias] + [True] * (size - 1), dtype=float)

    def value(self, w: Array) -> Array:
        return np.asarray((self.l2 / 2 * w * w + self.l1 * np.abs(w)) @ self.acts_on(w.shape[-1]))


def shrink(w: Array, amount: Array) -> Array:
    """L1's step: move each weight towards 0 by `amount`, and stop there.

    |w| has no slope at 0. A plain gradient step would hop across it for ever; this lands on it.
    """
    return w - np.minimum(np.maximum(w, -amount), amount)

"""The lecture's data: two Gaussian classes of unit variance, centred at (−s, −s) and (s, s)."""

import numpy as np

from lrviz.core import Array


def two_gaussians(N: int, separation: float, seed: int) -> tuple[Array, Array, Array]:
    """Draw the points X, their labels t and random starting weights w."""
    # NumPy never changes RandomState's stream, so a seed means the same run in every release.
    random = np.random.RandomState(seed)
    X = random.randn(N, 2)
    X[: N // 2] -= separation
    X[N // 2 :] += separation
    t = np.ones(N)
    t[: N // 2] = 0
    w = random.randn(3)
    return X, t, w


def bayes_weights(separation: float) -> Array:
    """The weights that generate the data: Σ⁻¹(μ₁ − μ₀) with Σ = I, and no bias by symmetry."""
    return np.array([0, 2 * separation, 2 * separation], dtype=float)

"""Logistic regression: a = wᵀx, y = σ(a), the cross-entropy J and its derivatives.

Here X has its column of ones. Where w may be a stack of weight vectors, one to a row, the answer
has one entry for each.
"""

import math
from collections.abc import Callable

import numpy as np
from scipy.special import expit

from lrviz.core import Array

Gradient = Callable[[Array], Array]
# This many scores stay in the processor's cache, and are too few to be split among threads.
BLOCK = 10_000
LOG2_E = 1 / math.log(2)


def with_ones(X: Array) -> Array:
    """Put a column of ones first, so that the bias is a weight like any other."""
    return np.concatenate([np.ones((*X.shape[:-1], 1), X.dtype), X], axis=-1)


def sigmoid(a: Array) -> Array:
    """σ(a) = 1 / (1 + e⁻ᵃ). Where e⁻ᵃ overflows to ∞ this gives 0, which is right."""
    with np.errstate(over="ignore"):
        return np.asarray(1 / (1 + np.exp(-a)))


def point_losses(a: Array, t: Array) -> Array:
    """−[t log y + (1 − t) log(1 − y)] for each point.

    That is log(1 + eᶻ), with z = −a for class 1 and z = a for class 0. It is computed from the
    score because y rounds to exactly 1 above a = 37, and log(1 − y) is then lost.
    """
    z = (1 - 2 * t) * a
    return np.maximum(z, 0) + np.log1p(np.exp(-np.abs(z)))


def cross_entropy(X: Array, t: Array, w: Array) -> Array:
    """J = −Σ [t log y + (1 − t) log(1 − y)]. Takes a stack of w."""
    return np.asarray(point_losses(w @ X.T, t).sum(axis=-1))


def mistakes(X: Array, t: Array, w: Array) -> Array:
    """How many points are on the wrong side of the boundary a = 0. Takes a stack of w."""
    return np.asarray(((w @ X.T > 0) != t).sum(axis=-1), dtype=float)


def errors(a: Array, t: Array) -> Array:
    """Y − T. For class 1 it is σ(a) − 1 = −σ(−a), and the second form loses no digits."""
    sign = 1 - 2 * t
    return sign * sigmoid(sign * a)


def gradient(X: Array, t: Array, w: Array) -> Array:
    """∂J/∂w = Xᵀ(Y − T)."""
    return X.T @ errors(X @ w, t)


def hessian(X: Array, w: Array) -> Array:
    """∂²J/∂w² = Xᵀ diag(y(1 − y)) X: how sharply J curves."""
    spreads = np.concatenate([spread(X[rows] @ w) for rows in blocks(X)])[:, None]
    weighted = (X[rows] * spreads[rows] for rows in blocks(X, whole_rows=True))
    return np.asarray(sum(A.T @ A for A in weighted))


def spread(a: Array) -> Array:
    """√(y(1 − y)), the standard deviation of a label. Written with e^−|a|, it loses no digits."""
    root = np.exp(-np.abs(a) / 2)
    return np.asarray(root / (1 + root**2))


def signed(X: Array, t: Array) -> Array:
    """Z: the rows of X, negated for class 1. A point is on its own side where Zw < 0."""
    return X * (1 - 2 * t)[..., None]


def blocks(X: Array, *, whole_rows: bool = False) -> list[slice]:
    """X in pieces whose scores, or whole rows, fit in the cache. J is a sum over the pieces."""
    N, D = X.shape[-2:]
    size = max(750, BLOCK // D) if whole_rows else BLOCK
    return [slice(first, first + size) for first in range(0, N, size)]


def prepared_gradient(X: Array, t: Array) -> Gradient:
    """`gradient` for a loop: with the signs moved into X once, Xᵀ(Y − T) = Zᵀσ(Zw).

    Takes a stack of w, and a stack of data sets with one w to each.
    """
    Zt = np.ascontiguousarray(signed(X, t).mT)
    Z, parts = Zt.mT, [Zt[..., rows] for rows in blocks(X)]

    def on_many_points(w: Array) -> Array:
        """Here `sigmoid` is done in place, and in base 2, which is the quicker to raise."""
        total, v = np.zeros_like(w), -LOG2_E * w
        with np.errstate(over="ignore"):
            for part in parts:
                y = v @ part
                np.exp2(y, out=y)
                y += 1
                np.divide(1, y, out=y)
                total += np.vecdot(part, y) if w.ndim == 1 else y @ part.mT
        return total

    def on_a_few(w: Array) -> Array:
        """Here a call costs more than its sums, so these are the fewest and cheapest calls."""
        if w.ndim > 1:
            return on_many_points(w)
        z = w.dot(Zt)
        return expit(z, z).dot(Z)  # type: ignore[no-any-return]

    return on_a_few if len(t) < 1000 else on_many_points

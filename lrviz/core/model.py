"""Logistic regression: a = wᵀx, y = σ(a), the cross-entropy J and its gradient.

Here X has its column of ones. Where w may be a stack of weight vectors, one to a row, the answer
has one entry for each.
"""

import numpy as np

from lrviz.core import Array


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
    """∂J/∂w = Xᵀ(Y − T), written as (Y − T)ᵀX so that it also takes a stack of w."""
    return np.asarray(errors(w @ X.mT, t) @ X)

"""Logistic regression: a = wᵀx, y = σ(a), the cross-entropy J and its derivatives.

Here X has its column of ones. Where w may be a stack of weight vectors, one to a row, the answer
has one entry for each.
"""

from collections.abc import Callable

import numpy as np
from scipy.special import expit

from lrviz.core import Array

Gradient = Callable[[Array], Array]


def with_ones(X: Array) -> Array:
    """Put a column of ones first, so that the bias is a weight like any other."""
    return np.insert(X, 0, 1.0, axis=-1)


def sigmoid(a: Array) -> Array:
    """σ(a) = 1 / (1 + e⁻ᵃ), which SciPy computes without overflow."""
    return expit(a)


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
    a = X @ w
    return (X.T * (sigmoid(a) * sigmoid(-a))) @ X


def signed(X: Array, t: Array) -> Array:
    """Z: the rows of X, negated for class 1. A point is on its own side where Zw < 0."""
    return X * (1 - 2 * t)[..., None]


def prepared_gradient(X: Array, t: Array) -> Gradient:
    """`gradient` for a loop: with the signs moved into X once, Xᵀ(Y − T) = Zᵀσ(Zw).

    Takes a stack of w, and a stack of data sets with one w to each.
    """
    Zt = np.ascontiguousarray(signed(X, t).mT)
    Z = Zt.mT
    # On a hundred points the call costs more than the sums, and dot is the cheapest call.
    times = np.ndarray.dot if Z.ndim == 2 else np.matmul

    def at(w: Array) -> Array:
        z = times(w, Zt)
        return times(expit(z, z), Z)  # type: ignore[no-any-return]

    return at

"""The model's sums, arranged for speed. It can be skipped on a first reading."""

import math
from collections.abc import Callable
from contextvars import copy_context

import numpy as np

from lrviz.core import Array, Gradient

# This many scores stay in the processor's cache, and are too few to be split among threads.
BLOCK = 10_000
CELLS = 60_000  # and this many cells of X, where whole rows are multiplied
LOG2_E = 1 / math.log(2)
# An overflow to ∞ gives σ = 0, which is right. Entering `errstate` costs as much as a whole step
# on 100 points, so it is entered once, and NumPy's calls are run in a copy of that context.
with np.errstate(over="ignore"):
    OVERFLOW_ALLOWED = copy_context()


def blocks(X: Array, *, whole_rows: bool = False) -> list[slice]:
    """X in pieces whose scores, or whole rows, fit in the cache. J is a sum over the pieces."""
    N, D = X.shape[-2:]
    size = max(750, CELLS // D) if whole_rows else BLOCK
    return [slice(first, first + size) for first in range(0, N, size)]


def prepared_gradient(X: Array, t: Array) -> Gradient:
    """`model.gradient` for a loop, as Xᵀ(Y − T) = Zᵀ(1 / (−1 − exp(Zw))).

    Z is X with class 0's rows negated. Takes a stack of w, and of data sets with one w to each.
    """
    Zt = np.ascontiguousarray((X * (2 * t - 1)[..., None]).mT)
    Z, parts = Zt.mT, [Zt[..., rows] for rows in blocks(X)]
    ignoring_overflow, minus_one = OVERFLOW_ALLOWED.copy().run, np.array(-1, Zt.dtype)
    exp, subtract, reciprocal = np.exp, np.subtract, np.reciprocal

    def on_many_points(w: Array) -> Array:
        """It works in place, and uses `exp2`, which is faster than `exp`."""
        total, v = np.zeros_like(w), LOG2_E * w
        with np.errstate(over="ignore"):
            for part in parts:
                y = v @ part
                np.exp2(y, out=y)
                y += 1
                np.divide(-1, y, out=y)
                total += np.vecdot(part, y) if w.ndim == 1 else y @ part.mT
        return total

    def on_few_points(w: Array) -> Array:
        """A NumPy call's overhead outweighs its arithmetic here, so it makes few calls."""
        if w.ndim > 1:
            return on_many_points(w)
        z = w.dot(Zt)
        ignoring_overflow(exp, z, z)
        subtract(minus_one, z, z)
        return reciprocal(z, z).dot(Z)  # type: ignore[no-any-return]

    return on_few_points if len(t) < 1000 else on_many_points


def hessian(X: Array, w: Array) -> Array:
    """∂²J/∂w² = Xᵀ diag(y(1 − y)) X: how sharply J curves."""
    stds = np.concatenate([label_std(X[rows] @ w) for rows in blocks(X)])[:, None]
    weighted = (X[rows] * stds[rows] for rows in blocks(X, whole_rows=True))
    return np.asarray(sum(A.T @ A for A in weighted))


def label_std(a: Array) -> Array:
    """√(y(1 − y)), the standard deviation of a label. Written with e^−|a|, it loses no digits."""
    root = np.exp(-np.abs(a) / 2)
    return np.asarray(root / (1 + root**2))


def summed(f: Callable[[Array, Array, Array], Array], X: Array, t: Array, W: Array) -> Array:
    """`f(X, t, W)`, a sum over the points for each row of W, in pieces that fit in the cache."""
    total = np.zeros(len(W))
    for rows in blocks(X):
        at_once = max(1, BLOCK // len(t[rows]))
        for i in range(0, len(W), at_once):
            total[i : i + at_once] += f(X[rows], t[rows], W[i : i + at_once])
    return total

"""The maximum-margin direction, which descent turns towards on separable data."""

import numpy as np
import scipy

from lrviz.core import Array
from lrviz.core.model import signed


def max_margin(X: Array, t: Array) -> Array:
    """The shortest w that gives every point a score of at least 1 on its own side.

    The bias counts in the length, unlike in the usual SVM. The data must be completely separated.
    This least-distance problem reduces to non-negative least squares.
    """
    Z = -signed(X, t)
    target = np.r_[np.zeros(Z.shape[1]), 1]
    support = scipy.optimize.nnls(np.vstack([Z.T, np.ones(len(Z))]), target)[0] > 0
    return np.asarray(np.linalg.lstsq(Z[support], np.ones(support.sum()))[0], dtype=float)


def angles(W: Array, direction: Array) -> Array:
    """Degrees between each row of W and `direction`; 0 for a row of zeros."""
    unit = direction / (np.linalg.norm(direction) or 1)
    along = W @ unit
    return np.degrees(np.arctan2(np.linalg.norm(W - np.outer(along, unit), axis=1), along))

"""The maximum-margin direction, which descent turns towards on separable data."""

import numpy as np

from lrviz.analysis.nnls import nnls
from lrviz.core import Array


def max_margin(X: Array, t: Array) -> Array:
    """The shortest w that gives every point a score of at least 1 on its own side.

    The bias counts in the length, unlike in the usual SVM. The data must be completely separated.
    """
    return least_distance(X * (2 * t - 1)[:, None])


def least_distance(Z: Array) -> Array:
    """The shortest w with Zw ≥ 1. If there is none, the w returned fails that test.

    This least-distance problem reduces to NNLS, whose active rows are the support vectors.
    """
    A = np.column_stack([np.ones(len(Z)), Z])
    support = Z[nnls(A, np.eye(A.shape[1])[0], 1e-13)[0] > 0]
    return np.asarray(np.linalg.lstsq(support, np.ones(len(support)))[0], dtype=float)


def angles(W: Array, direction: Array) -> Array:
    """Degrees between each row of W and `direction`; 0 for a row of zeros."""
    unit = direction / (np.linalg.norm(direction) or 1)
    along = W @ unit
    across = np.linalg.norm(W - np.outer(along, unit), axis=1)
    return np.asarray(np.degrees(np.arctan2(across, along)))

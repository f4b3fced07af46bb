"""The maximum-margin direction, which descent turns towards on separable data."""

import numpy as np
import scipy

from lrviz.core import Array, Integers


def max_margin(X: Array, t: Array) -> Array:
    """The shortest w that gives every point a score of at least 1 on its own side.

    The bias counts in the length, unlike in the usual SVM. The data must be completely separated.
    """
    Z = X * (2 * t - 1)[:, None]  # a point is on its own side where Zw > 0
    support = support_vectors(Z)
    return np.asarray(np.linalg.lstsq(Z[support], np.ones(len(support)))[0], dtype=float)


def support_vectors(Z: Array) -> Integers:
    """The rows that fix the shortest w with Zw ≥ 1, or that rule out any such w.

    This least-distance problem reduces to non-negative least squares (Lawson and Hanson).
    """
    return _nearest_mix(1, Z, np.eye(Z.shape[1] + 1)[0])[0]


def best_direction(Z: Array) -> tuple[Integers, Array]:
    """The rows that fix the w with Zw ≥ 0 nearest to the sum of the unit rows Z, and that w.

    It is 0 where the classes overlap.
    """
    # The small price on the mix stops it from taking 10¹⁶ of two rows that cancel but for rounding.
    rows, left = _nearest_mix(1e-8, Z, np.append(0, -Z.sum(axis=0)))
    return rows, -left[1:]


def _nearest_mix(first: float, Z: Array, target: Array) -> tuple[Integers, Array]:
    """The rows (first, z) whose positive mix comes nearest to `target`, and what is left of it.

    There are no more of them than columns. They are sought among a few rows at a time, those
    that point furthest along what is left, so the cost is linear in the number of rows.
    """
    N, D = Z.shape
    batch, distance = 200 + 3 * D, np.inf
    rows = np.arange(0, N, 1 + N // batch)
    while True:
        A = np.column_stack([np.full(len(rows), first), Z[rows]])
        amounts = scipy.optimize.nnls(A.T, target, maxiter=100 * batch)[0]
        used, left = amounts > 0, target - amounts @ A
        if len(rows) == N or used.sum() > D:
            return rows[used], left
        # Subtraction leaves rounding along the used rows, which would swamp a narrow margin.
        across = np.linalg.qr(A[used].T)[0]
        left -= across @ (left @ across)
        gain = first * left[0] + Z @ left[1:]
        best = np.argpartition(gain, -batch)[-batch:]
        before, distance = distance, float(np.linalg.norm(left))
        reached = np.linalg.norm(left[1:]) <= 1e-13 * np.linalg.norm(target[1:])
        if reached or distance >= before or gain.max() <= 1e-10 * distance * min(1, distance):
            return rows[used], left
        rows = np.union1d(rows[used], best)


def angles(W: Array, direction: Array) -> Array:
    """Degrees between each row of W and `direction`; 0 for a row of zeros."""
    unit = direction / (np.linalg.norm(direction) or 1)
    along = W @ unit
    across = np.linalg.norm(W - np.outer(along, unit), axis=1)
    return np.asarray(np.degrees(np.arctan2(across, along)))

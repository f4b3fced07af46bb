"""Whether a hyperplane separates the classes: a fact about the data, found by linear programming."""

from enum import StrEnum

import numpy as np
import scipy

from lrviz.core import Array
from lrviz.core.model import signed, with_ones

EPSILON = np.finfo(float).eps


class Separation(StrEnum):
    NONE = "none"  # the classes overlap, and J has a minimum
    QUASI_COMPLETE = "quasi-complete"  # no point on the wrong side, but some on the hyperplane
    COMPLETE = "complete"  # every point strictly on its own side


def separation(X: Array, t: Array) -> Separation:
    """Classify the data. X has its column of ones.

    The programme is solved for a few rows, and rows that contradict its answer are added until
    none does, so the cost is linear in the number of rows.
    """
    Z = _well_scaled(X, t)
    N, D = Z.shape
    batch = 20 + 10 * D
    chosen = np.zeros(N, dtype=bool)
    chosen[np.linspace(0, N - 1, min(N, 2 * batch)).astype(int)] = True
    while True:
        w, cleared = _clear_most(Z[chosen])
        if cleared == 0:
            # These rows overlap. So do all, unless some reach in a direction that these lack.
            unseen = scipy.linalg.null_space(np.linalg.qr(Z[chosen], mode="r"), rcond=1e-9)
            verdict, doubt = Separation.NONE, np.linalg.norm(Z @ unseen, axis=1) - 1e-7
        elif cleared == chosen.sum():
            verdict, doubt = Separation.COMPLETE, 1e-3 - Z @ w
        else:
            verdict, doubt = Separation.QUASI_COMPLETE, -1e-7 - Z @ w
        doubtful = np.flatnonzero((doubt > 0) & ~chosen)
        if not len(doubtful):
            return verdict
        chosen[doubtful[np.argsort(-doubt[doubtful])[:batch]]] = True


def _clear_most(Z: Array) -> tuple[Array, int]:
    """Weights that leave no row on the wrong side and the most strictly right, and how many.

    Maximise Σu subject to Zw ≥ u and 0 ≤ u ≤ 1. Since w can be scaled up, each u ends at 0 or 1,
    so the answer is a count and needs no threshold.
    """
    N, D = Z.shape
    result = scipy.optimize.milp(
        c=np.r_[np.zeros(D), -np.ones(N)],
        constraints=scipy.optimize.LinearConstraint(np.hstack([Z, -np.eye(N)]), lb=0),
        bounds=scipy.optimize.Bounds(
            np.r_[np.full(D, -np.inf), np.zeros(N)], np.r_[np.full(D, np.inf), np.ones(N)]
        ),
        options={"presolve": False},
    )
    if result.x is None or result.fun is None:
        raise ArithmeticError(result.message)
    return result.x[:D], round(-result.fun)


def _well_scaled(X: Array, t: Array) -> Array:
    """Unit rows, positive on their own side, with no offset, scale or repeated direction left.

    None of these changes alters the verdict. Medians are used because one far outlier would
    squeeze the other points together under a mean and a standard deviation.
    """
    centre = np.median(X[:, 1:], axis=0)
    features = X[:, 1:] - centre
    spread = np.array([np.median(x[x > 0]) if x.any() else np.inf for x in np.abs(features).T])
    Z = _unit_rows(-signed(with_ones(features / spread), t))
    # A direction no larger than the data's own rounding error is not really there.
    rounding = EPSILON * (1 + np.max(np.abs(centre) / spread, initial=0))
    _, sizes, directions = np.linalg.svd(np.linalg.qr(Z, mode="r"), full_matrices=False)
    real = sizes > min(1e-3, 50 * rounding) * sizes[0]
    return _unit_rows(Z @ (directions[real].T / sizes[real]))


def _unit_rows(Z: Array) -> Array:
    Z = Z / np.abs(Z).max(axis=1, keepdims=True)  # so that the squares cannot overflow
    return np.asarray(Z / np.linalg.norm(Z, axis=1, keepdims=True))

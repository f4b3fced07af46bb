"""What a statistician asks next: how sure each weight is, or which columns cause a separation."""

import math
from bisect import bisect_left

import numpy as np

from lrviz.analysis.basis import Basis
from lrviz.analysis.separation import is_separated, overlap_multipliers, stiemke_alternative
from lrviz.core import Array, Mask
from lrviz.engine import fast
from lrviz.engine.problem import Problem

# Each column that is tried for removal costs a separation check, so a longer list stays as it is.
MAX_PRUNED = 30
Z_95 = 1.959963984540054  # 95% of a normal distribution is within so many standard deviations


def standard_errors(problem: Problem, w: Array) -> Array | None:
    """The standard errors of the unpenalised best fit w: √diag(H⁻¹), for the summed J.

    A weight that collinearity leaves undetermined gets NaN. If all do, the result is None.
    """
    basis, a = Basis.of(problem.X), problem.X @ w
    rows = basis.rows(problem.X)
    rows *= fast.label_std(a)[:, None]
    # The Hessian is RᵀR, and inverting R loses half as many digits.
    _, sizes, directions = np.linalg.svd(np.linalg.qr(rows, mode="r"))
    root_covariance = basis.to_data(directions / np.maximum(sizes, 1e-100)[:, None])
    errors, free = np.hypot.reduce(root_covariance, initial=0), _undetermined(basis)
    return None if free.all() else np.where(free, np.nan, errors)


def intervals(w: Array, errors: Array) -> Array:
    """Wald's 95% interval for each weight, as a row of its two ends."""
    return np.column_stack([w - Z_95 * errors, w + Z_95 * errors])


def p_values(w: Array, errors: Array) -> Array:
    """Wald's two-sided test that each weight is 0."""
    return np.array([math.erfc(abs(z) / math.sqrt(2)) for z in (w / errors).tolist()])


def _undetermined(basis: Basis) -> Mask:
    """The weights that can change while every score stays the same."""
    centre, size = basis.scaling.centre, basis.scaling.size
    moves = np.where(np.abs(basis.null_space) > 1e-6, basis.null_space, 0)
    free = np.array(moves.any(axis=0))
    # In the data's units the bias also makes up for the centres. A constant has no other size.
    offsets = np.where(np.isinf(size), np.sign(centre), centre / size)
    bias = moves[:, 0] - moves @ offsets
    free[0] = (np.abs(bias) > 1e-6 + 1e-8 * np.abs(moves) @ np.abs(offsets)).any()
    return free


def separating_columns(X: Array, t: Array) -> list[int]:
    """The columns that cause a separation, counted from 1 since X has its column of ones.

    They are all that separate on their own or, if none does, a small set that does so together.
    """
    (low_0, high_0), (low_1, high_1) = ((x.min(0), x.max(0)) for x in (X[t == 0], X[t == 1]))
    alone = ((high_0 <= low_1) & (low_0 < high_1)) | ((high_1 <= low_0) & (low_1 < high_0))
    return np.flatnonzero(alone).tolist() or _separating_together(X, t)


def _separating_together(X: Array, t: Array) -> list[int]:
    """A small set of columns that separate the classes together.

    Columns are ranked by their weight in one separating direction. A binary search finds the
    shortest run of them that separates, and any that it can do without are then dropped.
    """
    basis = Basis.of(X)
    Z = basis.signed_rows(X, t)[0]
    direction = stiemke_alternative(Z)[0]
    order = (1 + np.argsort(-np.abs(direction @ basis.row_space)[1:])).tolist()
    # Without a column that is needed, the rows nearest the hyperplane are the first to overlap.
    near = np.argsort(Z @ direction)[: 100 + 10 * X.shape[1]]
    del Z

    def separate(columns: list[int]) -> bool:
        kept = [0, *columns]
        if len(near) < len(X) and overlap_multipliers(X[near][:, kept], t[near]) is not None:
            return False
        return is_separated(X.take(kept, axis=1), t)

    # Doubling first keeps the checks narrow when a few columns of many are enough.
    enough = 2
    while enough < len(order) and not separate(order[:enough]):
        enough *= 2
    lengths = range(min(enough, len(order)))
    shortest = bisect_left(lengths, True, lo=enough // 2 + 1, key=lambda n: separate(order[:n]))
    columns: list[int] = order[:shortest]
    if len(columns) <= MAX_PRUNED:
        for column in columns[-2::-1]:
            if len(columns) > 2 and separate(fewer := [c for c in columns if c != column]):
                columns = fewer
    return sorted(columns)

"""Whether a hyperplane separates the classes, with a certificate that proves the answer.

Let Z be X with the rows of class 0 negated, so that a point is on its own side where Zw > 0.
The dual of that problem asks for multipliers m ≥ 0, one to a row, with mZ = 0. Then mZw = 0 for
every w, so a w that gives a row with m > 0 a positive margin gives another a negative one.

Each row can have either a positive margin or a positive multiplier, and never both. Gordan's
theorem is the case where all rows can have a margin, and Stiemke's the case where none can.
"""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from lrviz.analysis.basis import Basis, sample
from lrviz.analysis.margin import least_distance
from lrviz.analysis.nnls import nnls
from lrviz.core import Array

# A row within this angle of a hyperplane, in the coordinates of `Basis`, counts as lying on it.
# The first leaves room for the rounding in a file's numbers. The others serve only if a row lies
# so near that limit that the certificate fails its check.
TOLERANCES = np.logspace(-7, 0, 8)


class Separation(StrEnum):
    NONE = "none"  # the classes overlap, and J has a minimum
    QUASI_COMPLETE = "quasi-complete"  # no point on the wrong side, but some on the hyperplane
    COMPLETE = "complete"  # every point strictly on its own side


@dataclass(frozen=True, eq=False)
class Certificate:
    """A verdict and its proof, in the data's own units."""

    verdict: Separation
    # They give each row with a positive multiplier a margin of 0, and every other at least 1.
    # None where the classes overlap.
    weights: Array | None
    # They sum to 1, and are positive on the rows that no weights can separate. Where a large table
    # overlaps, they are positive on a sample that spans all rows. None if separation is complete.
    multipliers: Array | None


def separation(X: Array, t: Array) -> Separation:
    """Classify the data. X has its column of ones."""
    return certificate(X, t).verdict


def certificate(X: Array, t: Array) -> Certificate:
    """Classify the data, and give the proof. X has its column of ones."""
    rows = sample(X)
    if rows.step > 1 and (found := overlap_multipliers(X[rows], t[rows])) is not None:
        m = np.zeros(len(X))
        m[rows] = found
        return Certificate(Separation.NONE, None, m)

    basis = Basis.of(X)
    Z, lengths = basis.signed_rows(X, t)
    w, m = _checked_proof(Z)
    if m.all():
        return Certificate(Separation.NONE, None, _normalized(m / lengths))
    # Features near the smallest float can need weights beyond the largest.
    with np.errstate(over="ignore", invalid="ignore"):
        weights = basis.to_data(w / (Z @ w * lengths)[m == 0].min())
    if m.any():
        return Certificate(Separation.QUASI_COMPLETE, weights, _normalized(m / lengths))
    return Certificate(Separation.COMPLETE, weights, None)


def is_separated(X: Array, t: Array) -> bool:
    """Whether there is separation of either kind, which one direction is enough to prove."""
    Z = Basis.of(X).signed_rows(X, t)[0]
    scores = Z @ stiemke_alternative(Z)[0]
    if scores.min() >= -TOLERANCES[0] and scores.max() > TOLERANCES[0]:
        return True
    return separation(X, t) is not Separation.NONE


def overlap_multipliers(X: Array, t: Array) -> Array | None:
    """Positive multipliers for all rows, if they have full rank: then more rows overlap too."""
    basis = Basis.of(X)
    if len(basis.null_space):
        return None
    Z, lengths = basis.signed_rows(X, t)
    w, m = stiemke_alternative(Z)
    if (Z @ w).max() > TOLERANCES[0] or not _is_dual_solution(Z, m, TOLERANCES[0]):
        return None
    return _normalized(m / lengths)


def stiemke_alternative(Z: Array, tolerance: float = TOLERANCES[0]) -> tuple[Array, Array]:
    """Stiemke's alternative: a unit w with Zw ≥ 0 and Zw ≠ 0, or else an m > 0 with mZ = 0.

    Both come from the m ≥ 1 that makes mZ shortest. If mZ is not 0, it points along such a w.
    """
    extra, residual = nnls(Z, -Z.sum(axis=0), tolerance / 10)
    return -residual / (np.linalg.norm(residual) or 1), 1 + extra


def _checked_proof(Z: Array) -> tuple[Array, Array]:
    """Weights w and multipliers m, checked so that each row has either Zw > 0 or m > 0."""
    w = least_distance(Z)
    if (Z @ w).min() > TOLERANCES[0] / 10 * np.linalg.norm(w):
        return w, np.zeros(len(Z))
    for tolerance in TOLERANCES:
        m = _dual_solution(Z, tolerance)
        w = _primal_solution(Z, m, tolerance)
        scores, limit = Z @ w, tolerance * np.linalg.norm(w)
        placed = np.where(m > 0, np.abs(scores) <= limit, scores > limit / 10)
        if placed.all() and _is_dual_solution(Z, m, tolerance):
            break
    return w, m


def _dual_solution(Z: Array, tolerance: float) -> Array:
    """Set aside the rows that some direction separates, until those that remain have mZ = 0."""
    m, rows = np.zeros(len(Z)), np.arange(len(Z))
    while len(rows):
        w, found = stiemke_alternative(Z, tolerance)
        overlapping = Z @ w <= tolerance
        if overlapping.all():
            m[rows] = found
            break
        rows, Z = rows[overlapping], Z[overlapping]
    return m


def _primal_solution(Z: Array, m: Array, tolerance: float) -> Array:
    """Of the hyperplanes through the rows with m > 0, the one furthest from the other rows."""
    if m.all():
        return np.zeros(Z.shape[1])
    _, sizes, directions = np.linalg.svd(np.linalg.qr(Z[m > 0], mode="r"))
    null_space = directions[(sizes > tolerance * sizes.max(initial=0)).sum() :]
    return np.asarray(least_distance(Z[m == 0] @ null_space.T) @ null_space)


def _is_dual_solution(Z: Array, m: Array, tolerance: float) -> bool:
    return bool(np.linalg.norm(m @ Z) <= tolerance * m.sum())


def _normalized(m: Array) -> Array:
    return np.asarray(m / m.sum())

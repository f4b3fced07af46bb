"""Whether a hyperplane separates the classes, with a certificate that proves the answer.

Let Z be X with the rows of class 0 negated, so that a point is on its own side where Zw > 0.
A mix is a coefficient m ≥ 0 for each row, such that the rows cancel: mZ = 0. Then mZw = 0 for
every w, so no w can clear a row of the mix without putting another on the wrong side.

Each row can either be cleared or be part of a mix, and never both. Gordan's theorem is the case
where all rows can be cleared, and Stiemke's the case where none can.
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
    # They give the rows of the mix a score of 0, and every other row at least 1 on its own side.
    # None where the classes overlap.
    weights: Array | None
    # It sums to 1, and is positive on the rows that no weights can clear. Where a large table
    # overlaps, it is positive on a sample that spans all rows. None where separation is complete.
    mix: Array | None


def separation(X: Array, t: Array) -> Separation:
    """Classify the data. X has its column of ones."""
    return certificate(X, t).verdict


def certificate(X: Array, t: Array) -> Certificate:
    """Classify the data, and give the proof. X has its column of ones."""
    few = sample(X)
    if few.step > 1 and (found := overlap_mix(X[few], t[few])) is not None:
        mix = np.zeros(len(X))
        mix[few] = found
        return Certificate(Separation.NONE, None, mix)

    basis = Basis.of(X)
    Z, lengths = basis.signed_rows(X, t)
    w, mix = _checked_proof(Z)
    if mix.all():
        return Certificate(Separation.NONE, None, _shares(mix / lengths))
    # Features near the smallest float can need weights beyond the largest.
    with np.errstate(over="ignore", invalid="ignore"):
        weights = basis.to_data(w / (Z @ w * lengths)[mix == 0].min())
    if mix.any():
        return Certificate(Separation.QUASI_COMPLETE, weights, _shares(mix / lengths))
    return Certificate(Separation.COMPLETE, weights, None)


def is_separated(X: Array, t: Array) -> bool:
    """Whether there is separation of either kind, which one direction is enough to prove."""
    Z = Basis.of(X).signed_rows(X, t)[0]
    scores = Z @ mix_or_direction(Z)[0]
    if scores.min() >= -TOLERANCES[0] and scores.max() > TOLERANCES[0]:
        return True
    return separation(X, t) is not Separation.NONE


def overlap_mix(X: Array, t: Array) -> Array | None:
    """A mix of all these rows, if they span every direction: then no added rows can separate."""
    basis = Basis.of(X)
    if len(basis.lacking):
        return None
    Z, lengths = basis.signed_rows(X, t)
    w, mix = mix_or_direction(Z)
    if (Z @ w).max() > TOLERANCES[0] or not _cancels(Z, mix, TOLERANCES[0]):
        return None
    return _shares(mix / lengths)


def mix_or_direction(Z: Array, tolerance: float = TOLERANCES[0]) -> tuple[Array, Array]:
    """Stiemke's alternative: a unit w with Zw ≥ 0 that clears some row, or else a mix of all rows.

    Both come from the m ≥ 1 that makes mZ shortest. If mZ is not 0, it points along such a w.
    """
    extra, residual = nnls(Z, -Z.sum(axis=0), tolerance / 10)
    return -residual / (np.linalg.norm(residual) or 1), 1 + extra


def _checked_proof(Z: Array) -> tuple[Array, Array]:
    """Weights and a mix, checked against every row: each is either cleared or in the mix."""
    w = least_distance(Z)
    if (Z @ w).min() > TOLERANCES[0] / 10 * np.linalg.norm(w):
        return w, np.zeros(len(Z))
    for tolerance in TOLERANCES:
        mix = _largest_mix(Z, tolerance)
        w = _clearing_the_rest(Z, mix, tolerance)
        scores, limit = Z @ w, tolerance * np.linalg.norm(w)
        placed = np.where(mix > 0, np.abs(scores) <= limit, scores > limit / 10)
        if placed.all() and _cancels(Z, mix, tolerance):
            break
    return w, mix


def _largest_mix(Z: Array, tolerance: float) -> Array:
    """Set aside the rows that some direction clears, again and again, until the rest cancel."""
    mix, rows = np.zeros(len(Z)), np.arange(len(Z))
    while len(rows):
        w, found = mix_or_direction(Z, tolerance)
        stuck = Z @ w <= tolerance
        if stuck.all():
            mix[rows] = found
            break
        rows, Z = rows[stuck], Z[stuck]
    return mix


def _clearing_the_rest(Z: Array, mix: Array, tolerance: float) -> Array:
    """Of the hyperplanes through the rows of the mix, the one furthest from the other rows."""
    if mix.all():
        return np.zeros(Z.shape[1])
    _, sizes, directions = np.linalg.svd(np.linalg.qr(Z[mix > 0], mode="r"))
    null_space = directions[(sizes > tolerance * sizes.max(initial=0)).sum() :]
    return np.asarray(least_distance(Z[mix == 0] @ null_space.T) @ null_space)


def _cancels(Z: Array, mix: Array, tolerance: float) -> bool:
    return bool(np.linalg.norm(mix @ Z) <= tolerance * mix.sum())


def _shares(mix: Array) -> Array:
    return np.asarray(mix / mix.sum())

"""Well-conditioned coordinates for a table, whatever its units, outliers or repeated columns."""

from dataclasses import dataclass

import numpy as np

from lrviz.core import Array
from lrviz.engine.fast import blocks
from lrviz.engine.scaling import Scaling

EPSILON = np.finfo(float).eps


def sample(X: Array) -> slice:
    """Evenly spaced rows, enough to show the shape of the data: all of them if it is small."""
    return slice(0, None, max(1, len(X) // (500 + 10 * X.shape[1])))


@dataclass(frozen=True, eq=False)
class Basis:
    """Coordinates in which the data has no offset, scale or repeated direction left.

    Neither the verdict nor the best fit's scores depend on these, but rounding does.
    """

    scaling: Scaling
    row_space: Array  # one direction of the scaled weights to a row, all of about equal effect
    null_space: Array  # the directions that change no score, at unit length

    @classmethod
    def of(cls, X: Array) -> Basis:
        scaling = robust_scaling(X)
        Z = _unit_rows(scaling.columns(X[sample(X)]))
        eigenvalues, directions = np.linalg.eigh(Z.T @ Z)
        if eigenvalues[0] > 1e-6 * eigenvalues[-1]:
            return cls(scaling, (directions / np.sqrt(eigenvalues)).T, directions[:0])

        # Squaring loses half the digits, and a sample may miss a rare level.
        _, singular_values, directions = np.linalg.svd(
            np.linalg.qr(_unit_rows(scaling.columns(X)), mode="r")
        )
        sizes = np.pad(singular_values, (0, len(directions) - len(singular_values)))
        # A direction no larger than the data's own rounding error is not really there.
        rounding = EPSILON * np.abs(directions) @ (1 + np.abs(scaling.centre) / scaling.size)
        kept = sizes > np.minimum(1e-3, 50 * rounding) * sizes[0]
        return cls(scaling, directions[kept] / sizes[kept, None], directions[~kept])

    def rows(self, X: Array) -> Array:
        """X in these coordinates, stored by column, which is how the gradient reads it."""
        columns = np.empty((len(self.row_space), len(X)))
        for block in blocks(X, whole_rows=True):
            np.matmul(self.row_space, self.scaling.columns(X[block]).T, out=columns[:, block])
        return columns.T

    def signed_rows(self, X: Array, t: Array) -> tuple[Array, Array]:
        """Unit rows Z, such that a point is on its own side where Zw > 0, and their old lengths."""
        Z = self.rows(X)
        lengths = _lengths(Z)
        Z *= ((2 * t - 1) / lengths)[:, None]
        return Z, lengths

    def to_data(self, v: Array) -> Array:
        return self.scaling.to_data(v @ self.row_space)


def robust_scaling(X: Array) -> Scaling:
    """Scale each column by its median and its median absolute deviation.

    Under a mean and a standard deviation, one far outlier would squeeze the rest together.
    A constant column gets an infinite size, and so a weight of exactly 0.
    """
    sampled = X[sample(X)]
    centre = np.sort(sampled, axis=0)[len(sampled) // 2]
    centre[0] = 0
    # The median of the distances that are not 0, since most of an indicator's are.
    distances, rounding = np.sort(np.abs(sampled - centre), axis=0), 2 * EPSILON * np.abs(centre)
    middle = (len(sampled) - 1 + (distances <= rounding).sum(axis=0)) // 2
    size = distances[middle, np.arange(len(centre))]
    # The sample may have missed a rare level, or a value too large to divide by so small a size.
    for j in np.flatnonzero(size <= rounding + 1e-40):
        furthest = np.abs(X[:, j] - centre[j]).max()
        size[j] = max(size[j], 1e-100 * furthest) if size[j] > rounding[j] else furthest
    return Scaling(centre, np.where(size > rounding, size, np.inf))


def _lengths(Z: Array) -> Array:
    return np.asarray(np.sqrt(np.einsum("ij,ij->i", Z, Z)))


def _unit_rows(Z: Array) -> Array:
    """Scale each row to length 1, in place."""
    Z /= _lengths(Z)[:, None]
    return Z

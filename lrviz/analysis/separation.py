"""Whether a hyperplane separates the classes: a fact about the data, by linear programming."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np
import scipy

from lrviz.analysis.margin import best_direction, support_vectors
from lrviz.core import Array
from lrviz.core.fast import blocks
from lrviz.core.scaling import Scaling

EPSILON = np.finfo(float).eps


class Separation(StrEnum):
    NONE = "none"  # the classes overlap, and J has a minimum
    QUASI_COMPLETE = "quasi-complete"  # no point on the wrong side, but some on the hyperplane
    COMPLETE = "complete"  # every point strictly on its own side


def separation(X: Array, t: Array) -> Separation:
    """Classify the data. X has its column of ones."""
    few = sample(X)
    if few.step > 1 and proves_overlap(X[few], t[few]):
        return Separation.NONE
    return _verdict(Basis.of(X).signed_rows(X, t))


def proves_overlap(X: Array, t: Array) -> bool:
    """Whether these rows overlap in every direction, so that no further rows could be separated."""
    basis = Basis.of(X)
    return not len(basis.lacking) and _verdict(basis.signed_rows(X, t)) is Separation.NONE


def _verdict(Z: Array) -> Separation:
    """Maximise some + every, each between 0 and 1, with Zw ≥ every and mean(Zw) ≥ some + every.

    Since w can be scaled up, each ends at 0 or 1, so the answer needs no threshold. Only a few
    rows can bind, those that stand against `some` or against `every`, and the rest are left out.
    """
    N, D = Z.shape
    rows = Z[np.union1d(best_direction(Z)[0], support_vectors(Z))]
    # The mean is written as a sum, which keeps one row in a million above the solver's tolerance.
    A = np.zeros((1 + len(rows), D + 2))
    A[0, :D], A[0, D:], A[1:, :D], A[1:, -1] = Z.sum(axis=0), -1, rows, -1 / N
    amounts = np.arange(D + 2) >= D
    result = scipy.optimize.milp(
        c=-1.0 * amounts,
        constraints=scipy.optimize.LinearConstraint(A, lb=0),
        bounds=scipy.optimize.Bounds(np.where(amounts, 0, -np.inf), np.where(amounts, N, np.inf)),
        options={"presolve": False},
    )
    if result.fun is None:
        raise ArithmeticError(result.message)
    reached: int = round(-result.fun / N)
    return list(Separation)[reached]


def sample(X: Array) -> slice:
    """Evenly spaced rows, enough to show the shape of the data: all of them if it is small."""
    return slice(0, None, max(1, len(X) // (500 + 10 * X.shape[1])))


@dataclass(frozen=True, eq=False)
class Basis:
    """Coordinates in which the data has no offset, scale or repeated direction left.

    Neither the verdict nor the best fit's scores depend on these, but rounding does.
    """

    scaling: Scaling
    real: Array  # one direction of the scaled weights to a row, all with about the same effect
    lacking: Array  # the directions that change no score, at unit length

    @classmethod
    def of(cls, X: Array) -> "Basis":
        scaling = by_medians(X)
        Z = _unit_rows(scaling.columns(X[sample(X)]))
        squares, directions = np.linalg.eigh(Z.T @ Z)
        if squares[0] > 1e-6 * squares[-1]:
            return cls(scaling, (directions / np.sqrt(squares)).T, directions[:0])

        # Squaring loses half the digits, and a sample may miss a rare level.
        _, found, directions = np.linalg.svd(np.linalg.qr(_unit_rows(scaling.columns(X)), mode="r"))
        sizes = np.pad(found, (0, len(directions) - len(found)))
        # A direction no larger than the data's own rounding error is not really there.
        rounding = EPSILON * np.abs(directions) @ (1 + np.abs(scaling.centre) / scaling.size)
        real = sizes > np.minimum(1e-3, 50 * rounding) * sizes[0]
        return cls(scaling, directions[real] / sizes[real, None], directions[~real])

    def rows(self, X: Array) -> Array:
        """X in these coordinates, stored by column, which is how the gradient reads it."""
        columns = np.empty((len(self.real), len(X)))
        for block in blocks(X, whole_rows=True):
            np.matmul(self.real, self.scaling.columns(X[block]).T, out=columns[:, block])
        return columns.T

    def signed_rows(self, X: Array, t: Array) -> Array:
        """Unit rows Z, such that a point is on its own side where Zw > 0."""
        return _unit_rows(self.rows(X), 2 * t - 1)

    def to_data(self, v: Array) -> Array:
        return self.scaling.to_data(v @ self.real)


def by_medians(X: Array) -> Scaling:
    """Under a mean and a standard deviation, one far outlier would squeeze the rest together.

    A constant column gets an infinite size, and so a weight of exactly 0.
    """
    few = X[sample(X)]
    centre = np.sort(few, axis=0)[len(few) // 2]
    centre[0] = 0
    # The median of the distances that are not 0, since most of an indicator's are.
    distances, rounding = np.sort(np.abs(few - centre), axis=0), 2 * EPSILON * np.abs(centre)
    middle = (len(few) - 1 + (distances <= rounding).sum(axis=0)) // 2
    size = distances[middle, np.arange(len(centre))]
    # The sample may have missed a rare level, or a value too large to divide by so small a size.
    for j in np.flatnonzero(size <= rounding + 1e-40):
        reach = np.abs(X[:, j] - centre[j]).max()
        size[j] = max(size[j], 1e-100 * reach) if size[j] > rounding[j] else reach
    return Scaling(centre, np.where(size > rounding, size, np.inf))


def _unit_rows(Z: Array, signs: float | Array = 1.0) -> Array:
    """In place."""
    Z *= (signs / np.sqrt(np.einsum("ij,ij->i", Z, Z)))[:, None]
    return Z

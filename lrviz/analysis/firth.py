"""Firth's estimate: the weights that minimise J − ½ log det H, where H is the Hessian of J.

As weights run off, H vanishes and the second term grows without limit. So the estimate is finite
even where the classes are separated.
"""

from dataclasses import dataclass

import numpy as np

from lrviz.analysis.basis import Basis
from lrviz.core import Array
from lrviz.core.model import point_losses
from lrviz.engine.fast import blocks, label_std

MAX_STEPS = 300
TOLERANCE = 1e-7  # the search ends within about this many standard errors of the answer
ROUNDING = 1e-12  # a relative change in the objective below this is rounding error
# The second term's curvature costs the square of the rows, so only the most influential count.
# That can slow the search, but cannot move the point where it ends.
CURVATURE_ROWS = 300


@dataclass(frozen=True, eq=False)
class Candidate:
    """The state of the search at some weights, in the coordinates of the rows Z."""

    a: Array  # the scores
    std: Array  # √(y(1 − y))
    loss: float  # J
    root: Array  # triangular, with H = rootᵀ root

    @classmethod
    def at(cls, Z: Array, t: Array, a: Array) -> Candidate:
        std = label_std(a)
        return cls(a, std, float(point_losses(a, t).sum()), _root(Z, std))

    @property
    def objective(self) -> float:
        return self.loss - float(np.log(np.abs(np.diag(self.root))).sum())


def firth(X: Array, t: Array) -> Array | None:
    """A local minimum of the objective, found by Newton's method.

    It is None if collinear features make det H = 0, or if rounding hides the answer.
    """
    basis = Basis.of(X)
    if len(basis.null_space):
        return None
    Z, to_basis = basis.rows(X), np.eye(X.shape[1])
    with np.errstate(all="ignore"):  # a step that is too long is simply refused
        current: Candidate | None
        current, v = _start(X, Z, t)
        previous = 0.0
        for _ in range(MAX_STEPS):
            if current is None or not np.isfinite(current.objective):
                return None
            # In new coordinates H is the identity, which keeps all that follows well conditioned.
            inverse = np.linalg.inv(current.root)
            to_basis = to_basis @ inverse
            for rows in blocks(Z, whole_rows=True):
                Z.T[:, rows] = inverse.T @ Z.T[:, rows]
            step = _newton_step(Z, t, current)
            length = float(np.linalg.norm(step))
            # Near the end, the next step would shrink at least as much as this one has.
            if length < TOLERANCE or (length < 1e-3 and length**2 < TOLERANCE * previous):
                w = basis.to_data(v + to_basis @ step)
                # In the data's own units, the weights must still give the scores that were found.
                error = np.linalg.norm(current.std * (X @ w - current.a - Z @ step))
                return w if error < 1e-3 else None
            current, step = _line_search(Z, t, current, step)
            v, previous = v + to_basis @ step, length
    return None


def _start(X: Array, Z: Array, t: Array) -> tuple[Candidate, Array]:
    """w = 0 or, on large data, the estimate from a few of the rows if that has the lower J."""
    subset = slice(0, None, 17)
    if len(t) > 10_000 + 1000 * X.shape[1] and (w := firth(X[subset], t[subset])) is not None:
        v = np.asarray(np.linalg.lstsq(Z[subset], X[subset] @ w)[0], float)
        warm = Candidate.at(Z, t, Z @ v)
        if np.isfinite(warm.objective) and warm.loss < len(t) * np.log(2):  # which is J at w = 0
            return warm, v
    return Candidate.at(Z, t, np.zeros(len(t))), np.zeros(X.shape[1])


def _newton_step(Z: Array, t: Array, current: Candidate) -> Array:
    """Newton's step for the objective. Z must be in coordinates where H is the identity."""
    variance, skew = current.std**2, -np.tanh(current.a / 2)  # y(1 − y) and 1 − 2y
    leverage = variance * np.einsum("ij,ij->i", Z, Z)
    gradient = (0.5 - t - skew * (1 + leverage) / 2) @ Z
    if not np.isfinite(gradient).all():
        return np.asarray(gradient)

    count = min(len(t), max(CURVATURE_ROWS, 5 * Z.shape[1]))
    top = np.argpartition(-leverage, count - 1)[:count]
    rows = Z[top]
    weighted, skewed = rows * current.std[top, None], rows * skew[top, None]
    correction = skewed.T @ (weighted @ weighted.T) ** 2 @ skewed
    correction -= rows.T * (leverage[top] * (1 - 6 * variance[top])) @ rows
    curvatures, directions = np.linalg.eigh(np.eye(len(correction)) + correction / 2)
    # The objective is not convex. Where it curves downwards, the step must still go downhill.
    step = -directions @ (gradient @ directions / np.maximum(np.abs(curvatures), 0.01))
    at_saddle = curvatures[0] < -1e-6 and np.linalg.norm(step) < 1e-3
    return np.asarray(directions[:, 0] if at_saddle else step)


def _line_search(
    Z: Array, t: Array, current: Candidate, step: Array
) -> tuple[Candidate | None, Array]:
    """Halve the step until it does not raise the objective.

    H is now the identity, so log det H = 0 and the current objective is just J.
    """
    move = Z @ step
    for _ in range(40):
        candidate = Candidate.at(Z, t, current.a + move)
        if candidate.objective <= current.loss + ROUNDING * (len(step) + current.loss):
            return candidate, step
        move, step = move / 2, step / 2
    return None, step


def _root(Z: Array, std: Array) -> Array:
    """The triangular R with RᵀR = H. Cholesky is faster than QR, but loses half the digits."""
    weighted = (Z[rows] * std[rows, None] for rows in blocks(Z, whole_rows=True))
    H = np.asarray(sum(A.T @ A for A in weighted))
    if np.isfinite(H).all():
        eigenvalues = np.linalg.eigvalsh(H)
        if eigenvalues[0] > 1e-4 * eigenvalues[-1]:
            return np.asarray(np.linalg.cholesky(H).T, float)
    return np.asarray(np.linalg.qr(Z * std[:, None], mode="r"), float)

"""Firth's estimate: the weights that minimise J − ½ log det H, where H is the Hessian of J.

As weights run off, H vanishes and the second term grows without limit. So the estimate is finite
even where the classes are separated.
"""

from dataclasses import dataclass

import numpy as np

from lrviz.analysis.basis import Basis
from lrviz.core import Array
from lrviz.engine.fast import blocks, label_std

MAX_STEPS = 300
TOLERANCE = 1e-7  # the search ends within about this many standard errors of the answer
ROUNDING = 1e-12  # a relative change in the objective below this is rounding error
# The second term's curvature costs the square of the rows, so only the most influential count.
# That can slow the search, but cannot move the point where it ends.
CURVATURE_ROWS = 300


@dataclass(frozen=True, eq=False)
class Candidate:
    """Some weights on the way, judged in the coordinates of the rows Z."""

    a: Array  # the scores
    std: Array  # √(y(1 − y))
    loss: float  # J
    root: Array  # triangular, with H = rootᵀ root

    @classmethod
    def at(cls, Z: Array, t: Array, a: Array) -> "Candidate":
        std = label_std(a)
        loss = np.sum(np.maximum(a, 0) - t * a + np.log1p(np.exp(-np.abs(a))))
        return cls(a, std, float(loss), _root(Z, std))

    @property
    def objective(self) -> float:
        return self.loss - float(np.log(np.abs(np.diag(self.root))).sum())


def firth(X: Array, t: Array) -> Array | None:
    """By Newton's method, to a point where the slope is 0 and nothing near is lower.

    None if collinear features make det H = 0, or if rounding hides the answer.
    """
    basis = Basis.of(X)
    if len(basis.null_space):
        return None
    Z, to_basis = basis.rows(X), np.eye(X.shape[1])
    with np.errstate(all="ignore"):  # a step that is too long is simply refused
        here: Candidate | None
        here, v = _start(X, Z, t)
        previous = 0.0
        for _ in range(MAX_STEPS):
            if here is None or not np.isfinite(here.objective):
                return None
            # In new coordinates H is the identity, which keeps all that follows well conditioned.
            inverse = np.linalg.inv(here.root)
            to_basis = to_basis @ inverse
            for rows in blocks(Z, whole_rows=True):
                Z.T[:, rows] = inverse.T @ Z.T[:, rows]
            step = _newton_step(Z, t, here)
            length = float(np.linalg.norm(step))
            # Near the end, the next step would shrink at least as much as this one has.
            if length < TOLERANCE or (length < 1e-3 and length**2 < TOLERANCE * previous):
                w = basis.to_data(v + to_basis @ step)
                # In the data's own units, the weights must still give the scores that were found.
                error = np.linalg.norm(here.std * (X @ w - here.a - Z @ step))
                return w if error < 1e-3 else None
            here, step = _line_search(Z, t, here, step)
            v, previous = v + to_basis @ step, length
    return None


def _start(X: Array, Z: Array, t: Array) -> tuple[Candidate, Array]:
    """w = 0 or, on large data, the estimate from a few of the rows if that is better."""
    origin, few = Candidate.at(Z, t, np.zeros(len(t))), slice(0, None, 17)
    if len(t) > 10_000 + 1000 * X.shape[1] and (w := firth(X[few], t[few])) is not None:
        v = np.asarray(np.linalg.lstsq(Z[few], X[few] @ w)[0], float)
        if (nearer := Candidate.at(Z, t, Z @ v)).objective < origin.objective:
            return nearer, v
    return origin, np.zeros(X.shape[1])


def _newton_step(Z: Array, t: Array, here: Candidate) -> Array:
    """For rows Z in which H is the identity."""
    variance, lean = here.std**2, -np.tanh(here.a / 2)  # y(1 − y) and 1 − 2y
    leverage = variance * np.einsum("ij,ij->i", Z, Z)
    gradient = (0.5 - t - lean * (1 + leverage) / 2) @ Z
    if not np.isfinite(gradient).all():
        return np.asarray(gradient)

    count = min(len(t), max(CURVATURE_ROWS, 5 * Z.shape[1]))
    top = np.argpartition(-leverage, count - 1)[:count]
    rows = Z[top]
    weighted, leaning = rows * here.std[top, None], rows * lean[top, None]
    bend = leaning.T @ (weighted @ weighted.T) ** 2 @ leaning
    bend -= rows.T * (leverage[top] * (1 - 6 * variance[top])) @ rows
    curvatures, directions = np.linalg.eigh(np.eye(len(bend)) + bend / 2)
    # The objective is not convex. Where it curves downwards, the step must still go downhill.
    step = -directions @ (gradient @ directions / np.maximum(np.abs(curvatures), 0.01))
    at_saddle = curvatures[0] < -1e-6 and np.linalg.norm(step) < 1e-3
    return np.asarray(directions[:, 0] if at_saddle else step)


def _line_search(
    Z: Array, t: Array, here: Candidate, step: Array
) -> tuple[Candidate | None, Array]:
    """The step, halved until it does not raise the objective. That is J where H is the identity."""
    move = Z @ step
    for _ in range(40):
        there = Candidate.at(Z, t, here.a + move)
        if there.objective <= here.loss + ROUNDING * (len(step) + here.loss):
            return there, step
        move, step = move / 2, step / 2
    return None, step


def _root(Z: Array, std: Array) -> Array:
    """The triangular R with RᵀR = H. Cholesky's way is the quicker, but loses half the digits."""
    weighted = (Z[rows] * std[rows, None] for rows in blocks(Z, whole_rows=True))
    square = np.asarray(sum(A.T @ A for A in weighted))
    if np.isfinite(square).all():
        sizes = np.linalg.eigvalsh(square)
        if sizes[0] > 1e-4 * sizes[-1]:
            return np.asarray(np.linalg.cholesky(square).T, float)
    return np.asarray(np.linalg.qr(Z * std[:, None], mode="r"), float)

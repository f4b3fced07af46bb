"""Non-negative least squares (NNLS), by the active-set method of Lawson and Hanson.

The answer uses no more rows than there are columns. These are the active set. A row joins it if
it points along the residual, and leaves when its coefficient falls to 0.
"""

import math

import numpy as np

from lrviz.core import Array, Integers


def nnls(A: Array, target: Array, tolerance: float) -> tuple[Array, Array]:
    """The x ≥ 0 that brings x @ A nearest to `target`, and the residual, target − x @ A.

    It is done when no row's projection on the residual is longer than `tolerance`. Each pass
    works on the few rows with the longest projections (column generation) and then checks them
    all, so the cost is linear in the number of rows.
    """
    N, D = A.shape
    size = 200 + 8 * D
    pool = np.arange(0, N, 1 + N // size)
    active, distance = _ActiveSet(A, target), math.inf
    while True:
        active.improve(pool, tolerance)
        before, distance = distance, _length(active.residual)
        projections = A @ active.residual
        # Every pass shortens the residual, until only rounding is left.
        if projections.max() <= tolerance * distance or not distance < before:
            break
        active.refactor()
        if size < N:
            pool = np.union1d(active.rows, np.argpartition(projections, -size)[-size:])
    x = np.zeros(N)
    x[active.rows] = active.x
    return x, active.residual


class _ActiveSet:
    """The rows in use, their positive coefficients x, and their QR factorisation.

    Q has an orthonormal basis of the rows, and T is the inverse of R, so least squares gives
    x = T Q target. Updating both costs D² for each row, where factorising afresh would cost D³.
    """

    def __init__(self, A: Array, target: Array) -> None:
        self.A, self.target, self.residual = A, target, target
        self.rows, self.x = np.zeros(0, np.intp), np.zeros(0)
        self.Q, self.T = np.zeros((0, len(target))), np.zeros((0, 0))

    def improve(self, pool: Integers, tolerance: float) -> None:
        """Bring in rows of the pool, the most useful first, until none is of use."""
        candidates, rounding = self.A[pool], 1e-14 * _length(self.target)
        for _ in range(20 + 10 * len(self.target)):
            if (distance := _length(self.residual)) <= rounding:
                self.residual = np.zeros_like(self.target)
                return
            projections = candidates @ self.residual
            best = projections.argmax()
            if projections[best] <= tolerance * distance or not self._add(pool[best]):
                return
            self._solve()

    def refactor(self) -> None:
        """Clear the rounding errors that the updates have gathered."""
        Q, R = np.linalg.qr(self.A[self.rows].T)
        if R.diagonal().all():
            self.Q, self.T = Q.T.copy(), np.linalg.inv(R)
            self._solve()

    def _solve(self) -> None:
        """Move x to the least-squares solution, dropping each row that reaches 0 on the way."""
        while (solution := self.T @ (self.Q @ self.target)).min(initial=0) < 0:
            falling = np.flatnonzero(solution < 0)
            fractions = self.x[falling] / (self.x - solution)[falling]
            self.x = np.maximum(self.x + fractions.min() * (solution - self.x), 0)
            self._drop(falling[fractions.argmin()])
        self.x, self.residual = solution, self._orthogonal_part(self.target)

    def _orthogonal_part(self, v: Array) -> Array:
        """Gram–Schmidt, done twice: the first rounding error would swamp a narrow margin."""
        v = v - (self.Q @ v) @ self.Q
        return np.asarray(v - (self.Q @ v) @ self.Q)

    def _add(self, row: int) -> bool:
        """Add a row, unless it lies in the span of the others."""
        a, k = self.A[row], len(self.rows)
        new = self._orthogonal_part(a)
        if (length := _length(new)) <= 1e-14 * _length(a):
            return False
        T = np.zeros((k + 1, k + 1))
        T[:k, :k], T[:k, k], T[k, k] = self.T, self.T @ (self.Q @ a) / -length, 1 / length
        self.Q, self.T = np.concatenate([self.Q, new[None] / length]), T
        self.rows, self.x = np.concatenate([self.rows, [row]]), np.concatenate([self.x, [0.0]])
        return True

    def _drop(self, i: int) -> None:
        """A Householder reflection puts last in Q the direction that only row i needs."""
        u, kept = self.T[i] / _length(self.T[i]), np.arange(len(self.rows)) != i
        u[-1] += math.copysign(1, u[-1])
        v, T = u[:-1] / abs(u[-1]), self.T[kept]
        self.Q = self.Q[:-1] - v[:, None] * (u @ self.Q)
        self.T = T[:, :-1] - (T @ u)[:, None] * v
        self.rows, self.x = self.rows[kept], self.x[kept]


def _length(v: Array) -> float:
    return math.sqrt(v.dot(v))

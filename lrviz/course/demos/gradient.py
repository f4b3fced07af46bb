"""What a step can quote about the gradient."""

from collections.abc import Callable
from functools import lru_cache
from time import perf_counter

import numpy as np

from lrviz.core import Array, model
from lrviz.course.demos.run_values import RunValues
from lrviz.figures.panels import worked


class GradientValues(RunValues):
    @property
    def strongest(self) -> int:
        """The number of the point that pulls hardest at the start, on w₁ and w₂."""
        return int(np.linalg.norm(worked.each_pull(self.run)[0, :, 1:], axis=1).argmax()) + 1

    @property
    def strongest_error(self) -> float:
        problem = self.run.problem
        return float(model.errors(problem.X @ self.w[0], problem.t)[self.strongest - 1])

    @property
    def gradient(self) -> Array:
        return self.run.problem.gradient()(self.w[0])

    @property
    def w1_move(self) -> str:
        return "up" if self.w[1, 1] > self.w[0, 1] else "down"

    @property
    def timing(self) -> tuple[float, float]:
        """Microseconds for the gradient by a loop and by the vector form."""
        return _timed(*self.run.problem.X.shape)

    @property
    def faster(self) -> str:
        loop, vector = self.timing
        return "vector" if loop > 1.5 * vector else "loop" if vector > 1.5 * loop else "same"


@lru_cache(maxsize=64)
def _timed(N: int, D: int) -> tuple[float, float]:
    """The two do the same arithmetic, whose time depends only on the shape of X."""
    X, T, w = np.ones((N, D)), np.ones(N), np.zeros(D)

    def by_loop() -> Array:
        total = np.zeros(D)
        for x, t in zip(X, T, strict=True):
            total += (1 / (1 + np.exp(-w @ x)) - t) * x
        return total

    def at_once() -> Array:
        return np.asarray(X.T @ (1 / (1 + np.exp(-X @ w)) - T))

    return 1e6 * _seconds(by_loop), 1e6 * _seconds(at_once)


def _seconds(work: Callable[[], object]) -> float:
    """For one call. It is repeated for some milliseconds, since a browser's clock is coarse."""
    calls, start = 0, perf_counter()
    while (elapsed := perf_counter() - start) < 0.005 or not calls:
        work()
        calls += 1
    return elapsed / calls

"""What a step can quote about the gradient."""

from timeit import timeit

import numpy as np

from lrviz.core import Array, model
from lrviz.course.demos.run_values import RunValues
from lrviz.engine.lazy import cached_property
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

    @cached_property
    def timing(self) -> tuple[float, float, float]:
        """Microseconds for the gradient by a loop and by the vector form, and their ratio."""
        X, t, w = self.run.problem.X, self.run.problem.t, self.end

        def by_loop() -> Array:
            total = np.zeros(len(w))
            for x_n, t_n in zip(X, t, strict=True):
                total += (model.sigmoid(w @ x_n) - t_n) * x_n
            return total

        loop = 1e6 * timeit(by_loop, number=1)
        vector = 1e6 * timeit(lambda: model.gradient(X, t, w), number=5) / 5
        return loop, vector, loop / vector

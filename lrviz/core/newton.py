"""Newton's method, an optimiser like those in `optimizers`, with its guards against rounding."""

from collections.abc import Callable, Iterator
from itertools import repeat

import numpy as np

from lrviz.core import Array
from lrviz.core.problem import Problem

ROUNDING = 1e-14  # the smallest share of J by which a change can be seen
HALVINGS = 60


def newton(problem: Problem, w: Array, learning_rate: float) -> Iterator[Array]:
    """w ← w − H⁻¹ ∂J/∂w: the curvature H sets the step, so there is no rate to choose."""
    return by_curvature(problem, w, lambda H, g, w: solve(H, g))


def by_curvature(problem: Problem, w: Array, step_for: Callable[..., Array]) -> Iterator[Array]:
    """Take the step proposed for H, g and w, shortened until J falls, and rest when none helps."""
    gradient, J = problem.gradient(), problem.objective(w[None])[0]
    while True:
        g = gradient(w)
        step = step_for(problem.hessian(w), g, w)
        # Far out, where H is 0, only the gradient shows the way.
        if not (lower := _downhill(problem, w, J, g, step) or _downhill(problem, w, J, g, g)):
            break
        w, J = lower
        yield w
    # J is too flat to show any gain, but this close one more step gives the last digits.
    harmless = problem.objective((w - step)[None])[0] <= J + 10 * ROUNDING * J
    yield from repeat(w - step if harmless else w)


def _downhill(
    problem: Problem, w: Array, J: float, g: Array, step: Array
) -> tuple[Array, float] | None:
    """The weights and the objective after this step, halved as often as it takes to lower J."""
    for _ in range(HALVINGS):
        if not abs(g @ step) > ROUNDING * J:
            break
        if (lower := problem.objective((w - step)[None])[0]) < J:
            return w - step, lower
        step = step / 2
    return None


def solve(H: Array, g: Array) -> Array:
    """H⁻¹g, whatever the features' units, and with no move in a direction that H lacks."""
    size = np.sqrt(np.diag(H)) + 1e-140  # never 0, even when squared
    return np.asarray(np.linalg.lstsq(H / size / size[:, None], g / size, 1e-14)[0] / size)

"""Update rules. Each takes a problem, a start and a rate η, and yields the weights for ever.

The lecture needs only the first. All but Newton's also take a stack of starts, or a column of
rates, and then make many runs at once.
"""

from collections.abc import Callable, Iterator
from itertools import count, repeat

import numpy as np

from lrviz.core import Array
from lrviz.core.penalties import shrink
from lrviz.core.problem import Problem

Rate = float | Array
MOMENTUM = 0.9
ROUNDING = 1e-14  # the smallest share of J by which a change can be seen


def gradient_descent(problem: Problem, w: Array, learning_rate: Rate) -> Iterator[Array]:
    """w ← w − η ∂J/∂w: a step against the gradient."""
    gradient = problem.gradient()
    rate = np.asarray(learning_rate, dtype=w.dtype)
    while True:
        w = w - rate * gradient(w)
        if problem.penalty.l1:
            w = shrink(w, rate * problem.l1)
        yield w


def minibatch(problem: Problem, w: Array, learning_rate: Rate, batch: int = 10) -> Iterator[Array]:
    """The same step, with the gradient estimated from a few points, shuffled for each pass."""
    N, random = len(problem.t), np.random.RandomState(0)
    while True:
        for rows in np.array_split(random.permutation(N), max(1, N // batch)):
            w = next(gradient_descent(problem.estimated_from(rows), w, learning_rate))
            yield w


def momentum(problem: Problem, w: Array, learning_rate: Rate) -> Iterator[Array]:
    """v ← 0.9 v + ∂J/∂w, then w ← w − η v: a ball that keeps most of its speed."""
    gradient, v = problem.gradient(), np.zeros_like(w)
    while True:
        v = MOMENTUM * v + gradient(w)
        w = w - learning_rate * v
        yield w


def adam(problem: Problem, w: Array, learning_rate: Rate) -> Iterator[Array]:
    """w ← w − η m / √s, for running means m of the gradient and s of its square.

    Each weight moves by about η, however steep or flat J is.
    """
    gradient, m, s = problem.gradient(), np.zeros_like(w), np.zeros_like(w)
    for k in count(1):
        g = gradient(w)
        m, s = 0.9 * m + 0.1 * g, 0.999 * s + 0.001 * g**2
        # The divisors make up for both means having started at 0.
        w = w - learning_rate * (m / (1 - 0.9**k)) / (np.sqrt(s / (1 - 0.999**k)) + 1e-8)
        yield w


def newton(problem: Problem, w: Array, learning_rate: Rate) -> Iterator[Array]:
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
    for _ in range(60):
        if not abs(g @ step) > ROUNDING * J:
            break
        if (lower := problem.objective((w - step)[None])[0]) < J:
            return w - step, lower
        step = step / 2
    return None


def solve(H: Array, g: Array) -> Array:
    """H⁻¹g, whatever the features' units, and with no move in a direction that H lacks."""
    size = np.sqrt(np.diag(H)) + 1e-140
    return np.asarray(np.linalg.lstsq(H / size / size[:, None], g / size, 1e-14)[0] / size)

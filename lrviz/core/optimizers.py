"""The update rule. An optimiser yields the weights after each step, for ever."""

from collections.abc import Iterator

import numpy as np

from lrviz.core import Array
from lrviz.core.penalties import shrink
from lrviz.core.problem import Problem


def gradient_descent(problem: Problem, w: Array, learning_rate: float | Array) -> Iterator[Array]:
    """w ← w − η ∂J/∂w: a step against the gradient.

    With a stack of starts, or a column of rates, it makes many runs at once.
    """
    gradient = problem.gradient()
    rate = np.asarray(learning_rate, dtype=w.dtype)
    l1_step = rate * problem.l1 if problem.penalty.l1 else None
    while True:
        w = w - rate * gradient(w)
        if l1_step is not None:
            w = shrink(w, l1_step)
        yield w

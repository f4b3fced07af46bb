"""Update rules. Each takes a problem, a start and a rate η, and yields the weights for ever.

The lecture needs only the first. They also take a stack of starts, or a column of rates, and then
make many runs at once.
"""

from collections.abc import Iterator
from itertools import count

import numpy as np

from lrviz.core import Array
from lrviz.core.penalties import shrink
from lrviz.core.problem import Problem

Rate = float | Array
MOMENTUM = 0.9


def gradient_descent(problem: Problem, w: Array, learning_rate: Rate) -> Iterator[Array]:
    """w ← w − η ∂J/∂w: a step against the gradient."""
    gradient = problem.gradient()
    rate = np.asarray(learning_rate, dtype=w.dtype)  # converted once, and not at each step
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

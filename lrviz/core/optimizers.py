"""Update rules. Each takes a gradient function, a start and a rate η, and yields w for ever.

They know nothing of logistic regression, and the lecture needs only the first. They also take a
stack of starts, or a column of rates, and then make many runs at once.
"""

from collections.abc import Callable, Iterator
from itertools import count, repeat

import numpy as np

from lrviz.core import Array, Gradient, Integers
from lrviz.core.penalties import shrink

Rate = float | Array
MOMENTUM = 0.9


def gradient_descent(
    gradient: Gradient, w: Array, learning_rate: Rate, decay: float = 0
) -> Iterator[Array]:
    """w ← w − η ∂J/∂w: a step against the gradient."""
    for rate in rates(learning_rate, decay):
        w = w - rate * gradient(w)
        yield w


def proximal_descent(
    gradient: Gradient, w: Array, learning_rate: Rate, l1: Array, decay: float = 0
) -> Iterator[Array]:
    """Gradient descent under an L1 penalty: the same step, and then a shrink towards 0."""
    for rate in rates(learning_rate, decay):
        w = shrink(w - rate * gradient(w), rate * l1)
        yield w


def momentum(
    gradient: Gradient, w: Array, learning_rate: Rate, decay: float = 0
) -> Iterator[Array]:
    """v ← 0.9 v + ∂J/∂w, then w ← w − η v: a ball that keeps most of its speed."""
    v = np.zeros_like(w)
    for rate in rates(learning_rate, decay):
        v = MOMENTUM * v + gradient(w)
        w = w - rate * v
        yield w


def adam(gradient: Gradient, w: Array, learning_rate: Rate, decay: float = 0) -> Iterator[Array]:
    """w ← w − η m / √s, for running means m of the gradient and s of its square.

    Each weight moves by about η, however steep or flat J is.
    """
    m, s = np.zeros_like(w), np.zeros_like(w)
    for k, rate in enumerate(rates(learning_rate, decay), 1):
        g = gradient(w)
        m, s = 0.9 * m + 0.1 * g, 0.999 * s + 0.001 * g**2
        # The divisors make up for both means having started at 0.
        w = w - rate * (m / (1 - 0.9**k)) / (np.sqrt(s / (1 - 0.999**k)) + 1e-8)
        yield w


def rates(learning_rate: Rate, decay: float) -> Iterator[Rate]:
    """The rate of each step: η / (1 + decay · k), after k steps. With no decay it stays η."""
    return (learning_rate / (1 + decay * k) for k in count()) if decay else repeat(learning_rate)


def in_batches(gradient_on: Callable[[Integers, Array], Array], N: int, batch: int) -> Gradient:
    """Mini-batch descent is gradient descent with this gradient, which is estimated from the next
    few points at each call. The N points are shuffled for each pass."""
    random = np.random.RandomState(0)
    passes = (np.array_split(random.permutation(N), max(1, N // batch)) for _ in count())
    batches = (rows for one_pass in passes for rows in one_pass)
    return lambda w: gradient_on(next(batches), w)

"""The optimisers on offer: how each is started on a problem, and what is known about it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from lrviz.core import Array, optimizers
from lrviz.core.optimizers import MOMENTUM, Rate
from lrviz.engine.newton import newton
from lrviz.engine.problem import Problem

WITH_RATE = ("learning_rate", "decay")


@dataclass(frozen=True)
class Optimizer:
    update: Callable[..., Iterator[Array]]
    # The rate above which it cannot settle, as a multiple of plain descent's, if there is one.
    stability: float | None = None
    # The rate up to which it converges from any start, as a multiple of the safe rate.
    guarantee: float = 0
    takes: tuple[str, ...] = WITH_RATE  # the names of the settings that it uses

    def steps(
        self, problem: Problem, w: Array, rate: Rate, batch: int = 10, decay: float = 0
    ) -> Iterator[Array]:
        if "learning_rate" not in self.takes:
            return self.update(problem.objective, problem.gradient(), problem.hessian, w)
        if "batch" in self.takes:
            gradient = optimizers.in_batches(problem.gradient_on, len(problem.t), batch)
        else:
            gradient = problem.gradient()
        rate = np.asarray(rate, dtype=w.dtype)  # converted once, and not at each step
        if problem.penalty.l1:
            return optimizers.proximal_descent(gradient, w, rate, problem.l1, decay)
        return self.update(gradient, w, rate, decay)


PLAIN = "gradient"
OPTIMIZERS = {
    PLAIN: Optimizer(
        optimizers.gradient_descent, stability=1, guarantee=1, takes=(*WITH_RATE, "l1")
    ),
    "minibatch": Optimizer(
        optimizers.gradient_descent, stability=1, takes=(*WITH_RATE, "l1", "batch")
    ),
    "momentum": Optimizer(optimizers.momentum, stability=1 + MOMENTUM, guarantee=1 - MOMENTUM),
    "adam": Optimizer(optimizers.adam),
    "newton": Optimizer(newton, takes=()),
}

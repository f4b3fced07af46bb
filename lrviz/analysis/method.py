"""The optimisers on offer, and what is known about each."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from lrviz.core import Array, optimizers
from lrviz.core.newton import newton
from lrviz.core.problem import Problem


@dataclass(frozen=True)
class Optimizer:
    update: Callable[..., Iterator[Array]]
    # Its limit on the rate as a multiple of plain descent's, if the curvature sets one.
    stability: float | None = None
    takes: tuple[str, ...] = ("learning_rate",)  # the settings that mean something to it


OPTIMIZERS = {
    "gradient": Optimizer(optimizers.gradient_descent, 1, ("learning_rate", "l1")),
    "minibatch": Optimizer(optimizers.minibatch, 1, ("learning_rate", "l1", "batch")),
    "momentum": Optimizer(optimizers.momentum, 1 + optimizers.MOMENTUM),
    "adam": Optimizer(optimizers.adam),
    "newton": Optimizer(newton, takes=()),
}
PLAIN = "gradient"


@dataclass(frozen=True, eq=False)
class Method:
    """An optimiser with its settings."""

    rate: float
    name: str = PLAIN
    batch: int = 10

    @property
    def optimizer(self) -> Optimizer:
        return OPTIMIZERS[self.name]

    def steps(self, problem: Problem, w: Array, rate: Array | None = None) -> Iterator[Array]:
        options = {"batch": self.batch} if "batch" in self.optimizer.takes else {}
        return self.optimizer.update(problem, w, self.rate if rate is None else rate, **options)

"""The inputs on which a student's functions are tried. X has its column of ones."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import numpy as np

from lrviz.core import Array, model
from lrviz.core.data import two_gaussians
from lrviz.runs.settings import LECTURE


@dataclass(frozen=True, eq=False)
class CheckCase:
    X: Array
    t: Array
    w: Array
    learning_rate: float
    iterations: int

    @property
    def a(self) -> Array:
        return np.asarray(self.X @ self.w)

    @property
    def y(self) -> Array:
        return model.sigmoid(self.a)

    def at(self, w: Array) -> CheckCase:
        return replace(self, w=w)

    def arguments(self, function: str) -> list[Any]:
        """Copies, so that a function which changes them spoils nothing."""
        if function == "sigmoid":
            return [self.a]
        arrays: list[Any] = [self.X.copy(), self.t.copy(), self.w.copy()]
        return [*arrays, self.learning_rate, self.iterations] if function == "descend" else arrays


# Small enough to work by hand. Findings quote it.
TINY = CheckCase(
    np.array([[1.0, 2], [1, -1], [1, 1]]), np.array([1.0, 0, 0]), np.array([0.5, -1]), 0.4, 2
)
# Points, weights, the largest score and the steps. A square X hides a missing transpose, and a
# fixed 100 points, 3 weights or 100 steps shows only on other sizes.
SIZES = (
    (2, 2, 1, 1),
    (4, 4, 2, 3),
    (3, 5, 3, 1),
    (5, 3, 0.5, 4),
    (7, 3, 8, 130),
    (12, 2, 4, 11),
    (30, 6, 6, 2),
    (100, 3, 3, 5),
    (131, 4, 5, 1),
)


@cache
def ordinary_cases() -> tuple[CheckCase, ...]:
    """The smallest first. No score is large enough for rounding to matter."""
    random = np.random.RandomState(0)
    cases = [TINY]
    for N, D, largest, steps in SIZES:
        X, w = model.with_ones(random.normal(0.3, 1.5, (N, D - 1)).round(1)), random.randn(D)
        t = random.permutation(np.arange(N) % 3 == 0).astype(float)
        w = (w * largest / np.abs(X @ w).max()).round(2)
        # Slow enough that every step still moves w, so that a step too many shows.
        rate = float(f"{random.uniform(0.3, 0.9) / N / max(1, steps / 5):.2g}")
        cases.append(CheckCase(X, t, w, rate, steps))
    one_class = [replace(cases[4], t=np.full(5, label)) for label in (0.0, 1.0)]
    overshooting = replace(cases[7], learning_rate=0.2, iterations=3)  # J rises, and rightly so
    return (*cases, *one_class, cases[4].at(np.zeros(3)), overshooting)


@cache
def extreme_cases() -> tuple[CheckCase, ...]:
    """Scores as large as the lecture's run reaches, on the right side and on the wrong one."""
    X = model.with_ones(np.array([[4, 4.5], [-4, -5], [1.5, 1], [-1, -0.6], [0.5, 0.4], [0.1, 0]]))
    t, w = np.array([1.0, 0, 1, 0, 1, 0]), np.array([0, 14.0, 14])
    return CheckCase(X, t, w, 0.1, 2), CheckCase(X, t, -w, 0.1, 2)


@cache
def lecture_case() -> CheckCase:
    X, t, w = two_gaussians(LECTURE.points, LECTURE.separation, LECTURE.seed)
    assert LECTURE.learning_rate is not None
    return CheckCase(model.with_ones(X), t, w, LECTURE.learning_rate, LECTURE.iterations)

"""Extra features that are made from one or two plain ones, so that the boundary can bend."""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np

from lrviz.content import SUPERSCRIPT
from lrviz.core import Array

PLAIN_NAMES = ("x₁", "x₂")


@dataclass(frozen=True)
class Term:
    powers: tuple[int, int, int]  # of the first feature, the second, and the radius

    def of(self, X: Array) -> Array:
        i, j, k = self.powers
        first, second = X[:, 0], X[:, -1]
        factors = [first] * i + [second] * j
        if k:
            factors += [np.hypot(first, second)] * k
        # Multiplying is many times quicker than raising a negative number to a power.
        return np.asarray(math.prod(factors))

    def name(self, plain: tuple[str, ...] = PLAIN_NAMES) -> str:
        factors = (
            name + str(power).translate(SUPERSCRIPT) * (power > 1)
            for name, power in zip((plain[0], plain[-1], "r"), self.powers, strict=True)
            if power
        )
        return ("" if plain == PLAIN_NAMES else "·").join(factors)


TERMS = {
    "x1_squared": Term((2, 0, 0)),
    "x2_squared": Term((0, 2, 0)),
    "x1x2": Term((1, 1, 0)),
    "radius": Term((0, 0, 1)),
}


@cache
def polynomial(degree: int, features: int) -> tuple[Term, ...]:
    """Every product of 2 to `degree` factors: x₁², x₁x₂, x₂², x₁³ and so on."""
    return tuple(
        Term((total - j, j, 0))
        for total in range(2, degree + 1)
        for j in range(total + 1 if features == 2 else 1)
    )

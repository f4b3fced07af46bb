"""Axes and their ticks. Ranges are round numbers, so most changes of a setting leave them alone."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lrviz.content import Language, power_of_ten
from lrviz.core import Array, Integers
from lrviz.runs.run import PICTURED_STEPS

# A log axis has no 0. Smaller values, which underflow soon after, are drawn here.
FLOOR = 1e-300
STEP_ZERO = 0.25  # where step 0 is drawn on a log axis
Ticks = tuple[tuple[float, str], ...]


@dataclass(frozen=True)
class Axis:
    title: str
    low: float
    high: float
    log: bool = False
    ticks: Ticks = ()  # by default, round numbers

    def widened(self, span: float) -> Axis:
        middle = (self.low + self.high) / 2
        return replace(self, low=middle - span / 2, high=middle + span / 2)

    def plotly(self, say: Language, max_parts: int, *, beyond: int = 0) -> dict[str, Any]:
        """`max_parts` and `beyond` are as in `round_ticks`."""
        ends = [self.low, self.high]
        ticks = self.ticks or round_ticks(self.low, self.high, say, max_parts, beyond)
        values, texts = zip(*ticks, strict=True)
        return {
            "type": "log" if self.log else "linear",
            "range": [math.log10(end) for end in ends] if self.log else ends,
            "tickvals": list(values),
            "ticktext": list(texts),
        }


@lru_cache(maxsize=256)
def round_ticks(low: float, high: float, say: Language, max_parts: int, beyond: int = 0) -> Ticks:
    """Multiples of 1, 2 or 5 times a power of ten, which cut the range into at most `max_parts`.

    There are fewer ticks if their labels are long, and `beyond` more of them past each end.
    """
    power = math.floor(math.log10((high - low) / max_parts))
    digit = next(m for m in (1, 2, 5, 10, 20) if (high - low) / max_parts <= float(f"{m}e{power}"))
    stride = float(f"{digit}e{power}")
    first, last = math.ceil(low / stride - 1e-9), math.floor(high / stride + 1e-9)
    values = [float(f"{k * digit}e{power}") for k in range(first - beyond, last + beyond + 1)]
    ticks = tuple((value, say.format_field(value, "exact")) for value in values)
    if max_parts > 4 and max(len(text) for _, text in ticks) > 4:
        return round_ticks(low, high, say, 4, beyond)
    return ticks


def _extent(values: tuple[ArrayLike, ...]) -> tuple[float, float]:
    together = np.concatenate([np.ravel(v) for v in values])
    return float(together.min()), float(together.max())


def linear(title: str, *values: ArrayLike, pad: float = 0.1, min_span: float = 1) -> Axis:
    """An axis that holds all the values, with some room, and spans `min_span` or more."""
    low, high = _extent(values)
    span = max(high - low, min_span, 1e-9 * abs(high)) or 1
    margin = pad * span + (span - (high - low)) / 2
    unit = 2.0 ** math.floor(math.log2(span / 4))
    return Axis(
        title, unit * math.floor((low - margin) / unit), unit * math.ceil((high + margin) / unit)
    )


def logarithmic(title: str, say: Language, *values: ArrayLike) -> Axis:
    low, high = (math.log10(max(end, FLOOR)) for end in _extent(values))
    margin = max(0.06 * (high - low), 0.05)
    low, high = math.floor(2 * (low - margin)) / 2, math.ceil(2 * (high + margin)) / 2
    low, high = max(low, -307), min(high, 308)
    stride = math.ceil((high - low) / 5)
    powers = range(math.ceil(low / stride) * stride, math.floor(high) + 1, stride)
    if high - low <= 1.5:
        marked = [
            float(f"{m}e{e}")
            for e in range(math.floor(low), math.ceil(high) + 1)
            for m in (1, 2, 5)
        ]
        ticks = tuple((v, say.significant(v, 1)) for v in marked if low <= math.log10(v) <= high)
    else:
        short = powers[0] >= -3 and powers[-1] <= 3
        ticks = tuple(
            (10.0**e, say.significant(10.0**e, 1) if short else power_of_ten(e)) for e in powers
        )
    return Axis(title, 10**low, 10**high, log=True, ticks=ticks)


def steps(last: int, say: Language, *, log: bool = False) -> Axis:
    """Steps 0 to `last`, on a log scale where there are too many to show each."""
    last = max(last, 1)
    if log or last > PICTURED_STEPS:
        powers = [
            (10.0**e, str(10**e) if e < 3 else power_of_ten(e)) for e in range(len(str(last)))
        ]
        margin = (last / STEP_ZERO) ** 0.04
        ticks = ((STEP_ZERO, "0"), *powers)
        return Axis(say("axis.log_step"), STEP_ZERO / margin, last * margin, log=True, ticks=ticks)
    stride = next(s for s in (1, 2, 5, 10, 25, 50) if last / s <= 5)
    ticks = tuple((k, str(k)) for k in range(0, last + 1, stride))
    return Axis(say("axis.step"), -0.04 * last, 1.04 * last, ticks=ticks)


def on_steps(axis: Axis, recorded: Integers) -> Array:
    """Where these steps go on a step axis."""
    return np.maximum(recorded, STEP_ZERO if axis.log else 0).astype("f4")

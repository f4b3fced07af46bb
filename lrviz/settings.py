"""Everything that decides a run. One frozen Settings is the link, the cache key and CLI input."""

from dataclasses import dataclass, fields, replace
from typing import Any, Protocol

import numpy as np

from lrviz.core import Array
from lrviz.core.data import two_gaussians
from lrviz.edits import Edit, edited
from lrviz.errors import InputError


@dataclass(frozen=True)
class Settings:
    """The defaults are the lecture's run. Links leave most defaults out, so they never change."""

    separation: float = 2.0
    learning_rate: float = 0.1
    iterations: int = 100
    seed: int = 63997  # chosen because its run ends on the lecture's figures
    points: int = 100
    start: tuple[float, ...] = ()  # empty: drawn from the seed
    loss: str = "sum"
    l2: float = 0.0
    l1: float = 0.0
    penalize_bias: bool = False
    edits: tuple[Edit, ...] = ()

    def sample(self) -> tuple[Array, Array, Array]:
        """The points, their labels and the starting weights."""
        X, t, w = two_gaussians(self.points, self.separation, self.seed)
        return *edited(X, t, self.edits), np.array(self.start) if self.start else w

    def changed(self, name: str, text: str) -> "Settings":
        """These settings with one of them read from text, or an InputError."""
        new = replace(self, **{name: FIELDS[name].read(name, text)})
        if name == "edits":
            new.sample()
        return new

    def text(self, name: str) -> str:
        return FIELDS[name].write(getattr(self, name))

    def differences(self, other: "Settings") -> list[str]:
        return [f.name for f in fields(self) if getattr(self, f.name) != getattr(other, f.name)]


class Field(Protocol):
    """How one kind of value is spelt in a link and on the command line."""

    def read(self, name: str, text: str) -> Any: ...
    def write(self, value: Any) -> str: ...


@dataclass(frozen=True)
class Number:
    low: float
    high: float
    stops: tuple[float, ...] = ()  # where its slider stops; a link may hold any value in range
    whole: bool = False

    def read(self, name: str, text: str) -> float:
        try:
            value = float(text) + 0.0  # no negative zero
        except ValueError:
            value = np.nan
        if not self.low <= value <= self.high or (self.whole and not value.is_integer()):
            key = "whole_range" if self.whole else "range"
            raise InputError(key, name=name, value=text, low=self.low, high=self.high)
        return int(value) if self.whole else value

    def write(self, value: float) -> str:
        return repr(value).removesuffix(".0")


@dataclass(frozen=True)
class Choice:
    options: dict[str, Any]

    def read(self, name: str, text: str) -> Any:
        if text not in self.options:
            raise InputError("choice", name=name, value=text, options=", ".join(self.options))
        return self.options[text]

    def write(self, value: Any) -> str:
        return next(text for text, option in self.options.items() if option == value)


class Start:
    weight = Number(-10_000, 10_000)

    def read(self, name: str, text: str) -> tuple[float, ...]:
        if text.count(",") != 2:
            raise InputError("three_weights", name=name, value=text)
        return tuple(self.weight.read(name, part) for part in text.split(","))

    def write(self, value: tuple[float, ...]) -> str:
        return ",".join(map(self.weight.write, value))


class Edits:
    def read(self, name: str, text: str) -> tuple[Edit, ...]:
        return tuple(map(Edit.parse, text.split(",")))

    def write(self, value: tuple[Edit, ...]) -> str:
        return ",".join(map(str, value))


def _log_stops(low: int, high: int) -> tuple[float, ...]:
    """Round numbers from 10^low to 10^high, about evenly spaced on a log scale."""
    mantissas = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8)
    return (*(float(f"{m}e{e}") for e in range(low, high) for m in mantissas), float(f"1e{high}"))


def _whole(stops: tuple[float, ...]) -> tuple[int, ...]:
    return tuple(int(stop) for stop in stops if stop.is_integer())


NUMBERS = {
    "separation": Number(0, 4, tuple(i / 20 for i in range(81))),
    "learning_rate": Number(1e-4, 10, _log_stops(-4, 1)),
    "iterations": Number(1, 1_000_000, _whole(_log_stops(0, 6)), whole=True),
    "seed": Number(0, 2**32 - 1, whole=True),
    "points": Number(2, 5000, tuple(n for n in _whole(_log_stops(0, 4)) if 2 <= n <= 5000), True),
    "l2": Number(0, 100, (0.0, *_log_stops(-3, 2))),
    "l1": Number(0, 100, (0.0, *_log_stops(-3, 2))),
}
SWITCH = Choice({"false": False, "true": True})
FIELDS: dict[str, Field] = {
    **NUMBERS,
    "start": Start(),
    "loss": Choice({"sum": "sum", "mean": "mean"}),
    "penalize_bias": SWITCH,
    "edits": Edits(),  # last, since edits are checked against the number of points
}

LECTURE = Settings()
PRESETS = {
    "lecture": LECTURE,
    "small_steps": Settings(learning_rate=0.005, iterations=10_000),
    "overlapping": Settings(separation=1.0),
    "too_large": Settings(separation=0.25),
    "million": Settings(iterations=1_000_000),
    "l2": Settings(l2=0.1, iterations=1000),
}

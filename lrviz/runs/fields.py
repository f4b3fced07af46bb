"""How a setting is written in a link and on the command line, and which values it may take."""

from dataclasses import dataclass, replace
from typing import Any, Protocol, Self

import numpy as np

from lrviz.data.edits import Edit
from lrviz.errors import InputError


class Field(Protocol):
    def read(self, name: str, text: str) -> Any: ...
    def write(self, value: Any) -> str: ...


@dataclass(frozen=True)
class Parameters:
    """A frozen record whose values can be read from text and written to it."""

    @property
    def fields(self) -> dict[str, Field]:
        """The fields in the order of reading, since a later one may depend on an earlier."""
        raise NotImplementedError

    def changed(self, name: str, text: str) -> Self:
        """A copy with one value read from text. Bad text raises an InputError."""
        return replace(self, **{name: self.fields[name].read(name, text)})

    def text(self, name: str) -> str:
        return self.fields[name].write(getattr(self, name))

    def label(self, name: str) -> str:
        """The key of the text that names it."""
        return f"setting.{name}"

    def differences(self, other: Self) -> list[str]:
        return [name for name in self.fields if getattr(self, name) != getattr(other, name)]


@dataclass(frozen=True)
class Number:
    low: float
    high: float
    stops: tuple[float, ...] = ()  # where its slider stops; a link may hold any value in range
    whole: bool = False
    automatic: bool = False  # whether it may be "auto", which is None

    def read(self, name: str, text: str) -> Any:
        if self.automatic and text == "auto":
            return None
        try:
            value = float(text) + 0.0  # no negative zero
        except ValueError:
            value = np.nan
        if not self.low <= value <= self.high or (self.whole and not value.is_integer()):
            key = "whole_range" if self.whole else "range"
            raise InputError(key, name=name, value=text, low=self.low, high=self.high)
        return int(value) if self.whole else value

    def write(self, value: float | None) -> str:
        return "auto" if value is None else repr(value).removesuffix(".0")


@dataclass(frozen=True)
class Choice:
    options: tuple[str, ...]

    def read(self, name: str, text: str) -> str:
        if text not in self.options:
            raise InputError("choice", name=name, value=text, options=", ".join(self.options))
        return text

    def write(self, value: str) -> str:
        return value


@dataclass(frozen=True)
class Several:
    """Any of the options, kept in their own order."""

    options: tuple[str, ...]

    def read(self, name: str, text: str) -> tuple[str, ...]:
        given = {Choice(self.options).read(name, part) for part in _parts(text)}
        return tuple(option for option in self.options if option in given)

    def write(self, value: tuple[str, ...]) -> str:
        return ",".join(value)


class Switch:
    def read(self, name: str, text: str) -> bool:
        return Choice(("false", "true")).read(name, text) == "true"

    def write(self, value: bool) -> str:
        return str(value).lower()


@dataclass(frozen=True)
class Numbers:
    each: Number

    def read(self, name: str, text: str) -> tuple[float, ...]:
        return tuple(self.each.read(name, part) for part in _parts(text))

    def write(self, value: tuple[float, ...]) -> str:
        return ",".join(map(self.each.write, value))


class Edits:
    def read(self, name: str, text: str) -> tuple[Edit, ...]:
        return tuple(map(Edit.parse, _parts(text)))

    def write(self, value: tuple[Edit, ...]) -> str:
        return ",".join(map(str, value))


def _parts(text: str) -> list[str]:
    return text.split(",") if text else []


def log_stops(low: int, high: int) -> tuple[float, ...]:
    """Round numbers from 10^low to 10^high, about evenly spaced on a log scale."""
    mantissas = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8)
    return (*(float(f"{m}e{e}") for e in range(low, high) for m in mantissas), float(f"1e{high}"))


def evenly(low: float, high: float, stride: float) -> Number:
    """A number on a slider with equal steps. It is whole if the stride is."""
    stops = (round(low + k * stride, 9) for k in range(round((high - low) / stride) + 1))
    return Number(low, high, tuple(stops), whole=isinstance(stride, int))


def count(low: int, high: int) -> Number:
    """A whole number on a log slider."""
    stops = (int(stop) for stop in log_stops(0, 7) if stop.is_integer() and low <= stop <= high)
    return Number(low, high, tuple(stops), whole=True)

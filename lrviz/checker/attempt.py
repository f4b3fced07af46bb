"""What one of a student's functions returns, and whether that is a given answer."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from lrviz.checker.calling import Failure, Function, call, files_of
from lrviz.checker.cases import CheckCase, ordinary_cases
from lrviz.checker.ways import RIGHT, losses, result_of, worked
from lrviz.core import Array

TOLERANCE = 1e-5  # relative, with room for float32
MAX_EPSILON = 1e-4  # inside the logarithm


@dataclass(frozen=True)
class Returned:
    failure: Failure | None = None
    type_name: str = ""
    numbers: Array | None = None  # without axes of length 1; None if it is not an array of numbers
    changed: tuple[str, ...] = ()  # the arguments that the call altered


class Attempt:
    """One of the student's functions. What it returns for each case is cached."""

    def __init__(self, name: str, function: Function) -> None:
        self.name, self.function, self.files = name, function, files_of(function)
        self._returned: dict[CheckCase, Returned] = {}

    def on(self, case: CheckCase) -> Returned:
        if case not in self._returned:
            self._returned[case] = self._call(case)
        return self._returned[case]

    def answer(self, case: CheckCase) -> Array | None:
        """The result, if it has the expected shape. For `descend` it has a row for each w."""
        got, D = self.on(case).numbers, len(case.w)
        if got is None:
            return None
        if self.name == "descend":
            is_path = got.shape[-1:] == (D,) and got.ndim <= 2 and got.size > 0
            return np.atleast_2d(got) if is_path else None
        expected = {"sigmoid": case.t.shape, "cross_entropy": (), "gradient": (D,)}[self.name]
        return got if got.shape == expected else None

    def matches(self, case: CheckCase, working: Array, tolerance: float = TOLERANCE) -> bool:
        """Whether its answer is the result of this working, which `ways` defines."""
        got, expected = self.answer(case), result_of(self.name, working)
        if got is None:
            return False
        if self.name == "descend":
            # It may return the last w alone, or every w with or without the start.
            if len(got) not in (1, len(expected) - 1, len(expected)):
                return False
            moved, size = np.abs(expected - case.w).max(), np.abs(expected).max()
            errors = np.abs(got - expected[-len(got) :])
            return bool((errors <= tolerance * moved + TOLERANCE / 2 * size).all())
        if self.name == "sigmoid":
            return bool((np.abs(got - expected) <= tolerance * (np.abs(expected) + 0.2)).all())
        allowed = tolerance * np.abs(working).sum(axis=0).max() + TOLERANCE / 10
        if self.name == "gradient":
            return bool((np.abs(got - expected) <= allowed).all())
        # An ε inside the logarithm takes up to ε/p off each term, and rounding adds a little.
        terms = losses(case)
        slack = np.log1p(MAX_EPSILON * np.exp(terms)).sum() * np.abs(working).sum() / terms.sum()
        if tolerance > TOLERANCE:  # a wrong way may take the logarithm of either probability
            lost = np.log1p(MAX_EPSILON * np.exp(np.abs(case.a))).mean()
            allowed += lost * np.abs(expected).sum() / 10
        return bool(
            -allowed - slack <= (got - expected) * np.copysign(1, expected) <= allowed + slack / 100
        )

    def right_working(self, case: CheckCase, mean: bool) -> Array:
        return worked(self.name, RIGHT[self.name], case, 1 / len(case.t) if mean else 1)

    def first_difference(self, mean: bool) -> CheckCase | None:
        wrong = (c for c in ordinary_cases() if not self.matches(c, self.right_working(c, mean)))
        return next(wrong, None)

    def _call(self, case: CheckCase) -> Returned:
        arguments = case.arguments(self.name)
        try:
            result = self._result(*arguments)
        except Failure as failure:
            if failure.hung or not isinstance(failure.cause, TypeError | ValueError | IndexError):
                return Returned(failure)
            try:
                result = self._second_try(case)
            except Failure:
                return Returned(failure)
        names = "a" if self.name == "sigmoid" else "Xtw"
        pairs = zip(names, arguments, case.arguments(self.name), strict=False)
        changed = tuple(name for name, now, was in pairs if not np.array_equal(now, was))
        return Returned(None, type(result).__name__, _numbers(result), changed)

    def _second_try(self, case: CheckCase) -> Any:
        """A sigmoid may take one score at a time, and labels may be used as indices."""
        if self.name == "sigmoid":
            return [self._result(a) for a in case.a]
        X, _, *rest = case.arguments(self.name)
        return self._result(X, case.t.astype(int), *rest)

    def _result(self, *arguments: object) -> Any:
        def run() -> Any:
            result = self.function(*arguments)
            return [np.array(row) for row in result] if isinstance(result, Iterator) else result

        return call(run, self.files)


def _numbers(result: object) -> Array | None:
    with suppress(Exception):  # each library's objects refuse in a way of their own
        array = np.asarray(result)
        if result is not None and array.dtype.kind in "fiubO":
            return array.astype(float).squeeze()
    return None

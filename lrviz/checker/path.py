"""The weights that a student's code goes through on the lecture's run."""

import time
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from lrviz.checker.attempt import Attempt
from lrviz.checker.calling import Function
from lrviz.checker.cases import TINY, lecture_case
from lrviz.core import Array

SECONDS = 4.0  # after which the path is cut short
NextWeights = Callable[[int, Array], Array | None]  # from a step's number and the weights before it


def lecture_path(functions: dict[str, Function]) -> Array | None:
    """The path that their `descend` gives, or failing that their `gradient` or `sigmoid`."""
    for name in ("descend", "gradient", "sigmoid"):
        if name not in functions:
            continue
        attempt = Attempt(name, functions[name])
        returned = attempt.on(TINY)
        unwritten = returned.failure and isinstance(returned.failure.cause, NotImplementedError)
        if unwritten or returned.type_name == "NoneType":
            continue
        if attempt.answer(TINY) is None:
            return None
        with np.errstate(all="ignore"):
            W = _path_of_descend(attempt) if name == "descend" else _path_by_steps(attempt)
        W = W[np.logical_and.accumulate(np.isfinite(W).all(axis=1))]  # up to the first overflow
        return W if len(W) > 1 else None
    return None


def _collect_steps(next_weights: NextWeights) -> Array:
    run, deadline = lecture_case(), time.perf_counter() + SECONDS
    W = [run.w]
    for step in range(1, run.iterations + 1):
        w = next_weights(step, W[-1])
        if w is None or not np.isfinite(w).all() or time.perf_counter() > deadline:
            break
        W.append(w)
    return np.array(W)


def _path_by_steps(attempt: Attempt) -> Array:
    run = lecture_case()

    def next_weights(_: int, w: Array) -> Array | None:
        got = attempt.answer(run.at(w))
        if got is None:
            return None
        gradient = run.X.T @ (got - run.t) if attempt.name == "sigmoid" else got
        return np.asarray(w - run.learning_rate * gradient)

    return _collect_steps(next_weights)


def _path_of_descend(attempt: Attempt) -> Array:
    run = lecture_case()
    whole = attempt.answer(run)
    if whole is not None and len(whole) > 1:
        return whole if np.allclose(whole[0], run.w) else np.vstack([run.w, whole])

    def last_weights(steps: int, w: Array) -> Array | None:
        got = attempt.answer(replace(run, w=w, iterations=steps))
        return None if got is None else got[-1]

    # Single steps are far quicker than a run of each length, but they hide some mistakes.
    first, second = last_weights(1, run.w), last_weights(2, run.w)
    again = None if first is None else last_weights(1, first)
    if again is not None and second is not None and np.array_equal(again, second):
        chained = _collect_steps(lambda _, w: last_weights(1, w))
        if whole is None or np.allclose(chained[-1], whole[-1]):
            return chained
    return _collect_steps(lambda step, _: last_weights(step, run.w))

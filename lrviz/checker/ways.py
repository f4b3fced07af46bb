"""The right way to compute each function, and the wrong ways that students are known to take.

A way gives its working, and not only its result: a row for each point's term, which are then
added up, or for each step of descent.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from lrviz.checker.cases import CheckCase
from lrviz.core import Array, model

Working = Callable[[CheckCase], Array]


@dataclass(frozen=True)
class Way:
    kind: str
    name: str  # of the sentence that describes it, in checker.toml
    working: Working
    formula: str = ""  # for that sentence to quote


def result_of(function: str, working: Array) -> Array:
    return working if function in ("sigmoid", "descend") else np.asarray(working.sum(axis=0))


# The sigmoid

NOT_SIGMOIDS: tuple[tuple[str, Callable[[Array], Array]], ...] = (
    ("a", lambda a: a),
    ("1/1 + exp(−a)", lambda a: 1 + np.exp(-a)),
    ("1 + exp(a)", lambda a: 1 + np.exp(a)),
    ("exp(a)/1 + exp(a)", lambda a: 2 * np.exp(a)),
    ("1/(1 − exp(−a))", lambda a: 1 / (1 - np.exp(-a))),
    ("exp(a)", lambda a: np.exp(a)),
    ("exp(−a)", lambda a: np.exp(-a)),
    ("1/exp(1 − a)", lambda a: np.exp(a - 1)),
    ("exp(a)/exp(1 + a)", lambda a: np.exp(a) / np.exp(1 + a)),
)


def _of_scores(function: Callable[[Array], Array], case: CheckCase) -> Array:
    return function(case.a)


SIGMOID = (
    Way("sign", "mirrored", lambda c: 1 - c.y),
    *(Way("not_sigmoid", "not_sigmoid", partial(_of_scores, f), text) for text, f in NOT_SIGMOIDS),
)


# The cross-entropy


def losses(c: CheckCase) -> Array:
    return model.point_losses(c.a, c.t)


def _on_some_points(terms: Working) -> tuple[Way, ...]:
    def only(rows: slice, c: CheckCase) -> Array:
        every = terms(c)
        kept = np.zeros_like(every)
        kept[rows] = every[rows]
        return kept

    parts = {"last": np.s_[-1:], "first": np.s_[:1], "not_first": np.s_[1:], "not_last": np.s_[:-1]}
    return tuple(Way("some_points", name, partial(only, rows)) for name, rows in parts.items())


def _without_bias(c: CheckCase) -> CheckCase:
    return c.at(np.append(0, c.w[1:]))


def _one_term_paired(c: CheckCase, label: int) -> Array:
    """One class's term pairs every y with every t, and the other is right."""
    paired = (c.t == label).sum() * model.point_losses(c.a, np.full_like(c.t, label))
    return np.asarray(paired + len(c.t) * (c.t != label) * losses(c))


CROSS_ENTROPY = (
    Way("sign", "swapped", lambda c: model.point_losses(-c.a, c.t)),
    Way("squared_error", "squared_error", lambda c: (c.y - c.t) ** 2),
    Way("one_term", "class_1_only", lambda c: c.t * losses(c)),
    Way("one_term", "class_0_only", lambda c: (1 - c.t) * losses(c)),
    Way("one_term", "term_sign", lambda c: (2 * c.t - 1) * losses(c)),
    Way("broadcast", "broadcast", lambda c: model.point_losses(c.a[:, None], c.t).sum(axis=1)),
    Way("broadcast", "broadcast", lambda c: _one_term_paired(c, 0)),
    Way("broadcast", "broadcast", lambda c: _one_term_paired(c, 1)),
    Way("bias", "score_without_bias", lambda c: losses(_without_bias(c))),
    *_on_some_points(losses),
)


# The gradient


def point_gradients(c: CheckCase) -> Array:
    return model.errors(c.a, c.t)[:, None] * c.X


def _with_errors(errors: Working) -> Working:
    return lambda c: errors(c)[:, None] * c.X


def _with_sigmoid(function: Callable[[Array], Array]) -> Working:
    return _with_errors(lambda c: function(c.a) - c.t)


GRADIENT = (
    Way("sign", "mirrored_inside", _with_sigmoid(lambda a: model.sigmoid(-a))),
    *(Way("not_sigmoid", "not_sigmoid_inside", _with_sigmoid(f), text) for text, f in NOT_SIGMOIDS),
    Way("rounded", "rounded", _with_sigmoid(lambda a: (a > 0).astype(float))),
    Way("rounded", "rounded", _with_sigmoid(lambda a: (a >= 0).astype(float))),
    Way("squared_error", "squared_slope", _with_errors(lambda c: (c.y - c.t) * c.y * (1 - c.y))),
    Way("broadcast", "broadcast", _with_errors(lambda c: (c.y[:, None] - c.t).sum(axis=1))),
    Way("broadcast", "broadcast", _with_errors(lambda c: (c.y - c.t[:, None]).sum(axis=1))),
    Way("bias", "no_bias_slope", lambda c: point_gradients(c) * (np.arange(len(c.w)) > 0)),
    Way("bias", "score_without_bias", lambda c: point_gradients(_without_bias(c))),
    *_on_some_points(point_gradients),
)


# Descent

Move = Callable[[CheckCase, Array], Array]  # from the case and the weights, to the next weights


def _step(terms: Working, c: CheckCase, w: Array) -> Array:
    return np.asarray(w - c.learning_rate * terms(c.at(w)).sum(axis=0))


def _path(move: Move, c: CheckCase) -> Array:
    """The start, and the weights after each step."""
    W = [c.w]
    for _ in range(c.iterations):
        W.append(move(c, W[-1]))
    return np.array(W)


def descent(c: CheckCase) -> Array:
    return _path(partial(_step, point_gradients), c)


def _with_stale_gradient(c: CheckCase, w: Array) -> Array:
    return np.asarray(w - c.learning_rate * point_gradients(c).sum(axis=0))


def _one_weight_at_a_time(order: int, c: CheckCase, w: Array) -> Array:
    w = w.copy()
    for i in range(len(w))[::order]:
        w[i] = _step(point_gradients, c, w)[i]
    return w


def _with_steps(more: int, c: CheckCase) -> Array:
    return descent(replace(c, iterations=c.iterations + more))


DESCEND = (
    Way("stale", "stale", partial(_path, _with_stale_gradient)),
    *(
        Way("one_by_one", "one_by_one", partial(_path, partial(_one_weight_at_a_time, o)))
        for o in (1, -1)
    ),
    Way("ignores_argument", "step_too_many", partial(_with_steps, 1)),
    Way("ignores_argument", "step_too_few", partial(_with_steps, -1)),
    # A loop may hold a gradient of its own, with any of a gradient's mistakes.
    *(replace(way, working=partial(_path, partial(_step, way.working))) for way in GRADIENT),
)

RIGHT: dict[str, Working] = {
    "sigmoid": lambda c: c.y,
    "cross_entropy": losses,
    "gradient": point_gradients,
    "descend": descent,
}
WRONG = dict(zip(RIGHT, (SIGMOID, CROSS_ENTROPY, GRADIENT, DESCEND), strict=True))
FUNCTIONS = tuple(RIGHT)


def worked(function: str, working: Working, case: CheckCase, factor: float = 1) -> Array:
    """The working with a constant factor, which in descent multiplies each step."""
    with np.errstate(all="ignore"):
        if function == "descend":
            return working(replace(case, learning_rate=case.learning_rate * factor))
        return factor * working(case)


# Right functions, to put in the place of wrong ones that a later function calls.


def _sigmoid(a: Any, *_: object, **__: object) -> Any:
    return model.sigmoid(np.asarray(a, float))[()]


def _flat(X: Any, t: Any, w: Any) -> tuple[Array, Array, Array]:
    return np.asarray(X, float), np.ravel(t), np.ravel(w)


def _cross_entropy(X: Any, t: Any, w: Any, *_: object, **__: object) -> float:
    return float(model.cross_entropy(*_flat(X, t, w)))


def _gradient(X: Any, t: Any, w: Any, *_: object, **__: object) -> Array:
    return model.gradient(*_flat(X, t, w)).reshape(np.shape(w))


STAND_INS: dict[str, Callable[..., Any]] = {
    "sigmoid": _sigmoid,
    "cross_entropy": _cross_entropy,
    "gradient": _gradient,
}

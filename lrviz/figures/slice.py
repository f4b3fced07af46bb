"""The objective over the two weights on show, on a slice through the end of the run."""

import math

import numpy as np

from lrviz.core import Array
from lrviz.figures import axes
from lrviz.figures.axes import Axis
from lrviz.figures.subject import Subject, floored, references

# Grid places times points: a few milliseconds.
MOST_WORK = 110_000


def weight_axes(subject: Subject) -> tuple[Axis, Axis]:
    """Axes that hold every path and reference."""
    two, table = subject.plane.path_weights, subject.settings.table
    first, second = (
        subject.say("axis.weight_of", name=name) if table and column else name
        for column, name in zip(two, map(subject.weight_name, two), strict=True)
    )
    if held := subject.held.get("trajectory"):
        return Axis(first, held[0], held[1]), Axis(second, held[2], held[3])
    marked = (w[two] for _, w, _ in references(subject.trial))
    w1, w2 = np.vstack([[0, 0], *map(subject.plane.path, subject.framed), *marked]).T
    least = 0 if table else 1
    return axes.linear(first, w1, pad=0.15, least=least), axes.linear(
        second, w2, pad=0.15, least=least
    )


def heights(subject: Subject, w1: Array, w2: Array) -> Array:
    """log₁₀ of the objective at these places, as the points that are drawn tell it."""
    trial, plane = subject.trial, subject.plane
    end = trial.run.weights[-1]
    moves = np.column_stack([w1.ravel(), w2.ravel()]) - end[plane.path_weights]
    valley = _along_the_valley(subject)
    W = end + moves @ (_others_held(subject) if valley is None else valley)
    problem = trial.problem.estimated_from(plane.rows)
    return np.log10(floored(problem.objective(W))).reshape(w1.shape)


def _others_held(subject: Subject) -> Array:
    """How all the weights change with each of the two on show: a row for each."""
    landscape = subject.trial.landscape
    directions = np.eye(landscape.problem.X.shape[1])[subject.plane.path_weights]
    if not subject.plane.lone:  # what is held is the bias that the optimiser works with
        directions[:, 0] -= directions @ landscape.scaling.centre
    return directions


def _along_the_valley(subject: Subject) -> Array | None:
    """Where J has no minimum, a slice with the others held can still have one, and its closed
    contours would mislead. Then this tilts the slice so that it holds a separating direction."""
    landscape, plane, held = subject.trial.landscape, subject.plane, _others_held(subject)
    if landscape.best_fit is not None or plane.lone:
        return None
    # J falls for ever within the slice if the signed points all lie in one half of its plane.
    x, y = held @ plane.X.T * (2 * plane.t - 1)
    angles = np.sort(np.arctan2(y / (np.abs(y).max() or 1), x / (np.abs(x).max() or 1)))
    if np.diff(angles, append=angles[0] + 2 * np.pi).max() > np.pi:
        return None
    valley = landscape.certificate.weights if landscape.max_margin is None else landscape.max_margin
    assert valley is not None
    shown, spread = valley[plane.path_weights], plane.X[:, plane.path_weights].std(axis=0)
    effect = shown * spread  # on the scores, whatever the features' units
    if np.linalg.norm(effect) <= 1e-6 * np.abs(plane.X @ valley).max():
        return None  # the two on show have no part in the separation
    share = effect * spread / (effect @ effect)
    return np.asarray(held + np.outer(share, valley - shown @ held))


def grid(subject: Subject, x: Axis, y: Axis) -> tuple[Array, Array, Array]:
    side = int(np.clip(math.sqrt(MOST_WORK / len(subject.plane.t)), 20, 64))
    w1, w2 = np.linspace(x.low, x.high, side), np.linspace(y.low, y.high, side)
    return w1, w2, heights(subject, *np.meshgrid(w1, w2))


def caption(subject: Subject) -> str:
    trial, say = subject.trial, subject.say
    end = trial.run.weights[-1]
    kind = "whole" if subject.plane.lone else "others_held"
    if len(end) == 3 and not trial.settings.standardize:
        kind = "slice"
    if _along_the_valley(subject) is not None:
        kind = "valley"
    of = say("loss.with_penalty") if trial.problem.penalty else "J"
    return say(f"trajectory.{kind}", of=of, bias=end[0])

"""The objective over the two weights on show, on a slice through the end of the run."""

import math

import numpy as np

from lrviz.core import Array
from lrviz.figures import axes
from lrviz.figures.axes import Axis
from lrviz.figures.context import Context, floored, references

# The most grid nodes times points to evaluate, which takes a few milliseconds.
MAX_WORK = 110_000


def weight_axes(context: Context) -> tuple[Axis, Axis]:
    """Axes that hold every path and reference."""
    columns = context.plane.path_weights
    named = context.settings.table or context.settings.degree > 1
    first, second = (
        context.say("axis.weight_of", name=name) if named and column else name
        for column, name in zip(columns, map(context.weight_name, columns), strict=True)
    )
    if ranges := context.frozen_ranges.get("trajectory"):
        return Axis(first, ranges[0], ranges[1]), Axis(second, ranges[2], ranges[3])
    marked = (w[columns] for _, w, _ in references(context.run))
    w1, w2 = np.vstack([[0, 0], *map(context.plane.path, context.framed), *marked]).T
    min_span = 0 if named else 1
    x = axes.linear(first, w1, pad=0.15, min_span=min_span)
    y = axes.linear(second, w2, pad=0.15, min_span=min_span)
    return x, y


def heights(context: Context, w1: Array, w2: Array) -> Array:
    """log₁₀ of the objective at these places, estimated from the points that are drawn."""
    run, plane = context.run, context.plane
    end = context.framed[0].weights[-1]
    moves = np.column_stack([w1.ravel(), w2.ravel()]) - end[plane.path_weights]
    valley = _along_the_valley(context)
    W = end + moves @ (_others_held(context) if valley is None else valley)
    problem = run.problem.estimated_from(plane.rows)
    return np.log10(floored(problem.objective(W))).reshape(w1.shape)


def _others_held(context: Context) -> Array:
    """How all the weights change with each of the two on show: a row for each."""
    landscape = context.run.landscape
    directions = np.eye(landscape.problem.X.shape[1])[context.plane.path_weights]
    if 0 not in context.plane.path_weights:  # the optimiser's own bias is what is held
        directions[:, 0] -= directions @ landscape.scaling.centre
    return directions


def _along_the_valley(context: Context) -> Array | None:
    """The directions of a slice that is tilted to contain a separating direction, if one is needed.

    Where J has no minimum, a slice with the other weights held can still have one, and its closed
    contours would mislead.
    """
    landscape, plane, held = context.run.landscape, context.plane, _others_held(context)
    if landscape.best_fit is not None or len(held[0]) == 2:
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


def grid(context: Context, x: Axis, y: Axis) -> tuple[Array, Array, Array]:
    side = int(np.clip(math.sqrt(MAX_WORK / len(context.plane.t)), 20, 64))
    w1, w2 = np.linspace(x.low, x.high, side), np.linspace(y.low, y.high, side)
    return w1, w2, heights(context, *np.meshgrid(w1, w2))


def caption(context: Context) -> str:
    run, say = context.run, context.say
    end = context.framed[0].weights[-1]
    kind = "whole" if len(end) == 2 else "others_held"
    if len(end) == 3 and not run.settings.standardize:
        kind = "slice"
    if _along_the_valley(context) is not None:
        kind = "valley"
    of = say("loss.with_penalty") if run.problem.penalty else "J"
    return say(f"trajectory.{kind}", of=of, bias=end[0])

"""The objective over the two weights on show, with the rest held where the run ends."""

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
    W = np.tile(end, (w1.size, 1))
    W[:, plane.path_weights] = np.column_stack([w1.ravel(), w2.ravel()])
    if not plane.lone:  # what is held is the bias that the optimiser works with
        W[:, 0] -= (W - end) @ trial.landscape.scaling.centre
    problem = trial.problem.estimated_from(plane.rows)
    return np.log10(floored(problem.objective(W))).reshape(w1.shape)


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
    of = say("loss.with_penalty") if trial.problem.penalty else "J"
    return say(f"trajectory.{kind}", of=of, bias=end[0])

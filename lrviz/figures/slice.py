"""The objective over (w₁, w₂), with the bias held where the run ends."""

import math

import numpy as np

from lrviz.core import Array
from lrviz.figures import axes
from lrviz.figures.axes import Axis
from lrviz.figures.subject import Subject, floored

# Grid places times points: a few milliseconds.
MOST_WORK = 130_000


def weight_axes(subject: Subject) -> tuple[Axis, Axis]:
    """Axes for w₁ and w₂ that hold every path and reference."""
    if held := subject.held.get("trajectory"):
        return Axis("w₁", *held[:2]), Axis("w₂", *held[2:])
    trial = subject.trial
    places = [t.run.weights for t in subject.framed] + [trial.bayes, np.zeros(3)]
    if trial.landscape.best_fit is not None:
        places.append(trial.landscape.best_fit)
    W = np.vstack(places)
    return axes.linear("w₁", W[:, 1], pad=0.15), axes.linear("w₂", W[:, 2], pad=0.15)


def heights(subject: Subject, w1: Array, w2: Array) -> Array:
    """log₁₀ of the objective at these places."""
    W = np.column_stack([np.full(w1.size, subject.trial.run.weights[-1, 0]), w1.flat, w2.flat])
    return np.log10(floored(subject.trial.problem.objective(W))).reshape(w1.shape)


def grid(subject: Subject, x: Axis, y: Axis) -> tuple[Array, Array, Array]:
    side = int(np.clip(math.sqrt(MOST_WORK / len(subject.trial.problem.t)), 20, 48))
    w1, w2 = np.linspace(x.low, x.high, side), np.linspace(y.low, y.high, side)
    return w1, w2, heights(subject, *np.meshgrid(w1, w2))


def caption(subject: Subject) -> str:
    key = "penalised_slice" if subject.trial.problem.penalty else "slice"
    return subject.say(f"trajectory.{key}", bias=subject.trial.run.weights[-1, 0])

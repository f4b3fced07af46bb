"""The public functions. X comes without a column of ones, and the bias is first in every w."""

import numpy as np
from numpy.typing import ArrayLike

from lrviz import inputs
from lrviz.analysis.landscape import Landscape
from lrviz.analysis.run import Descent, Run, usual_checkpoints
from lrviz.analysis.separation import Separation
from lrviz.core import Array, model
from lrviz.core.penalties import Penalty
from lrviz.core.problem import Problem

MOST_ITERATIONS = 100_000_000


def fit(
    X: ArrayLike,
    t: ArrayLike,
    learning_rate: float = 0.1,
    iterations: int = 100,
    start: ArrayLike | None = None,
    l2: float = 0.0,
    *,
    l1: float = 0.0,
    penalize_bias: bool = False,
    mean: bool = False,
) -> Run:
    """Run gradient descent from `start` (zeros by default), and record its path.

    It minimises J + l2/2·‖w‖² + l1·‖w‖₁, where J is the summed cross-entropy, or its mean.
    """
    landscape, positive = _landscape(X, t, l2, l1, penalize_bias, mean)
    rows, size = landscape.problem.X.shape
    descent = Descent(
        landscape,
        np.zeros(size) if start is None else inputs.weights("start", start, size),
        inputs.amount("learning_rate", learning_rate, zero_allowed=False),
        usual_checkpoints(inputs.count("iterations", iterations, MOST_ITERATIONS), rows),
    )
    descent.advance()
    return descent.run(positive)


def cross_entropy(X: ArrayLike, t: ArrayLike, w: ArrayLike) -> float:
    """J, the cross-entropy summed over the points. It is exact at any score."""
    design = inputs.features(X)
    labels, _ = inputs.labels(t, len(design), both_needed=False)
    return float(model.cross_entropy(design, labels, inputs.weights("w", w, design.shape[1])))


def separation(X: ArrayLike, t: ArrayLike) -> Separation:
    """Whether a hyperplane separates the classes: none, quasi-complete or complete."""
    return _landscape(X, t)[0].separation


def best_fit(
    X: ArrayLike,
    t: ArrayLike,
    l2: float = 0.0,
    *,
    l1: float = 0.0,
    penalize_bias: bool = False,
    mean: bool = False,
) -> Array | None:
    """The weights that minimise what `fit` descends, or None where there is no minimum."""
    return _landscape(X, t, l2, l1, penalize_bias, mean)[0].best_fit


def _landscape(
    X: ArrayLike, t: ArrayLike, l2: float = 0, l1: float = 0, bias: bool = False, mean: bool = False
) -> tuple[Landscape, object]:
    design = inputs.features(X)
    labels, positive = inputs.labels(t, len(design))
    penalty = Penalty(
        inputs.amount("l2", l2, zero_allowed=True), inputs.amount("l1", l1, zero_allowed=True), bias
    )
    return Landscape(Problem(design, labels, penalty, mean)), positive

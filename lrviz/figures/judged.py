"""The points that a run is judged on, and what is measured on them at each recorded step."""

from functools import lru_cache

import numpy as np

from lrviz.analysis import evaluation
from lrviz.analysis.fresh import Fresh, on_fresh_points
from lrviz.core import Array
from lrviz.engine.problem import Problem
from lrviz.errors import InputError
from lrviz.runs.run import Run
from lrviz.runs.settings import Settings

FRESH_POINTS = 10_000  # exact counts are what this many would give on average


def at_threshold(W: Array, threshold: float) -> Array:
    """The weights whose score is 0 where the probability equals the threshold."""
    if threshold == 0.5:
        return W
    moved = W.copy()
    moved[..., 0] -= evaluation.cutoff(threshold)
    return moved


def thresholded_weights(run: Run) -> Array:
    """The run's weights at its own threshold."""
    return at_threshold(run.weights, run.settings.threshold)


def points_of(run: Run) -> tuple[str, Problem]:
    """The kind of points that the run is judged on, and the points: unseen ones, if it has any."""
    if run.unseen is None:
        return "training", run.problem
    return "held_out" if run.held_out else "fresh", run.unseen


def is_exact(settings: Settings) -> bool:
    """Averages over fresh points are known for a straight boundary through Gaussians."""
    return bool(settings.shape.blobs) and not settings.extra_terms and not settings.holdout


def fresh_for(W: Array, settings: Settings) -> Fresh:
    """The expected results of each row of W on fresh points from the same Gaussians."""
    return on_fresh_points(W, settings.shape.blobs, settings.separation)


@lru_cache(maxsize=8)
def _exact_results(run: Run) -> Fresh:
    return fresh_for(thresholded_weights(run), run.settings)


def confusion_on(points: Problem, run: Run) -> Array:
    """The confusion matrix: true class × predicted class × step."""
    scores = run.weights @ points.X.T
    return evaluation.confusion(scores, points.t, run.settings.threshold).astype(float)


def confusion(run: Run) -> Array:
    """The confusion matrix on the points that the run is judged on. Exact means are fractional."""
    if not is_exact(run.settings):
        return confusion_on(points_of(run)[1], run)
    fresh = _exact_results(run)
    missed, right = fresh.missed, fresh.shares[:, None] - fresh.missed
    return np.asarray(FRESH_POINTS * np.array([[right[0], missed[0]], [missed[1], right[1]]]))


def unseen_losses(run: Run) -> Array:
    """The loss per unseen point at each recorded step, for a figure that cannot do without it."""
    if run.unseen_losses is None:
        raise InputError("needs_unseen")
    return run.unseen_losses


def training_losses(run: Run) -> Array:
    """The loss per training point at each recorded step."""
    return run.losses / run.problem.scale / len(run.problem.t)


def final_losses(run: Run) -> tuple[float, float]:
    """The last step's loss per point, on the training points and on unseen ones."""
    return float(training_losses(run)[-1]), float(unseen_losses(run)[-1])

"""How good a model's scores are on some labelled points. A score is a = wᵀx, before the sigmoid."""

import math

import numpy as np

from lrviz.core import Array, Integers
from lrviz.core.model import sigmoid


def cutoff(threshold: float) -> float:
    """The threshold's logit: the score above which the probability is above the threshold."""
    return math.log(threshold / (1 - threshold))


def confusion(scores: Array, t: Array, threshold: float = 0.5) -> Integers:
    """Counts by true class, then by predicted class. Rows of scores add a last axis."""
    predicted = scores > cutoff(threshold)
    by_class = (predicted[..., t == label] for label in (0, 1))
    return np.array([[(~ones).sum(axis=-1), ones.sum(axis=-1)] for ones in by_class])


def roc_curve(scores: Array, t: Array) -> tuple[Array, Array]:
    """The false and the true positive rate as the threshold falls. It needs both classes.

    Equal scores cross the threshold together, which makes a slanted piece of the curve.
    """
    order = np.argsort(-scores)
    ranked = scores[order]
    ends = np.append(np.flatnonzero(ranked[1:] != ranked[:-1]), len(t) - 1)
    true_positives = np.append(0, np.cumsum(t[order])[ends])
    false_positives = np.append(0, ends + 1) - true_positives
    return false_positives / false_positives[-1], true_positives / true_positives[-1]


def area_under(false_rate: Array, true_rate: Array) -> float:
    return float(np.diff(false_rate) @ (true_rate[1:] + true_rate[:-1]) / 2)


def auc(scores: Array, t: Array) -> float | None:
    """The area under the ROC curve, or None unless both classes are there.

    It is the chance that a point of class 1 outscores one of class 0, with a tie counting half.
    """
    return area_under(*roc_curve(scores, t)) if 0 < t.sum() < len(t) else None


def calibration(scores: Array, t: Array, bins: int = 10, least: int = 1) -> tuple[Array, Array]:
    """The mean probability and the share of class 1, in equal bins of the probability.

    A bin with fewer than `least` points says little, so it is joined to a neighbour.
    """
    y = sigmoid(scores)
    bin_index = np.maximum(np.ceil(y * bins).astype(np.intp) - 1, 0)
    totals = np.array([np.bincount(bin_index, values) for values in (None, y, t)])
    starts, gathered = [0], 0.0
    for index, count in enumerate(totals[0].tolist()):
        gathered += count
        if gathered >= least:
            starts, gathered = [*starts, index + 1], 0
    counts, predicted, observed = np.add.reduceat(totals, starts[:-1] or [0], axis=1)
    return predicted / counts, observed / counts

"""How weights do on fresh points from a mixture of Gaussians, such as the lecture's two.

Nothing is sampled. The score of a fresh point from one Gaussian is itself Gaussian, so these are
the exact averages that a very large sample would approach.
"""

import math
from dataclasses import dataclass

import numpy as np

from lrviz.core import Array

NODES, NODE_WEIGHTS = np.polynomial.legendre.leggauss(48)


@dataclass(frozen=True)
class Blob:
    """One round Gaussian of the mixture."""

    label: int
    percent: int  # of all the points
    direction: tuple[float, float]  # in which it moves as the classes part
    offset: tuple[float, float] = (0, 0)
    spread: float = 1

    def centre(self, separation: float) -> Array:
        return np.asarray(separation * np.array(self.direction) + self.offset)


@dataclass(frozen=True, eq=False)
class Fresh:
    """The expected loss and mistakes on fresh points, with an entry for each row of weights."""

    loss: Array  # per point
    missed: Array  # the share of all points that are misclassified and of class 0, and of class 1
    shares: Array  # of the two classes

    @property
    def accuracy(self) -> Array:
        return np.asarray(1 - self.missed.sum(axis=0))


def on_fresh_points(W: Array, blobs: tuple[Blob, ...], separation: float) -> Fresh:
    labels = np.array([blob.label for blob in blobs])
    # z is the score signed so that z > 0 is a mistake; it has this mean and spread in each blob.
    mean = (1 - 2 * labels[:, None]) * ([[1, *b.centre(separation)] for b in blobs] @ W.T)
    spread = np.maximum(np.outer([b.spread for b in blobs], np.hypot(W[:, 1], W[:, 2])), 1e-9)
    ratio = np.clip(mean / spread, -40, 40)
    missed = _normal_cdf(ratio)

    # log(1 + eᶻ) = max(z, 0) + log(1 + e^−|z|). The first has a closed form. The second fades
    # beyond |z| = 40 and has a corner at 0, so it is integrated on each side of 0.
    loss = mean * missed + spread * _normal_pdf(ratio)
    for low, high in ((-40, 0), (0, 40)):
        first, last = (np.clip((z - mean) / spread, -9, 9)[..., None] for z in (low, high))
        u = first + (last - first) * (NODES + 1) / 2
        z = mean[..., None] + spread[..., None] * u
        loss += (np.log1p(np.exp(-np.abs(z))) * _normal_pdf(u) * (last - first) / 2) @ NODE_WEIGHTS

    # With no weights at all every score is 0, which the model calls class 0.
    missed[:, ~W.any(axis=1)] = labels[:, None]
    parts = np.array([[b.percent / 100 * (b.label == side) for b in blobs] for side in (0, 1)])
    return Fresh(parts.sum(axis=0) @ loss, parts @ missed, parts.sum(axis=1))


def _normal_cdf(u: Array) -> Array:
    return np.asarray(np.vectorize(math.erfc, otypes=[float])(-u / math.sqrt(2)) / 2)


def _normal_pdf(u: Array) -> Array:
    return np.asarray(np.exp(-(u**2) / 2) / np.sqrt(2 * np.pi))

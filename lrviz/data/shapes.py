"""The data that lrviz can generate.

Every shape starts from the lecture's draw, so a seed means the same noise and the same start.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise, starmap

import numpy as np

from lrviz.analysis.fresh import Blob
from lrviz.core import Array
from lrviz.core.data import bayes_weights, two_gaussians

Sample = tuple[Array, Array, Array]  # points, labels and starting weights
FRESH_POINTS = 2000
FRESH_SEED = 0x9E3779B9  # mixed into a sample's seed, to draw other points than its own


@dataclass(frozen=True)
class Shape:
    blobs: tuple[Blob, ...] = ()  # what it is a mixture of, if it is one
    custom_draw: Callable[[int, float, int], Sample] | None = None
    true_bias: float | None = None  # None where no line gives the true probabilities
    needed_term: str = ""  # the extra feature without which no weights can fit it
    learning_rate: float | None = None  # to open with, where the lecture's would hide its point
    same_units: bool = True  # of its two features

    def draw(self, N: int, separation: float, seed: int) -> Sample:
        if self.custom_draw:
            return self.custom_draw(N, separation, seed)
        X, t, w = two_gaussians(N, 0, seed)
        ends = np.cumsum([0, *(blob.percent for blob in self.blobs)]) * N // 100
        for blob, rows in zip(self.blobs, starmap(slice, pairwise(ends)), strict=True):
            X[rows], t[rows] = blob.centre(separation) + blob.spread * X[rows], blob.label
        return X, t, w

    def fresh(self, separation: float, seed: int) -> tuple[Array, Array]:
        """Many more points from the same source, which never gives a planted outlier."""
        source = Shape(self.blobs) if self.blobs else self
        return source.draw(FRESH_POINTS, separation, seed ^ FRESH_SEED)[:2]

    def bayes(self, separation: float) -> Array | None:
        if self.true_bias is None:
            return None
        return np.append(self.true_bias, bayes_weights(separation)[1:])


def _outlier(N: int, separation: float, seed: int) -> Sample:
    X, t, w = two_gaussians(N, separation, seed)
    X[0] = separation + 4, separation + 2  # a point of class 0, beyond class 1
    return X, t, w


def _donut(N: int, separation: float, seed: int) -> Sample:
    """Two rings, with radii 5 and 10 at the lecture's separation."""
    noise, t, w = two_gaussians(N, 0, seed)
    radius = 7.5 + 1.25 * separation * (2 * t - 1) + 0.8 * noise[:, 0]
    angle = np.random.RandomState([seed, 2]).uniform(0, 2 * np.pi, N)
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)]), t, w


def _wave(N: int, separation: float, seed: int) -> Sample:
    """Noisy classes on either side of a curve. They lie within about ±1, so a high power of a
    feature needs a large weight, and L2 holds those powers back first."""
    noise, t, w = two_gaussians(N, 0, seed)
    across = np.random.RandomState([seed, 2]).uniform(-1, 1, N)
    up = 0.3 * np.sin(np.pi * across) + 0.125 * separation * (2 * t - 1) + 0.25 * noise[:, 0]
    return np.column_stack([across, up]), t, w


def _stretched(N: int, separation: float, seed: int) -> Sample:
    """Overlapping Gaussians whose first feature is in units five times smaller.

    J is then a ravine, and the start is moved some way along it.
    """
    X, t, w = two_gaussians(N, separation / 8, seed)
    units = np.array([1, 5, 1])
    return X * units[1:], t, w / units - (0, 0, 2)


LOW, HIGH = (-1, -1), (1, 1)
PAIR = Blob(0, 50, LOW), Blob(1, 50, HIGH)
SHAPES = {
    "gaussians": Shape(PAIR, two_gaussians, true_bias=0),
    "unequal": Shape((Blob(0, 50, LOW, spread=0.5), Blob(1, 50, HIGH, spread=2))),
    "skewed": Shape(
        (
            Blob(0, 50, LOW),
            Blob(1, 32, HIGH),
            Blob(1, 11, HIGH, offset=(4, 2), spread=1.3),
            Blob(1, 7, HIGH, offset=(10, 5), spread=1.6),
        )
    ),
    "imbalanced": Shape((Blob(0, 90, LOW), Blob(1, 10, HIGH)), true_bias=-np.log(9)),
    "noisy": Shape((Blob(1, 5, LOW), Blob(0, 45, LOW), Blob(0, 5, HIGH), Blob(1, 45, HIGH))),
    "outlier": Shape(PAIR, _outlier, true_bias=0),
    "donut": Shape(custom_draw=_donut, needed_term="radius"),
    "xor": Shape(
        (Blob(0, 25, LOW), Blob(0, 25, HIGH), Blob(1, 25, (-1, 1)), Blob(1, 25, (1, -1))),
        needed_term="x1x2",
    ),
    "wave": Shape(custom_draw=_wave),
    "stretched": Shape(custom_draw=_stretched, learning_rate=0.005, same_units=False),
}

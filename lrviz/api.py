"""The public functions. X comes without a column of ones, and the bias is first in every w."""

from dataclasses import replace

from numpy.typing import ArrayLike

from lrviz.analysis.separation import Separation
from lrviz.core import Array, model
from lrviz.data import inputs
from lrviz.data.dataset import Dataset
from lrviz.runs.landscapes import landscape_of
from lrviz.runs.replay import Replay
from lrviz.runs.run import PICTURED_STEPS, Descent, Run
from lrviz.runs.settings import FILE, LECTURE, Settings

MAX_ITERATIONS = 100_000_000


def fit(
    X: ArrayLike,
    t: ArrayLike,
    learning_rate: float | None = None,
    iterations: int | None = None,
    start: ArrayLike | None = None,
    l2: float = 0.0,
    *,
    l1: float = 0.0,
    penalize_bias: bool = False,
    mean: bool = False,
    optimizer: str = LECTURE.optimizer,
    batch: int = LECTURE.batch,
    standardize: bool | None = None,
    positive: object = None,
    counts: ArrayLike | None = None,
    holdout: float = 0.0,
    degree: int = 1,
) -> Run:
    """Descend from `start` (zeros by default), and record the path.

    It minimises J + l2/2·‖w‖² + l1·‖w‖₁, where J is the summed cross-entropy, or its mean.

    With no learning rate it descends as `lrviz fit FILE` does: on standardised features, at a safe
    rate, for up to 1,000 steps. With a rate it takes 100 steps on the features as they are.
    `iterations` and `standardize` override either.

    `positive` is the label that counts as t = 1, against all the others. `counts` says how many
    cases each row stands for. `holdout` is the share of the rows that is kept out of the fit.
    `degree` adds the powers and products of one or two features.
    """
    data = inputs.dataset(X, t, positive, counts)
    inputs.warn_of_ones(data)
    base = _settings(data, l2, l1, penalize_bias, mean, degree).changed("holdout", str(holdout))
    size = 1 + len(base.names)
    defaults = LECTURE.with_data(FILE, data) if learning_rate is None else LECTURE
    if learning_rate is not None:
        learning_rate = inputs.amount("learning_rate", learning_rate, zero_allowed=False)
    if iterations is None:
        iterations = defaults.iterations
    settings = replace(
        base,
        learning_rate=learning_rate,
        iterations=inputs.count("iterations", iterations, MAX_ITERATIONS),
        batch=inputs.count("batch", batch, MAX_ITERATIONS, low=1),
        start=() if start is None else tuple(inputs.weights("start", start, size).tolist()),
        standardize=defaults.standardize if standardize is None else bool(standardize),
    )
    settings = settings.changed("optimizer", str(optimizer))
    return Descent(settings, _detail(size)).finish()


def show(
    X: ArrayLike,
    t: ArrayLike,
    weights: ArrayLike,
    *,
    positive: object = None,
    counts: ArrayLike | None = None,
) -> Run:
    """A run from your own path: row k of `weights` is w after k steps, with the bias first.

    It is judged by the summed J without any penalty, whatever your optimiser minimised.
    """
    data = inputs.dataset(X, t, positive, counts)
    inputs.warn_of_ones(data)
    size = 1 + len(data.names)
    return Replay.of(_settings(data), inputs.path(weights, size), _detail(size))


def cross_entropy(
    X: ArrayLike,
    t: ArrayLike,
    w: ArrayLike,
    *,
    positive: object = None,
    counts: ArrayLike | None = None,
) -> float:
    """J, the cross-entropy summed over the points. It is exact at any score."""
    data = inputs.dataset(X, t, positive, counts, both_needed=False)
    if inputs.numbers("w", w).size == len(data.names):  # one weight short: perhaps X has the bias
        inputs.warn_of_ones(data)
    weights = inputs.weights("w", w, 1 + len(data.names))
    return float(model.cross_entropy(model.with_ones(data.X), data.t, weights))


def separation(
    X: ArrayLike, t: ArrayLike, *, positive: object = None, counts: ArrayLike | None = None
) -> Separation:
    """Whether a hyperplane separates the classes: none, quasi-complete or complete."""
    return landscape_of(_settings(inputs.dataset(X, t, positive, counts))).separation


def best_fit(
    X: ArrayLike,
    t: ArrayLike,
    l2: float = 0.0,
    *,
    l1: float = 0.0,
    penalize_bias: bool = False,
    mean: bool = False,
    positive: object = None,
    counts: ArrayLike | None = None,
    degree: int = 1,
) -> Array | None:
    """The weights that minimise what `fit` descends, or None where there is no minimum."""
    data = inputs.dataset(X, t, positive, counts)
    inputs.warn_of_ones(data)
    return landscape_of(_settings(data, l2, l1, penalize_bias, mean, degree)).best_fit


def firth(
    X: ArrayLike,
    t: ArrayLike,
    *,
    positive: object = None,
    counts: ArrayLike | None = None,
    degree: int = 1,
) -> Array | None:
    """Firth's estimate, which is finite even for separated classes. None for collinear features."""
    data = inputs.dataset(X, t, positive, counts)
    inputs.warn_of_ones(data)
    return landscape_of(_settings(data, degree=degree)).firth


def _detail(size: int) -> int:
    """How many steps to record for a model with `size` weights."""
    return 1000 if size <= 20 else PICTURED_STEPS


def _settings(
    data: Dataset,
    l2: float = 0,
    l1: float = 0,
    bias: bool = False,
    mean: bool = False,
    degree: int = 1,
) -> Settings:
    return Settings(
        data=FILE,
        file=data,
        l2=inputs.amount("l2", l2, zero_allowed=True),
        l1=inputs.amount("l1", l1, zero_allowed=True),
        penalize_bias=bool(bias),
        loss="mean" if mean else "sum",
    ).changed("degree", str(degree))

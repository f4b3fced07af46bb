"""The landscape that some settings describe. Runs that differ only in how they descend share it."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from weakref import WeakKeyDictionary

import numpy as np

from lrviz.analysis.landscape import Landscape
from lrviz.core.model import with_ones
from lrviz.core.penalties import Penalty
from lrviz.data.dataset import Dataset
from lrviz.engine.methods import OPTIMIZERS
from lrviz.engine.problem import Problem
from lrviz.runs.settings import GENERATED_ONLY, Settings

# The settings that decide which points are fitted, and with which features.
DATA_SETTINGS = ("data", *GENERATED_ONLY, "degree", "holdout")


@dataclass(frozen=True)
class Split:
    """One data set, divided into training points and held-out ones."""

    training: Landscape  # with no penalty or scaling
    held_out: Problem | None
    recent: dict[object, Landscape] = field(default_factory=dict)  # by penalty, loss and scaling


def _new_split(settings: Settings) -> Split:
    (X, t, _), held = settings.sample(), settings.held_out()
    held_out = Problem(with_ones(X[held]), t[held]) if held.any() else None
    training = Problem(with_ones(X[~held]), t[~held]) if held_out else Problem(with_ones(X), t)
    levels = settings.table.reference_levels if settings.table else ()
    return Split(Landscape(training, indicators=[r.indicators for r in levels]), held_out)


# Visitors share what is built in. What is made from a file lives only as long as the file.
_built_in_split = lru_cache(maxsize=64)(_new_split)
_file_splits: WeakKeyDictionary[Dataset, tuple[Settings, Split]] = WeakKeyDictionary()


def data_of(settings: Settings) -> Settings:
    """A cache key: only the settings that decide the points and features, without the file."""
    return Settings(**{name: getattr(settings, name) for name in DATA_SETTINGS})


def split_of(settings: Settings) -> Split:
    data = data_of(settings)
    if settings.file is None:
        return _built_in_split(data)
    if settings.file not in _file_splits or _file_splits[settings.file][0] != data:
        _file_splits[settings.file] = data, _new_split(settings)
    return _file_splits[settings.file][1]


@lru_cache(maxsize=8)
def _fresh_points(data: Settings) -> Problem:
    X, t = data.shape.fresh(data.separation, data.seed)
    return Problem(with_ones(data.with_terms(X)), t)


def unseen_of(settings: Settings) -> Problem | None:
    """The held-out points, or else fresh ones if the data is generated."""
    held_out = split_of(settings).held_out
    return held_out if held_out or settings.table else _fresh_points(data_of(settings))


def landscape_of(settings: Settings) -> Landscape:
    """The landscape of the training points, under the settings' penalty, loss and scaling."""
    split = split_of(settings)
    plain, recent = split.training, split.recent
    penalty = Penalty(settings.l2, settings.l1, settings.penalize_bias)
    key = penalty, settings.loss, settings.standardize
    if (found := recent.get(key)) is None:
        scale = 1 / len(plain.problem.t) if settings.loss == "mean" else 1
        problem = replace(plain.problem, penalty=penalty, scale=scale)
        found = recent[key] = Landscape(problem, settings.standardize, plain)
        # Each may hold a standardised copy of the data, so few are kept.
        kept = 2 if settings.file else 4
        for old in list(recent)[:-kept]:
            recent.pop(old, None)
    return found


def rate_of(settings: Settings) -> float:
    """The learning rate in force, which may be the automatic one."""
    if settings.learning_rate is not None:
        return settings.learning_rate
    if OPTIMIZERS[settings.optimizer].stability is None:
        return 0.1  # its steps do not grow with the gradient
    # Half the safe limit is the quickest rate at which no direction overshoots.
    return rounded_down(min(10, landscape_of(settings).safe_rate / 2))


def rounded_down(rate: float) -> float:
    """To two significant digits, never up: a rate that is offered as safe must be safe."""
    unit = 10.0 ** (np.floor(np.log10(rate)) - 1)
    return float(f"{np.floor(rate / unit) * unit:.2g}")

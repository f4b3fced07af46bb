"""From settings to a run."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from weakref import WeakKeyDictionary

import numpy as np

from lrviz.analysis.inference import culprits
from lrviz.analysis.landscape import Landscape
from lrviz.analysis.method import Method
from lrviz.analysis.run import PICTURED_STEPS, Descent, Run, usual_checkpoints
from lrviz.core import Array
from lrviz.core.model import with_ones
from lrviz.core.penalties import Penalty
from lrviz.core.problem import Problem
from lrviz.dataset import Dataset
from lrviz.lazy import cached_property
from lrviz.settings import GENERATED_ONLY, Settings


class Ground:
    """One data set, and the landscapes on it that were last asked for."""

    def __init__(self, settings: Settings) -> None:
        X, t, _ = settings.sample()
        self._plain = Landscape(Problem(with_ones(X), t))
        self._kept: dict[object, Landscape] = {}
        self._room = 2 if settings.file else 4  # each may hold a standardised copy of the data
        self._names = settings.names
        self._reference_levels = settings.table.reference_levels if settings.table else ()

    @cached_property
    def separating_features(self) -> dict[str, float]:
        """The features that cause a separation, each with its standard deviation.

        A text column's reference level has no indicator, but it is named like the other levels.
        """
        X, t = self._plain.problem.X, self._plain.problem.t
        members = {r.name: ~X[:, 1:][:, r.indicators].any(axis=1) for r in self._reference_levels}
        pure = {name: rows for name, rows in members.items() if np.ptp(t[rows]) == 0}
        if pure:
            X = np.column_stack([X, *pure.values()])
        names = [*self._names, *pure]
        columns = culprits(X, t) if pure else self._plain.culprits
        return {names[column - 1]: float(X[:, column].std()) for column in columns}

    def landscape(self, settings: Settings) -> Landscape:
        penalty = Penalty(settings.l2, settings.l1, settings.penalize_bias)
        key = penalty, settings.loss, settings.standardize
        if (found := self._kept.get(key)) is None:
            scale = 1 / len(self._plain.problem.t) if settings.loss == "mean" else 1
            problem = replace(self._plain.problem, penalty=penalty, scale=scale)
            found = Landscape(problem, settings.standardize, self._plain)
            self._kept = dict([*self._kept.items(), (key, found)][-self._room :])
        return found


# Visitors share what is built in. What is made from a file lives only as long as the file.
_built_in = lru_cache(maxsize=64)(Ground)
_of_files: WeakKeyDictionary[Dataset, Ground] = WeakKeyDictionary()


def landscape(settings: Settings) -> Landscape:
    """Shared by all the runs that differ only in where they start and how they step."""
    return _ground(settings).landscape(settings)


def separating_features(settings: Settings) -> dict[str, float]:
    return _ground(settings).separating_features


def _ground(settings: Settings) -> Ground:
    if settings.file is None:
        data = Settings(**{name: getattr(settings, name) for name in ("data", *GENERATED_ONLY)})
        return _built_in(data)
    if settings.file not in _of_files:
        _of_files[settings.file] = Ground(settings)
    return _of_files[settings.file]


def method(settings: Settings) -> Method:
    rate = settings.learning_rate
    if rate is None:
        # Half the safe limit is the quickest rate that no direction overshoots at.
        rate = rounded_down(min(10, landscape(settings).safe_rate / 2))
        if Method(rate, settings.optimizer).optimizer.stability is None:
            rate = 0.1  # its steps do not grow with the gradient
    return Method(rate, settings.optimizer, settings.batch)


def descent(settings: Settings, most: int = PICTURED_STEPS, also: Sequence[int] = ()) -> Descent:
    """It records about `most` steps, and `also` these."""
    _, t, start = settings.sample()
    ends = np.array(sorted({*usual_checkpoints(settings.iterations, len(t), most), *also}), int)
    return Descent(landscape(settings), start, method(settings), ends)


def rounded_down(rate: float) -> float:
    """To two significant digits, never up: a rate that is offered as safe must be safe."""
    unit = 10.0 ** (np.floor(np.log10(rate)) - 1)
    return float(f"{np.floor(rate / unit) * unit:.2g}")


@dataclass(frozen=True, eq=False)
class Trial:
    """A run, perhaps unfinished, with the settings that it came from."""

    settings: Settings
    run: Run

    @property
    def done(self) -> bool:
        return self.run.overflowed or self.run.steps[-1] == self.settings.iterations

    @property
    def landscape(self) -> Landscape:
        return self.run.landscape

    @property
    def problem(self) -> Problem:
        return self.run.landscape.problem

    @cached_property
    def bayes(self) -> Array | None:
        """The weights that generated the data, if any did."""
        true = self.settings.shape.bayes(self.settings.separation)
        return None if true is None else np.append(true, np.zeros(len(self.settings.terms)))

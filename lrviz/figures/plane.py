"""The two dimensions of the data and of the weights that the panels have room for."""

from functools import cached_property

import numpy as np

from lrviz.content import shortened
from lrviz.core import Array, Integers
from lrviz.engine.problem import Problem
from lrviz.figures.marks import Score
from lrviz.runs.landscapes import landscape_of, split_of
from lrviz.runs.run import Run
from lrviz.runs.settings import Settings

MAX_DRAWN = 1500  # rows of a table
FEW_VALUES = 10  # a feature with no more distinct values than this is jittered
JITTER = 0.2  # as a share of the smallest gap between those values


class Plane:
    """The points as they are drawn in two dimensions: the training points, or those given."""

    def __init__(
        self, settings: Settings, pair: tuple[int, ...] = (), points: Problem | None = None
    ) -> None:
        self._settings, self._pair = settings, pair
        self._problem = points or landscape_of(settings).problem
        self._names = settings.names
        self.lone = len(settings.plain_names) == 1  # there is only one feature
        self.partial = len(settings.plain_names) > 2  # some features are not on show

    @cached_property
    def held_out(self) -> Plane | None:
        """The held-out points in the same two dimensions."""
        points = split_of(self._settings).held_out
        return Plane(self._settings, tuple(self.weights), points) if points else None

    @cached_property
    def rows(self) -> Integers:
        """The rows that are drawn: all, or a fixed random choice that has both classes."""
        t = self._problem.t
        if not self._settings.table or len(t) <= MAX_DRAWN:
            return np.arange(len(t))
        chosen = np.random.default_rng(0).choice(len(t), MAX_DRAWN, replace=False)
        absent = {0, 1} - set(t[chosen])
        chosen[: len(absent)] = [np.argmax(t == side) for side in absent]
        return np.sort(chosen)

    @property
    def thinned(self) -> bool:
        return len(self.rows) < len(self._problem.t)

    @cached_property
    def X(self) -> Array:
        return self._problem.X[self.rows]

    @cached_property
    def t(self) -> Array:
        return self._problem.t[self.rows]

    @cached_property
    def weights(self) -> list[int]:
        """The two columns on show. A lone feature is shown with the bias."""
        if not self.partial:
            return [0, 1] if self.lone else [1, 2]
        return list(self._pair) or self._most_informative()

    def name(self, column: int) -> str:
        return shortened(self._names[column - 1])

    @cached_property
    def path_weights(self) -> list[int]:
        """The two weights whose path is drawn. Those of added features are of most interest."""
        if self._settings.degree > 1:  # the squares, which are the first to bend the boundary
            return [1, 2] if self.lone else [3, 5]
        last = len(self._names)
        return [last - 1, last] if self._settings.terms else self.weights

    def path(self, run: Run) -> Array:
        """The two `path_weights` at each step of any run."""
        return self.weights_in(run, self.path_weights)

    def weights_in(self, run: Run, columns: list[int]) -> Array:
        """Some weights at each step of any run. A feature that it lacks has a weight of 0."""
        W, names = run.weights, run.settings.names
        if names == self._names:
            return W[:, columns]
        known = dict(zip(("", *names), W.T, strict=True))
        wanted = (("", *self._names)[column] for column in columns)
        return np.column_stack([known.get(name, np.zeros(len(W))) for name in wanted])

    def values(self) -> tuple[Array, Array]:
        """The drawn points' x and y, without jitter. With a lone feature, y is the class."""
        first, second = self.weights
        return (self.X[:, 1], self.t) if self.lone else (self.X[:, first], self.X[:, second])

    def places(self) -> tuple[Array, Array]:
        """The drawn points' x and y, with jitter."""
        (x, y), (dx, dy) = self.values(), self._jitter
        return x + dx, y + dy

    @property
    def jittered(self) -> bool:
        return bool(self._jitter.any())

    @cached_property
    def _jitter(self) -> Array:
        """A table's feature with few values would pile its points on one another."""
        shifts = np.zeros((2, len(self.t)))
        if not self._settings.table:
            return shifts
        for axis, values in enumerate(self.values()[: 1 if self.lone else 2]):
            levels = np.unique(values)
            if 1 < len(levels) <= min(FEW_VALUES, len(values) / 3):
                share = np.random.default_rng(axis).uniform(-JITTER, JITTER, len(values))
                shifts[axis] = share * np.diff(levels).min()
        return shifts

    def by_class(self) -> list[tuple[int, Array, Array]]:
        x, y = self.places()
        return [(side, x[self.t == side], y[self.t == side]) for side in (0, 1)]

    def score(self, W: Array, of: Settings | None = None) -> Score:
        """The score over the plane. Features that are not on show are held at their means."""
        if not self.partial:
            powers = [term.powers for term in (of or self._settings).extra_terms]
            return Score(np.insert(W, 2, 0, axis=-1) if self.lone else W, powers)
        others = self._means.copy()
        others[self.weights] = 0
        return Score(np.stack([W @ others, *W.T[self.weights]], axis=-1))

    @cached_property
    def _means(self) -> Array:
        return np.asarray(self._problem.X.mean(axis=0))

    def _most_informative(self) -> list[int]:
        """The two features that correlate most with the class.

        Those that separate the classes come first, since the verdict is about them. Those with
        only two values come last, since their points hide one another.
        """
        X = self.X[:, 1:]
        spread = X.std(axis=0)
        association = np.abs((self.t - self.t.mean()) @ X) / np.where(spread > 0, spread, np.inf)
        many_valued = ((X.min(axis=0) != X) & (X.max(axis=0) != X)).any(axis=0)
        columns = np.arange(1, X.shape[1] + 1)
        separates = np.isin(columns, landscape_of(self._settings).separating_weights)
        order = np.lexsort((-association, ~many_valued, ~separates))  # by the last key first
        return sorted(columns[order[:2]].tolist())

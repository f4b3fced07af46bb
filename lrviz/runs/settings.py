"""Everything that decides a run. One frozen Settings is the link, the cache key and CLI input."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from lrviz.core import Array, Mask
from lrviz.data.dataset import Dataset, check_degree
from lrviz.data.edits import Edit, edited
from lrviz.data.examples import EXAMPLES, example
from lrviz.data.shapes import SHAPES, Shape
from lrviz.data.split import held_out_rows
from lrviz.data.terms import PLAIN_NAMES, TERMS, Term, polynomial
from lrviz.engine.methods import OPTIMIZERS, PLAIN
from lrviz.errors import InputError
from lrviz.runs.fields import (
    Choice,
    Edits,
    Field,
    Number,
    Numbers,
    Parameters,
    Several,
    Switch,
    count,
    log_stops,
)

FILE = "file"
GENERATED_ONLY = ("separation", "seed", "points", "terms", "edits")
# Iterations × points × weights, for a run in the dashboard: about ten seconds of one core.
MAX_WORK = 3_000_000_000


@dataclass(frozen=True)
class Settings(Parameters):
    """The defaults are the lecture's run. Links leave most defaults out, so they never change."""

    data: str = "gaussians"
    separation: float = 2.0
    learning_rate: float | None = 0.1  # None: worked out from the data
    iterations: int = 100
    seed: int = 63997  # chosen because its run ends on the lecture's figures
    points: int = 100
    terms: tuple[str, ...] = ()
    start: tuple[float, ...] = ()  # empty: drawn from the seed, or zeros for a table
    loss: str = "sum"
    optimizer: str = PLAIN
    batch: int = 10
    l2: float = 0.0
    l1: float = 0.0
    penalize_bias: bool = False
    standardize: bool = False
    edits: tuple[Edit, ...] = ()
    degree: int = 1  # of the polynomial features
    holdout: float = 0.0  # the share of the points that is kept out of the fit
    threshold: float = 0.5  # the probability above which a point is called class 1
    decay: float = 0.0  # after k steps the rate is divided by 1 + decay · k
    file: Dataset | None = None  # the one thing that a link cannot hold
    # A course's own data, which `data` can also name. The one that it names is then the `file`.
    tables: Mapping[str, Dataset] = field(default_factory=dict, compare=False, repr=False)

    @property
    def fields(self) -> dict[str, Field]:
        known = FIELDS if self.data in SHAPES else TABLE_FIELDS
        return known | {"data": Choice((*self.tables, *DATA.options))} if self.tables else known

    @property
    def uploaded(self) -> bool:
        return self.data == FILE

    @property
    def table(self) -> Dataset | None:
        """The data, unless it is generated."""
        return example(self.data) if self.data in EXAMPLES else self.file

    @property
    def shape(self) -> Shape:
        return SHAPES.get(self.data, Shape())

    @property
    def plain_names(self) -> tuple[str, ...]:
        """The names of the data's own features."""
        return self.table.names if self.table else PLAIN_NAMES

    @property
    def extra_terms(self) -> tuple[Term, ...]:
        """The features that are made from the data's own."""
        powers = polynomial(self.degree, len(self.plain_names))
        return tuple(dict.fromkeys([*powers, *(TERMS[term] for term in self.terms)]))

    @property
    def names(self) -> tuple[str, ...]:
        """The names of all the features, with the extra terms last."""
        return (*self.plain_names, *(term.name(self.plain_names) for term in self.extra_terms))

    def takes(self, name: str) -> bool:
        """Whether this setting means anything with this data and this optimiser."""
        if any(name in optimizer.takes for optimizer in OPTIMIZERS.values()):
            return name in OPTIMIZERS[self.optimizer].takes
        if name == "degree":
            return len(self.plain_names) <= 2
        if name == "seed" and self.holdout:  # it chooses the points that are held out
            return True
        return self.data in SHAPES or name not in GENERATED_ONLY

    def sample(self) -> tuple[Array, Array, Array]:
        """The features and the labels of all the points, and the starting weights."""
        X, t, _, w = self._drawn()
        w = np.append(w, np.zeros(len(self.extra_terms)))
        return self.with_terms(X), t, np.array(self.start) if self.start else w

    def held_out(self) -> Mask:
        """Which of the sample's points are kept out of the fit."""
        return self._drawn()[2]

    def with_terms(self, X: Array) -> Array:
        """All the features of any points, from their plain ones."""
        terms = self.extra_terms
        return np.column_stack([X, *(term.of(X) for term in terms)]) if terms else X

    def _drawn(self) -> tuple[Array, Array, Mask, Array]:
        """The plain features, the labels, which points are held out, and the default start."""
        if self.table:
            X, t, w = self.table.X, self.table.t, np.zeros(1 + len(self.plain_names))
        else:
            X, t, w = self.shape.draw(self.points, self.separation, self.seed)
        held = held_out_rows(t, self.holdout, self.seed)
        return (*edited(X, t, held, self.edits), w) if self.edits else (X, t, held, w)

    def changed(self, name: str, text: str) -> Settings:
        """Change one setting, refuse what conflicts with it, and reset what it makes stale."""
        new = super().changed(name, text)
        if name == "data":
            return self.with_data(new.data, None if self.data in self.tables else self.file)
        if name in GENERATED_ONLY and not self.takes(name):
            raise InputError("generated_only", name=name)
        if new.l1 and not new.takes("l1"):
            raise InputError("no_l1", optimizer=new.optimizer)
        if new.degree > 1 and not new.takes("degree"):
            raise InputError("degree_features", count=len(new.plain_names))
        if name == "degree" and new.table:
            check_degree(new.table.X, new.plain_names, new.degree)
        if self.degree == 1 and new.degree > 1 and not new.standardize:
            # Powers differ hugely in size, and no one rate would suit them as they are.
            new = replace(new, standardize=True, learning_rate=None)
        if not new.takes("seed"):
            new = replace(new, seed=LECTURE.seed)
        if new.extra_terms != self.extra_terms:
            new = replace(new, start=())
        if (new.seed, new.points) != (self.seed, self.points):
            new = replace(new, edits=())  # they were made to another sample
        if new.start and len(new.start) != 1 + len(new.names):
            raise InputError("start_size", name=name, value=text, size=1 + len(new.names))
        if new.edits and name in ("edits", "holdout"):
            new.sample()  # this raises an InputError if the edits no longer fit the sample
        return new

    def with_data(self, data: str, file: Dataset | None = None) -> Settings:
        """Switch to other data, with a rate, a step count and scaling that suit it.

        Between shapes like the lecture's, those settings stay as they are.
        """
        if data == FILE and file is None:
            raise InputError("no_file")
        file = file if data == FILE else self.tables.get(data)
        new = replace(self, data=data, file=file, edits=())
        if self._like_lecture and new._like_lecture:
            return new
        reset = ["learning_rate", "iterations", "standardize", "start", "terms", "degree"]
        if new.table:
            reset += GENERATED_ONLY
        if new.l2 > PENALTY.high:  # it was chosen for a table's units
            reset.append("l2")
        new = replace(new, **{name: getattr(LECTURE, name) for name in reset})
        if new._like_lecture:
            return new
        if rate := new.shape.learning_rate:
            return replace(new, learning_rate=rate, iterations=40)
        affordable = (n for n in (1000, 500, 200, 100) if n <= new.max_iterations)
        return replace(new, learning_rate=None, iterations=next(affordable, 50), standardize=True)

    @property
    def _like_lecture(self) -> bool:
        return self.data in SHAPES and not (self.shape.needed_term or self.shape.learning_rate)

    @property
    def max_iterations(self) -> int:
        rows = len(self.table.t) if self.table else self.points
        return MAX_WORK // (rows * (1 + len(self.names)))

    def affordable(self) -> Settings:
        """These settings, or an InputError if their run would take too long for a shared server."""
        if self.iterations > self.max_iterations:
            raise InputError("too_costly", limit=MAX_WORK, maximum=self.max_iterations)
        return self


PENALTY = Number(0, 100, (0.0, *log_stops(-3, 2)))
SEPARATION = Number(0, 4, tuple(i / 20 for i in range(81)))
RATE = Number(1e-4, 10, log_stops(-4, 1), automatic=True)
ITERATIONS = count(1, 1_000_000)
DATA = Choice((*SHAPES, *EXAMPLES, FILE))
FIELDS: dict[str, Field] = {
    "data": DATA,
    "degree": Number(1, 8, tuple(range(1, 9)), whole=True),
    "holdout": Number(0, 0.9, tuple(i / 20 for i in range(11))),
    "separation": SEPARATION,
    "learning_rate": RATE,
    "iterations": ITERATIONS,
    "seed": Number(0, 2**32 - 1, whole=True),
    "points": count(2, 5000),
    "terms": Several(tuple(TERMS)),
    "start": Numbers(Number(-10_000, 10_000)),
    "loss": Choice(("sum", "mean")),
    "optimizer": Choice(tuple(OPTIMIZERS)),
    "batch": count(1, 1000),
    "decay": Number(0, 10, (0.0, *log_stops(-3, 0))),
    "l2": PENALTY,
    "l1": PENALTY,
    "penalize_bias": Switch(),
    "standardize": Switch(),
    "edits": Edits(),
    "threshold": Number(0.001, 0.999, tuple(i / 100 for i in range(1, 100))),
}
# A table's units can be anything, and so can the rate, weights and penalty that suit them.
TABLE_FIELDS: dict[str, Field] = {
    **FIELDS,
    "learning_rate": Number(1e-30, 10, log_stops(-9, 1), automatic=True),
    "start": Numbers(Number(-1e15, 1e15)),
    "l2": Number(0, 1e100, (0.0, *(float(f"{m}e{e}") for e in range(-9, 12) for m in (1, 2, 5)))),
}

LECTURE = Settings()
PRESETS = {
    "lecture": LECTURE,
    "small_steps": Settings(learning_rate=0.005, iterations=10_000),
    "overlapping": Settings(separation=1.0),
    "too_large": Settings(separation=0.25),
    "million": Settings(iterations=1_000_000),
    "l2": Settings(l2=0.1, iterations=1000),
    "overfitting": Settings(
        data="wave",
        points=30,
        seed=11,
        degree=6,
        standardize=True,
        optimizer="momentum",
        learning_rate=None,
        iterations=1000,
    ),
}

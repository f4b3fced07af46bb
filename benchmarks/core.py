"""The Python interface against the textbook loop, against statsmodels, and against itself."""

import tracemalloc
from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pandas as pd
from firthmodels import FirthLogisticRegression  # type: ignore[import-untyped]
from statsmodels.api import Logit  # type: ignore[import-untyped]

import lrviz
from benchmarks import report
from benchmarks.tables import survey
from benchmarks.textbook import textbook
from lrviz.analysis.landscape import Landscape
from lrviz.core import Array, model
from lrviz.core.data import two_gaussians
from lrviz.core.model import with_ones
from lrviz.engine.problem import Problem
from lrviz.runs.settings import LECTURE
from lrviz.runs.sweeps import SWEEPS


def run() -> None:
    for points, steps, target in (
        (100, 20_000, 4),
        (10**4, 2000, 2),
        (10**5, 300, 2),
        (10**6, 100, 2),
    ):
        _fit(points, steps, target)
    _sweeps()
    for awkward in (False, True):
        _best_fit(awkward)
    _firth()
    for rows in (300, 100_000):
        _with_a_frame(rows)
    _check()
    for kind in lrviz.Separation:
        _growth(kind)
    for kind in lrviz.Separation:
        _width(kind)
    _separable()
    _dragged()


def _fit(points: int, steps: int, target: float) -> None:
    X, t, w = two_gaussians(points, 1, seed=points)
    rate = 1 / points
    ours = report.seconds(lambda: lrviz.fit(X, t, rate, steps, w).losses)
    theirs = report.seconds(lambda: textbook(X, t, w, rate, steps), 2)
    report.ratio(f"`fit` with its losses, {points:,} points, {steps:,} steps", ours, theirs, target)


def _sweeps() -> None:
    def loop() -> None:
        for name, sweep in SWEEPS.items():
            for value in sweep(LECTURE).values:
                one = replace(LECTURE, **{name: tuple(value) if value.ndim else float(value)})
                X, t, w = one.sample() if name == "separation" else sample
                textbook(X, t, value if name == "start" else w, one.learning_rate, one.iterations)

    sample = LECTURE.sample()
    ours = report.seconds(lambda: [sweep(LECTURE).advance() for sweep in SWEEPS.values()], 5)
    report.ratio("Many runs: the three sweeps against a loop", ours, report.seconds(loop, 2), 30)


def _table(
    rows: int, columns: int, kind: lrviz.Separation, awkward: bool = False
) -> tuple[Array, Array]:
    """Every column matters and none separates alone, which is hardest for `separating_columns`."""
    random = np.random.default_rng(0)
    w = random.normal(size=columns) * 1.5 / np.sqrt(columns)
    X = random.normal(size=(rows, columns))
    t = X @ w + (kind is not lrviz.Separation.COMPLETE) * random.logistic(size=rows) > 0
    if kind is lrviz.Separation.QUASI_COMPLETE:
        # Two indicators that differ only in a few rows, all of class 1.
        X[:, 0] = X[:, 1] = X[:, 0] > 0
        X[np.flatnonzero(t & (X[:, 0] == 0))[:5], 0] = 1
    if awkward:
        X = (0.3 * X + X[:, :1] + 50) * np.geomspace(1e-3, 1e3, columns)
    return X, t.astype(float)


def _best_fit(awkward: bool) -> None:
    X, t = _table(100_000, 20, lrviz.Separation.NONE, awkward)
    design = with_ones(X)
    ours = report.seconds(lambda: lrviz.best_fit(X, t), 7)
    theirs = report.seconds(lambda: Logit(t, design).fit(disp=False), 7)
    features = "correlated, badly scaled" if awkward else "independent"
    report.ratio(f"`best_fit` against statsmodels, 100,000 × 20, {features}", ours, theirs, 4)


def _firth() -> None:
    X, t = _table(100_000, 20, lrviz.Separation.NONE)
    ours = report.seconds(lambda: lrviz.firth(X, t), 5)
    theirs = report.seconds(lambda: FirthLogisticRegression().fit(X, t), 5)
    report.ratio("`firth` against firthmodels, 100,000 × 20", ours, theirs, 2)


def _with_a_frame(rows: int) -> None:
    table = survey(rows)
    X, t = table.drop(columns="outcome"), table["outcome"]
    fitted = lrviz.fit(X, t, iterations=100)
    path = np.linspace(0, 1, 5000)[:, None] * fitted.weights[-1]

    def by_statsmodels() -> object:
        design = with_ones(pd.get_dummies(X, drop_first=True).to_numpy(float))
        return Logit((t == "yes").to_numpy(float), design).fit(disp=False)

    base = report.seconds(by_statsmodels)
    works: dict[str, Callable[[], object]] = {
        "`best_fit`": lambda: lrviz.best_fit(X, t),
        "`best_fit` at degree 6": lambda: lrviz.best_fit(X[["age", "bmi"]], t, degree=6),
        "`firth`": lambda: lrviz.firth(X, t),
        "`fit` with a hold-out, and its summary": lambda: repr(lrviz.fit(X, t, holdout=0.3)),
        "`predict_proba`": lambda: fitted.predict_proba(X),
        "`show` of 5,000 steps, and its summary": lambda: repr(lrviz.show(X, t, path)),
    }
    for name, work in works.items():
        what = f"{name}, {rows:,} rows with text, against a fit by pandas and statsmodels"
        report.cost(what, report.seconds(work, 2), base)


def _check() -> None:
    def check() -> None:
        assert lrviz.check(model.sigmoid, model.cross_entropy, model.gradient).ok

    report.at_most("`check` of three right functions", 1000 * report.seconds(check), "ms", 1000)


def _every_fact(rows: int, columns: int, kind: lrviz.Separation) -> Callable[[], object]:
    X, t = _table(rows, columns, kind)

    def work() -> object:
        facts = Landscape(Problem(with_ones(X), t))
        assert facts.separation is kind
        return facts.best_fit, facts.standard_errors, facts.max_margin, facts.separating_columns

    return work


def _peak_bytes(work: Callable[[], object]) -> int:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def _growth(kind: lrviz.Separation) -> None:
    """Linear growth is 10 times. The target leaves room for the larger table missing the cache."""
    works = [_every_fact(rows, 20, kind) for rows in (20_000, 200_000)]
    what = f"Every fact about the data, 20,000 to 200,000 rows × 20, separation {kind}"
    for name, unit, (small, large) in (
        ("time", "ms", [1000 * report.seconds(work) for work in works]),
        ("peak memory", "MB", [_peak_bytes(work) / 1e6 for work in works]),
    ):
        measured = f"{large / small:.1f}× ({small:,.0f} to {large:,.0f} {unit})"
        report.row(f"{what}: {name}", measured, "15× or less", large <= 15 * small)


def _width(kind: lrviz.Separation) -> None:
    """One Hessian costs the square of the columns, so 100 times as much is to be expected."""
    narrow, wide = (report.seconds(_every_fact(20_000, columns, kind), 1) for columns in (20, 200))
    measured = f"{wide / narrow:.0f}× ({1000 * narrow:,.0f} to {1000 * wide:,.0f} ms)"
    what = f"Every fact about the data, 20,000 rows × 20 to 200, separation {kind}: time"
    report.row(what, measured, "100× or less", wide <= 100 * narrow)


def _separable() -> None:
    kinds = lrviz.Separation.NONE, lrviz.Separation.COMPLETE
    overlapping, separable = (report.seconds(_every_fact(20_000, 200, kind), 2) for kind in kinds)
    what = "Every fact about the data, 20,000 × 200, separable against overlapping"
    report.cost(what, separable, overlapping, 3)


def _dragged() -> None:
    X, t, _ = LECTURE.sample()
    seconds = report.seconds(lambda: lrviz.separation(X, t), 50)
    report.row("`separation` on the lecture's 100 points", f"{1000 * seconds:.1f} ms")

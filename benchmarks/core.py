"""The Python interface against the textbook loop."""

from dataclasses import replace

import lrviz
from benchmarks import report
from benchmarks.textbook import textbook
from lrviz.core.data import two_gaussians
from lrviz.settings import LECTURE
from lrviz.sweeps import SWEEPS


def run() -> None:
    for points, steps, target in (
        (100, 20_000, 3),
        (10**4, 2000, 2),
        (10**5, 300, 2),
        (10**6, 100, 2),
    ):
        _fit(points, steps, target)
    _sweeps()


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

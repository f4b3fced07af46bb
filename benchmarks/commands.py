"""Each command from a cold start, against a Python that only imports NumPy or reads the file."""

import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import lrviz
from benchmarks import report
from benchmarks.tables import large_csv, survey
from lrviz.core.data import two_gaussians
from tests.support.harness import ROOT

STUDENT = """
import numpy as np

def sigmoid(a):
    return (1 + np.tanh(a / 2)) / 2

def cross_entropy(X, t, w):
    return np.sum(np.logaddexp(0, X @ w) - t * (X @ w))

def gradient(X, t, w):
    return X.T @ (sigmoid(X @ w) - t)

def descend(X, t, w, learning_rate, iterations):
    for _ in range(iterations):
        w = w - learning_rate * gradient(X, t, w)
    return w
"""
WITH_FILES = (
    "survey.csv",
    "survey.xlsx",
    "survey.csv --categorical stage --holdout 0.3 --firth --json",
    "survey.csv --features age,bmi --degree 6",
    "survey.csv --predict survey.csv --output out.csv --force",
    "counts.csv --target outcome --counts cases",
)


def run() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        _without_files(folder)
        for rows in (300, 50_000):
            _with_files(folder, rows)
        _growth(folder)
        _saving(folder)


def _python(folder: Path, *arguments: str, repeats: int = 2) -> float:
    """Python keeps its compiled modules in the folder, as an installed package has its own."""
    own = {
        "PYTHONPATH": str(ROOT),
        "PYTHONPYCACHEPREFIX": str(folder / "compiled"),
        "PYTHONDONTWRITEBYTECODE": "",
    }
    start = partial(subprocess.run, cwd=folder, env=os.environ | own, capture_output=True)
    return report.seconds(lambda: start([sys.executable, *arguments], check=True), repeats)


def _lrviz(folder: Path, line: str, repeats: int = 2) -> float:
    return _python(folder, "-m", "lrviz", *line.split(), repeats=repeats)


def _without_files(folder: Path) -> None:
    numpy = _python(folder, "-c", "import numpy", repeats=5)

    def compare(line: str, repeats: int = 2, target: float | None = None) -> float:
        seconds = _lrviz(folder, line, repeats)
        report.cost(f"`lrviz {line}` against `import numpy`", seconds, numpy, target)
        return seconds

    (folder / "student.py").write_text(STUDENT)
    compare("fit", 5, target=4)
    compare("fit --degree 8 --holdout 0.3 --firth --json")
    report.at_most("`lrviz check`", 1000 * compare("check student.py", 3), "ms", 1000)
    compare("check student.py --output race.html --force")
    compare("new exercise blank.py --force")
    compare("new course course", 1)
    compare("export run.html --force")
    compare("export --lessons own --course course --force")
    compare("export --lessons lessons", 1)


def _with_files(folder: Path, rows: int) -> None:
    table = survey(rows)
    table.to_csv(folder / "survey.csv", index=False)
    table.to_excel(folder / "survey.xlsx", index=False)
    counts = table.value_counts(["stage", "region", "outcome"]).rename("cases")
    counts.to_csv(folder / "counts.csv")
    pandas = _python(folder, "-c", "import pandas; pandas.read_csv('survey.csv')", repeats=3)
    for line in WITH_FILES:
        what = f"`lrviz fit {line}`, {rows:,} cases, against reading the CSV with pandas"
        report.cost(what, _lrviz(folder, f"fit {line}"), pandas)


def _growth(folder: Path) -> None:
    for separable in (False, True):
        times = []
        for rows in (20_000, 200_000):
            (folder / "table.csv").write_bytes(large_csv(rows, 12, separable=separable))
            times.append(_lrviz(folder, "fit table.csv", 1))
        what = f"`lrviz fit FILE`, 200,000 against 20,000 rows × 12{', separable' * separable}"
        report.cost(what, times[1], times[0], 12)


def _saving(folder: Path) -> None:
    for points in (100, 100_000):
        fitted = lrviz.fit(*two_gaussians(points, 1, 0)[:2], None)
        seconds = report.seconds(partial(fitted.save, folder / "run.html"), 1)
        report.at_most(f"`run.save`, {points:,} points", 1000 * seconds, "ms", 1000)
        report.at_most(
            f"`run.figure`, {points:,} points", 1000 * report.seconds(fitted.figure, 2), "ms"
        )

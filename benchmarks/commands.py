"""Each command from a cold start, and the exports from Python."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import lrviz
from benchmarks import report
from benchmarks.tables import large_csv
from lrviz.core.data import two_gaussians
from tests.support.harness import ROOT


def run() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)

        def command(*arguments: str | Path) -> float:
            line = [sys.executable, "-m", "lrviz", *arguments]
            return report.seconds(
                partial(subprocess.run, line, cwd=ROOT, check=True, capture_output=True), 2
            )

        def table(rows: int, features: int, separable: bool = False) -> Path:
            path = folder / "table.csv"
            path.write_bytes(large_csv(rows, features, separable=separable))
            return path

        report.at_most("`lrviz fit`", 1000 * command("fit"), "ms")
        report.at_most("`lrviz fit FILE`, 300 × 4", 1000 * command("fit", table(300, 4)), "ms")
        for separable in (False, True):
            small, large = (
                command("fit", table(rows, 12, separable)) for rows in (20_000, 200_000)
            )
            what = f"`lrviz fit FILE`, 20,000 and 200,000 × 12{', separable' * separable}"
            report.row(
                what,
                f"{1000 * small:,.0f} ms, {1000 * large:,.0f} ms",
                "linear",
                large < 12 * small,
            )
        report.at_most(
            "`lrviz export`", 1000 * command("export", folder / "run.html", "--force"), "ms"
        )
        report.at_most(
            "`lrviz export --lessons`",
            1000 * command("export", "--lessons", folder, "--force"),
            "ms",
        )
        for points in (100, 100_000):
            fitted = lrviz.fit(*two_gaussians(points, 1, 0)[:2], None)
            seconds = report.seconds(partial(fitted.save, folder / "run.html"), 1)
            report.at_most(f"`run.save`, {points:,} points", 1000 * seconds, "ms", 1000)

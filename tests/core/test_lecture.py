"""The lecture's one-page program gives the lab's run."""

import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest

from lrviz.runs.run import Descent
from lrviz.runs.settings import LECTURE

SOURCE = Path(find_spec("lrviz.core.lecture").origin).read_text(encoding="utf-8")


def test_it_runs_as_a_script_and_prints_the_labs_run(tmp_path):
    assert "lrviz" not in SOURCE.split('"""', 2)[2]  # a student can copy it anywhere
    (tmp_path / "lecture.py").write_text(SOURCE, encoding="utf-8")
    printed = subprocess.check_output([sys.executable, "lecture.py"], cwd=tmp_path, text=True)
    *log, last = printed.splitlines()
    steps, losses = np.loadtxt(log).T
    w = np.array(last.removeprefix("Final w:").strip(" []").split(), dtype=float)

    # These were computed with 50 digits.
    assert losses[[0, 3]] == pytest.approx([213.668893048, 0.0943317137131], rel=1e-10)
    assert w == pytest.approx([0.0440995511732, 14.042615324, 14.2176534668], abs=1e-8)
    lab = Descent(LECTURE).finish()
    assert steps.tolist() == list(range(0, 100, 10))
    assert losses == pytest.approx(lab.losses[:100:10], rel=1e-10)
    assert w == pytest.approx(lab.weights[-1], abs=1e-8)

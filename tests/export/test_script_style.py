"""The exported script beside the lecture's own program."""

import subprocess
import sys
from importlib.resources import files

from lrviz.export.script import script
from lrviz.runs.jobs import Jobs
from lrviz.runs.settings import LECTURE


def test_the_lectures_script_has_the_lectures_own_loop_and_prints_the_same():
    own = (files("lrviz.core") / "lecture.py").read_text(encoding="utf-8")
    exported = script(Jobs().run(LECTURE))
    assert own[own.index("# A column of ones") : own.index('print("Final')] in exported
    printed = [
        subprocess.check_output([sys.executable, "-W", "error", "-c", source], text=True)
        for source in (own, exported)
    ]
    assert printed[0].splitlines()[:-1] == printed[1].splitlines()[:-1] != []

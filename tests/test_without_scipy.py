"""SciPy is the tests' oracle. The package must run where it is not installed."""

import subprocess
import sys

PROGRAM = """
import importlib, pkgutil, sys

sys.modules["scipy"] = None  # importing it now fails
import lrviz

for module in pkgutil.walk_packages(lrviz.__path__, "lrviz."):
    if not module.name.endswith("__main__"):
        importlib.import_module(module.name)
x, t = [0, 0, 0, 1, 1], [0, 0, 1, 1, 1]
print(lrviz.separation(x, t), lrviz.best_fit(x, t), lrviz.fit(x, t, 0.1).outcome)
"""


def test_the_package_runs_without_scipy():
    done = subprocess.run(
        [sys.executable, "-c", PROGRAM], capture_output=True, text=True, check=False
    )
    assert done.stdout.split()[-3:] == ["quasi-complete", "None", "growing"], done.stderr

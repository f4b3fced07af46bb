"""`python -m benchmarks` runs them all; `python -m benchmarks core lab` runs those named."""

import sys

from benchmarks import core, lab

GROUPS = {"core": core.run, "lab": lab.run}

print("| What | Measured | Target |\n|---|---|---|")
for name in sys.argv[1:] or GROUPS:
    GROUPS[name]()

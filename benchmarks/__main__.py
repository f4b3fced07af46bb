"""`python -m benchmarks` runs them all; `python -m benchmarks core lab` runs those named."""

import sys

from benchmarks import (
    arrival,
    classroom,
    commands,
    core,
    endurance,
    exports,
    features,
    freezes,
    judging,
    lab,
    site,
)

GROUPS = {
    group.__name__.partition(".")[2]: group.run
    for group in (
        core,
        commands,
        lab,
        arrival,
        site,
        freezes,
        features,
        judging,
        exports,
        classroom,
        endurance,
    )
}

print("| What | Measured | Target |\n|---|---|---|")
for name in sys.argv[1:] or GROUPS:
    GROUPS[name]()

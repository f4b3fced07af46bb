"""One visitor's work in progress.

Long work advances only while a picture is being made, a slice at a time. So a changed setting
abandons it at once, and it stops when the visitor leaves.
"""

import math
import time
from collections.abc import Callable, Hashable
from typing import TypeVar, cast

from lrviz import sweeps, trial
from lrviz.analysis.run import Descent
from lrviz.settings import Settings
from lrviz.sweeps import Sweep
from lrviz.trial import Trial

KEPT = 16
Job = TypeVar("Job", Descent, Sweep)


class Bench:
    def __init__(self) -> None:
        self._jobs: dict[Hashable, Descent | Sweep] = {}
        self.allow(math.inf)

    def allow(self, seconds: float) -> None:
        """Begin a picture, with this much time for all the work in it."""
        self._deadline = time.perf_counter() + seconds
        self._asked: list[Descent | Sweep] = []

    @property
    def progress(self) -> float | None:
        """How far this picture's first unfinished job has come, or None when all are done."""
        return next((job.step / job.iterations for job in self._asked if not job.done), None)

    def trial(self, settings: Settings) -> Trial:
        return Trial(settings, self._advanced(settings, lambda: trial.descent(settings)).run())

    def sweep(self, name: str, settings: Settings) -> Sweep:
        key = name, sweeps.without(name, settings)
        return self._advanced(key, lambda: sweeps.SWEEPS[name](settings))

    def _advanced(self, key: Hashable, begin: Callable[[], Job]) -> Job:
        job = cast(Job, self._jobs.pop(key, None) or begin())
        # It goes back only afterwards, so that an overlapping rerun cannot step it too.
        job.advance(self._deadline - time.perf_counter())
        self._jobs = dict([*self._jobs.items(), (key, job)][-KEPT:])
        self._asked.append(job)
        return job

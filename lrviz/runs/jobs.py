"""One visitor's work in progress.

Long work advances only while a picture is being made, a slice at a time. So a changed setting
abandons it at once, and it stops when the visitor leaves.
"""

import math
import time
from collections.abc import Callable, Hashable
from copy import copy
from typing import cast

from lrviz.runs import sweeps
from lrviz.runs.landscapes import data_of
from lrviz.runs.run import Descent, Run
from lrviz.runs.settings import Settings
from lrviz.runs.sweeps import Sweep

MAX_JOBS = 12
FIRST_SLICE = 0.004  # seconds, in which an ordinary run is done


class Jobs:
    def __init__(self, given: Run | None = None) -> None:
        """`given` is a run that has been made already."""
        self._given = given
        self._jobs: dict[Hashable, Descent | Sweep] = {}
        self._current: dict[Hashable, Descent | Sweep] = {}  # what this picture asked for
        self._seconds_left = math.inf
        self._should_continue: Callable[[], bool] = lambda: True

    def for_picture(self, seconds: float, should_continue: Callable[[], bool]) -> Jobs:
        """The same jobs, with this much time to spend on them.

        `should_continue` is called every few milliseconds. It may block, or return False to stop.
        """
        self._drop_copies_of_files()
        limited = copy(self)
        limited._seconds_left, limited._should_continue = seconds, should_continue
        self._current = limited._current = {}
        return limited

    def _drop_copies_of_files(self) -> None:
        """Each degree or hold-out makes a copy of a file. Only those on show are kept."""
        shown = {data_of(key) for key in list(self._current) if isinstance(key, Settings)}
        for key in list(self._jobs):
            if shown and isinstance(key, Settings) and key.file and data_of(key) not in shown:
                self._jobs.pop(key, None)

    def work(self, seconds: float) -> bool:
        """Advance the latest picture's jobs without making a picture. False if they were done."""
        for job in self._current.values():
            if not job.done:
                job.advance(seconds)
                return True
        return False

    @property
    def progress(self) -> float | None:
        """How far this picture's first unfinished job has come, or None when all are done."""
        return next(
            (job.step / job.iterations for job in self._current.values() if not job.done), None
        )

    def run(self, settings: Settings) -> Run:
        if self._given and self._given.settings == settings:
            return self._given
        key = sweeps.without("threshold", settings)  # the threshold does not affect the descent
        return self._advanced(key, lambda: Descent(settings)).run(settings.threshold)

    def sweep(self, name: str, settings: Settings) -> Sweep:
        key = name, sweeps.without(name, sweeps.without("threshold", settings))
        return self._advanced(key, lambda: sweeps.SWEEPS[name](settings))

    def _advanced[Job: (Descent, Sweep)](self, key: Hashable, create: Callable[[], Job]) -> Job:
        if key in self._current:  # it must not advance between two panels of one picture
            return cast(Job, self._current[key])
        job = cast(Job, self._jobs.pop(key, None) or create())
        self._jobs[key] = self._current[key] = job
        for old in list(self._jobs)[:-MAX_JOBS]:
            del self._jobs[old]
        job.advance(FIRST_SLICE)
        while not job.done and self._seconds_left > 0:
            paused = time.perf_counter()
            if not self._should_continue():
                break
            resumed = time.perf_counter()
            job.advance(0)
            # Waiting counts for little, so that a busy server spends less on pictures of progress.
            self._seconds_left -= time.perf_counter() - resumed + (resumed - paused) / 8
        return job

"""One visitor's work in progress.

Long work advances only while a picture is being made, a slice at a time. So a changed setting
abandons it at once, and it stops when the visitor leaves.
"""

import math
import time
from collections.abc import Callable, Hashable
from typing import TypeVar, cast

from lrviz.runs import sweeps
from lrviz.runs.run import Descent, Run
from lrviz.runs.settings import Settings
from lrviz.runs.sweeps import Sweep

KEPT = 12
FIRST_GO = 0.004  # seconds, in which an ordinary run is done
Job = TypeVar("Job", Descent, Sweep)


class Jobs:
    def __init__(self, given: Run | None = None) -> None:
        """`given` is a run that has been made already."""
        self._given = given
        self._jobs: dict[Hashable, Descent | Sweep] = {}
        self._asked: dict[Hashable, Descent | Sweep] = {}  # for the picture that is being made
        self._left = math.inf  # of its seconds
        self._give_way: Callable[[], None] = lambda: None

    def allow(self, seconds: float, give_way: Callable[[], None] = lambda: None) -> None:
        """Begin a picture, with this much time for all the work in it.

        `give_way` is called every few milliseconds of it, and may wait for others.
        """
        self._asked, self._left, self._give_way = {}, seconds, give_way

    def interrupt(self) -> None:
        """End the picture that is being made, from another thread."""
        self._left = -math.inf

    def finished(self) -> "Jobs":
        """A jobs with no time limit, which shares this one's finished work."""
        other = Jobs()
        other._jobs = {key: job for key, job in self._jobs.copy().items() if job.done}
        return other

    @property
    def progress(self) -> float | None:
        """How far this picture's first unfinished job has come, or None when all are done."""
        return next(
            (job.step / job.iterations for job in self._asked.values() if not job.done), None
        )

    def run(self, settings: Settings) -> Run:
        if self._given and self._given.settings == settings:
            return self._given
        return self._advanced(settings, lambda: Descent(settings)).run()

    def sweep(self, name: str, settings: Settings) -> Sweep:
        key = name, sweeps.without(name, settings)
        return self._advanced(key, lambda: sweeps.SWEEPS[name](settings))

    def _advanced(self, key: Hashable, begin: Callable[[], Job]) -> Job:
        if key in self._asked:  # one picture shows one moment
            return cast(Job, self._asked[key])
        job = cast(Job, self._jobs.pop(key, None) or begin())
        job.advance(FIRST_GO)
        while not job.done and self._left > 0:
            paused = time.perf_counter()
            self._give_way()
            resumed = time.perf_counter()
            job.advance(0)
            # Waiting counts for little, so that a busy server spends less on pictures of progress.
            self._left -= time.perf_counter() - resumed + (resumed - paused) / 8
        self._jobs = dict([*self._jobs.items(), (key, job)][-KEPT:])
        self._asked[key] = job
        return job

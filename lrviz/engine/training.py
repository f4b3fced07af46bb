"""The training loop: it takes an optimiser's steps, keeps a bounded record, and can pause."""

import math
import time
from collections.abc import Iterator

import numpy as np

from lrviz.core import Array, Integers

# Past this a run has diverged. Its scores and squared weights are still finite numbers.
MAX_WEIGHT = 1e100


def checkpoints(iterations: int, detail: int) -> Integers:
    """Every step, if there are at most `detail`; otherwise steps spread evenly on a log axis."""
    if iterations <= detail:
        return np.arange(1, iterations + 1)
    spaced = np.geomspace(1, iterations, detail // 3).round().astype(np.intp)
    return np.union1d(spaced, 10 ** np.arange(len(str(iterations))))


class Training:
    """Runs an optimiser to the last checkpoint.

    From each interval between checkpoints it keeps the last step and both ends of the longest
    move. Keeping only every k-th step would make a run that flips between two places look still.
    """

    def __init__(self, optimizer: Iterator[Array], start: Array, ends: Integers) -> None:
        self.step = 0
        self.iterations = int(ends[-1]) if len(ends) else 0
        self.overflowed = False
        self._optimizer, self._w, self._ends = optimizer, start, ends
        self._chunk = 1  # steps at a time, which grows to a few milliseconds of work
        self._longest = np.zeros(len(ends))
        # For each interval: before its longest move, after it, and its end. The last row is step 0.
        self._steps = np.zeros((len(ends) + 1, 3), dtype=np.intp)
        self._weights = np.tile(start, (len(ends) + 1, 3, 1))

    @property
    def done(self) -> bool:
        return self.overflowed or self.step == self.iterations

    def advance(self, seconds: float = math.inf) -> None:
        """Take steps until the run is done or the time is up, and at least one chunk."""
        deadline = time.perf_counter() + seconds
        while not self.done:
            count, started = min(self._chunk, self.iterations - self.step), time.perf_counter()
            self._take(count)
            now = time.perf_counter()
            self._chunk = math.ceil(count * min(100, 0.005 / (now - started + 1e-9)))
            if now > deadline:
                break

    def record(self) -> tuple[Integers, Array]:
        """The steps kept so far, in order, and the weights at each."""
        steps, where = np.unique(self._steps, return_index=True)
        return steps, self._weights.reshape(-1, len(self._w))[where]

    def _take(self, count: int) -> None:
        with np.errstate(over="ignore", invalid="ignore"):
            new = np.fromiter(self._optimizer, np.dtype((float, len(self._w))), count)
        finite = (np.abs(new) <= MAX_WEIGHT).all(axis=1)
        if not finite.all():
            self.overflowed = True
            new = new[: finite.argmin()]
        self._keep(np.vstack([self._w, new]))

    def _keep(self, W: Array) -> None:
        """Record a chunk. W begins with the weights before it, so move i leads to row i + 1."""
        steps = self.step + np.arange(len(W))
        interval = np.searchsorted(self._ends, steps[1:])  # which one each move is in
        moves = np.linalg.norm(np.diff(W, axis=0), axis=1)

        # In each interval, the first longest move, if it beats those of earlier chunks.
        longer = moves > self._longest[interval]
        np.maximum.at(self._longest, interval, moves)
        longest = np.flatnonzero(longer & (moves == self._longest[interval]))
        longest = longest[np.unique(interval[longest], return_index=True)[1]]
        # And each interval's last move so far.
        last = np.flatnonzero(np.diff(interval, append=-1))

        # An offset of 0 is the row before a move, and 1 is the row after it.
        for slot, (move, offset) in enumerate([(longest, 0), (longest, 1), (last, 1)]):
            self._steps[interval[move], slot] = steps[move + offset]
            self._weights[interval[move], slot] = W[move + offset]
        self.step, self._w = int(steps[-1]), W[-1]

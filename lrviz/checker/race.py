"""A student's run beside the right one, on the lecture's data."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from lrviz.content import Language
from lrviz.core import Array
from lrviz.figures.context import Context
from lrviz.runs.replay import Replay
from lrviz.runs.run import Run
from lrviz.runs.settings import LECTURE, Settings
from lrviz.runs.verdict import Sentence, observed

MAX_REACH = 4  # the axes hold weights up to this multiple of the right run's largest
TOLERANCE = 1e-3  # on a weight, which leaves room for single precision


def race_context(path: Array, say: Language) -> Context:
    """`path` has the student's weights on the lecture's run: the start, then a row to a step."""
    yours = Replay.of(LECTURE, np.asarray(path, float))
    # The Bayes boundary would lie on the right run's, and hide it.
    return Race(yours.settings, say, (LECTURE,), controls=(), with_references=False, yours=yours)


@dataclass(frozen=True, eq=False, kw_only=True)
class Race(Context):
    yours: Run

    @cached_property
    def run(self) -> Run:
        return self.yours

    @property
    def right(self) -> Run:
        return self.pinned_runs[0].run

    @property
    def identity(self) -> object:
        return self.yours.weights.tobytes()

    @property
    def run_name(self) -> str:
        return self.say("race.yours")

    @property
    def run_label(self) -> str:
        return self.run_name

    @property
    def compared_weights(self) -> list[int]:
        return [1, 2, 0]

    def name_of(self, pin: Settings) -> str:
        return self.say("race.right")

    @cached_property
    def framed(self) -> list[Run]:
        """A run that flies off leaves the frame, or the right one would shrink to a dot."""
        reach = MAX_REACH * np.abs(self.right.weights).max()
        sizes = np.abs(self.yours.weights).max(axis=1, keepdims=True)
        if sizes.max() <= reach:
            return [self.yours, self.right]
        clamped = self.yours.weights * (reach / np.maximum(sizes, reach))
        return [replace(self.yours, weights=clamped), self.right]

    @cached_property
    def sentences(self) -> list[Sentence]:
        yours, right = self.yours, self.right
        steps, your_rows, right_rows = np.intersect1d(yours.steps, right.steps, return_indices=True)
        apart = np.abs(yours.weights[your_rows] - right.weights[right_rows]) > TOLERANCE
        ending = Sentence("race.ending", w=right.weights[-1], J=right.losses[-1])
        if apart.any():
            headline = Sentence("race.parts", step=steps[apart.any(axis=1)][0])
        elif yours.steps[-1] != right.steps[-1]:
            headline = Sentence("race.stops", step=yours.steps[-1], total=right.steps[-1])
        else:
            return [Sentence("race.same"), *observed.sentences(yours)]
        moves = np.diff(yours.weights[1:], axis=0)
        if apart[1:, 0].any() and moves.any() and not moves[:, 0].any():
            bias = Sentence("race.bias", w=yours.weights[-1, 0])
            return [headline, bias, ending]
        return [headline, *observed.of_path(yours), ending]

"""The sentences for a path that was recorded elsewhere. They give no causes and no advice."""

from collections.abc import Iterator

import numpy as np

from lrviz.analysis.separation import Separation
from lrviz.runs.outcome import Outcome
from lrviz.runs.run import Run
from lrviz.runs.verdict.sentence import Sentence


def sentences(run: Run) -> list[Sentence]:
    return [*of_path(run), *_of_data(run)]


def of_path(run: Run) -> Iterator[Sentence]:
    J, W, last = run.losses, run.weights, run.steps[-1]
    if run.overflowed:
        yield Sentence("observed.diverged", step=last + 1)
        yield Sentence("observed.broken", step=last)
    elif run.outcome is Outcome.CONVERGED:
        yield Sentence("converged", at="")
    elif not last:
        yield Sentence("observed.one_row")
    elif (W[0] == W).all():
        yield Sentence("observed.unmoved")
        yield Sentence("observed.copies")
    else:
        yield Sentence(f"observed.{run.outcome}")

    if (W[0] == W).all():
        yield Sentence("observed.loss", J=J[0])
        return
    yield Sentence("observed.losses", first=J[0], last=J[-1], steps=last)
    if J.min() < 0.99 * min(J[0], J[-1]):
        yield Sentence("observed.lowest", J=J.min(), step=run.steps[J.argmin()])
    if run.outcome is Outcome.GROWING:
        yield Sentence("observed.length", length=np.linalg.norm(W[-1]))


def _of_data(run: Run) -> Iterator[Sentence]:
    landscape = run.landscape
    if landscape.best_fit is None:
        complete = landscape.separation is Separation.COMPLETE
        yield Sentence("observed.complete" if complete else "observed.quasi")
    elif run.outcome is not Outcome.CONVERGED:
        yield Sentence("observed.minimum", J=run.problem.loss(landscape.best_fit[None])[0])

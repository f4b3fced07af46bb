"""A recorded run, and the descent that makes one from its settings."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lrviz.analysis.evaluation import cutoff
from lrviz.analysis.fresh import on_fresh_points
from lrviz.analysis.landscape import Landscape
from lrviz.core import Array, Integers
from lrviz.engine.methods import OPTIMIZERS, PLAIN, Optimizer
from lrviz.engine.problem import Problem
from lrviz.engine.training import Training, checkpoints
from lrviz.runs.landscapes import landscape_of, rate_of, split_of, unseen_of
from lrviz.runs.outcome import Outcome, outcome_of
from lrviz.runs.settings import Settings

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

# The most steps that a picture holds, which bounds what is sent to the browser.
PICTURED_STEPS = 200
# Steps × cells of X for a run that is made only to check a claim: a few milliseconds.
MAX_TRIAL_WORK = 5_000_000


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """One row per recorded step. The first step and the latest are always among them.

    It prints as a summary, and plays as the value of a notebook's cell.
    """

    settings: Settings
    landscape: Landscape
    steps: Integers
    weights: Array
    overflowed: bool = False

    @property
    def done(self) -> bool:
        return self.overflowed or self.steps[-1] == self.settings.iterations

    @cached_property
    def losses(self) -> Array:
        """The cross-entropy J, without any penalty."""
        return self.problem.loss(self.weights)

    @property
    def objectives(self) -> Array:
        """J plus the penalty."""
        return self.losses + self.problem.penalty.value(self.weights)

    @cached_property
    def wrong(self) -> Integers:
        """How many points are misclassified, at the threshold."""
        W = self.weights.copy()
        W[:, 0] -= cutoff(self.settings.threshold)
        return self.problem.mistakes(W).astype(np.intp)

    def with_threshold(self, threshold: float) -> Run:
        """A copy at another threshold. It keeps every cached value except `wrong`."""
        if threshold == self.settings.threshold:
            return self
        new = copy(self)
        vars(new).pop("wrong", None)
        vars(new)["settings"] = replace(self.settings, threshold=threshold)
        return new

    @cached_property
    def outcome(self) -> Outcome:
        return outcome_of(self)

    # Its data

    @property
    def problem(self) -> Problem:
        return self.landscape.problem

    @cached_property
    def held_out(self) -> Problem | None:
        """The points that were kept out of the fit, if any were."""
        return split_of(self.settings).held_out

    @cached_property
    def held_out_losses(self) -> Array | None:
        """The cross-entropy per point on them, at each recorded step."""
        held = self.held_out
        return held.loss(self.weights) / len(held.t) if held else None

    @cached_property
    def unseen(self) -> Problem | None:
        """Points to judge the fit by: those held out, or else fresh ones for generated data."""
        return unseen_of(self.settings)

    @cached_property
    def unseen_losses(self) -> Array | None:
        """The cross-entropy per unseen point at each recorded step. Where a straight boundary
        meets fresh Gaussian points, it is their exact average and not the sample's."""
        settings = self.settings
        if self.held_out or settings.table:
            return self.held_out_losses
        if settings.shape.blobs and not settings.extra_terms:
            return on_fresh_points(self.weights, settings.shape.blobs, settings.separation).loss
        assert self.unseen
        return self.unseen.loss(self.weights) / len(self.unseen.t)

    @property
    def features(self) -> tuple[str, ...]:
        """The name of each weight after the bias."""
        return self.settings.names

    @property
    def positive(self) -> object:
        """The label that counts as t = 1."""
        return self.settings.table.positive if self.settings.table else 1

    @property
    def rows_skipped(self) -> int:
        return self.settings.table.rows_skipped if self.settings.table else 0

    @property
    def separating_features(self) -> list[str]:
        levels = self.settings.table.reference_levels if self.settings.table else ()
        names = [*self.features, *(level.name for level in levels)]
        return [names[column - 1] for column in self.landscape.separating_columns]

    @cached_property
    def bayes(self) -> Array | None:
        """The weights that generated the data, if any did."""
        true = self.settings.shape.bayes(self.settings.separation)
        return None if true is None else np.append(true, np.zeros(len(self.settings.extra_terms)))

    # Its optimiser

    @property
    def optimizer(self) -> Optimizer:
        return OPTIMIZERS[self.settings.optimizer]

    @cached_property
    def rate(self) -> float:
        return rate_of(self.settings)

    @property
    def decay(self) -> float:
        return self.settings.decay if self.settings.takes("decay") else 0.0

    @property
    def next_rate(self) -> float:
        """The rate that one more step would have."""
        return self.rate / (1 + self.decay * int(self.steps[-1]))

    @property
    def plain(self) -> bool:
        """Whether this is plain gradient descent, as it is when one batch holds every point."""
        one_batch = self.settings.takes("batch") and len(self.problem.t) < 2 * self.settings.batch
        return one_batch or self.settings.optimizer == PLAIN

    @property
    def guaranteed_rate(self) -> float:
        """Up to this rate the optimiser is proved to reach the minimum from any start, or 0."""
        return (1 if self.plain else self.optimizer.guarantee) * self.landscape.safe_rate

    @property
    def stable_rate(self) -> float:
        """The rate above which the optimiser cannot settle in the minimum."""
        return (self.optimizer.stability or np.inf) * (self.landscape.stable_rate or np.inf)

    # Trial runs, for checking a claim

    @property
    def trial_steps(self) -> int:
        cells = self.problem.X.size
        return next((n for n in (1000, 500, 200, 100) if n * cells <= MAX_TRIAL_WORK), 50)

    @cached_property
    def extended(self) -> Run:
        """The same run with `trial_steps` steps, or itself if it is already that long."""
        if self.steps[-1] >= self.trial_steps:
            return self
        return self.rerun(iterations=self.trial_steps)

    def rerun(self, **changes: Any) -> Run:
        return Descent(replace(self.settings, **changes)).finish()

    # Predicting, with the last step's weights. The imports are late because they need Run.

    def predict_proba(self, X: ArrayLike) -> Array:
        """P(positive) for each row. A data frame's columns are matched by name."""
        from lrviz.runs.prediction import predict_proba

        return predict_proba(self, X)

    def predict(self, X: ArrayLike, threshold: float = 0.5) -> NDArray[Any]:
        """A label for each row: the positive one where its probability is above the threshold."""
        from lrviz.runs.prediction import predict

        return predict(self, X, threshold)

    # Showing it. These imports are late because figures are built on runs, and slow to load.

    # The quotes let `inspect.signature` read this method although Plotly is not imported.
    def figure(self, view: str = "run", lang: str = "en") -> "Figure":  # noqa: UP037
        """A Plotly figure of a set of panels, or of one panel, with a frame for each step."""
        from lrviz.export.figure import run_figure

        return run_figure(self, view, lang)

    def save(self, path: str | PathLike[str], view: str = "run", lang: str = "en") -> None:
        """Write one HTML file that plays the run with no server and no network."""
        from lrviz.export.page import save_page

        save_page(self, path, view, lang)

    def _repr_html_(self) -> str:
        from lrviz.export.page import in_notebook

        return in_notebook(self)

    def __repr__(self) -> str:
        from lrviz.runs.report import summary

        return summary(self)


def affordable_detail(detail: int, rows: int) -> int:
    """Fewer steps are recorded on large data, where J for a step costs more than the step."""
    return min(detail, max(20 if rows < 500_000 else 9, 1_000_000 // rows))


class Descent(Training):
    """A run in progress. It records about `detail` steps, and also those in `extra_steps`."""

    def __init__(
        self, settings: Settings, detail: int = PICTURED_STEPS, extra_steps: Sequence[int] = ()
    ) -> None:
        self._settings, self._landscape = settings, landscape_of(settings)
        self._run: Run | None = None
        problem, rows = self._landscape.working, len(self._landscape.problem.t)
        detail = affordable_detail(detail, rows)
        ends = np.array(sorted({*checkpoints(settings.iterations, detail), *extra_steps}), int)
        start = self._landscape.scaling.from_data(settings.sample()[2])
        optimizer = OPTIMIZERS[settings.optimizer]
        steps = optimizer.steps(problem, start, rate_of(settings), settings.batch, settings.decay)
        super().__init__(steps, start, ends)

    def run(self, threshold: float | None = None) -> Run:
        """The run so far, judged at another threshold if one is given."""
        run = self._run
        if run is None or (run.steps[-1], run.overflowed) != (self.step, self.overflowed):
            steps, V = self.record()
            W = self._landscape.scaling.to_data(V)
            run = Run(self._settings, self._landscape, steps, W, self.overflowed)
        self._run = run.with_threshold(threshold or self._settings.threshold)
        return self._run

    def finish(self) -> Run:
        self.advance()
        return self.run()

"""A run of the lab as a lesson's demo, and the facts about it that the lessons quote."""

from dataclasses import replace
from timeit import timeit
from typing import Any, ClassVar

import numpy as np

from lrviz.analysis.separation import Separation
from lrviz.content import Language
from lrviz.core import Array, Integers, model
from lrviz.core.data import two_gaussians
from lrviz.core.optimizers import gradient_descent
from lrviz.course.values import Markup, source_of
from lrviz.engine.lazy import cached_property
from lrviz.figures.context import Context, loss_text
from lrviz.figures.panels import bayes, many, penalty_path, ray, worked
from lrviz.figures.scene import Scene, run_scene
from lrviz.figures.views import PANELS
from lrviz.runs.jobs import Jobs
from lrviz.runs.landscapes import landscape_of, rounded_down
from lrviz.runs.run import Run
from lrviz.runs.settings import LECTURE, Settings
from lrviz.runs.verdict import verdict
from lrviz.runs.verdict.causes import first_step_overshot


class RunDemo:
    defaults: ClassVar[Settings] = LECTURE
    panel_names: ClassVar[tuple[str, ...]] = tuple(PANELS)
    lecture_seed, lecture_weight = str(LECTURE.seed), many.LECTURE_WEIGHT
    w: Array
    J: Array
    wrong: Integers
    rate: float
    points: int
    iterations: int
    seed: str
    end: Array
    end_wrong: int
    end_J: str

    def __init__(self, settings: Settings, say: Language, jobs: Jobs, **asked: Any) -> None:
        self._context = Context(settings, say, jobs=jobs, **asked)
        self.run, self.settings = self._context.run, settings
        self.landscape = self.run.landscape
        self.w, self.J, self.wrong = self.run.weights, self.run.losses, self.run.wrong
        self.rate, self.points = self.run.rate, len(self.run.problem.t)
        self.end, self.end_wrong, self.seed = self.w[-1], self.wrong[-1], str(settings.seed)
        self.iterations = settings.iterations
        self.end_J = loss_text(self.J[-1], say)

    def scene(self, panels: list[str]) -> Scene:
        return run_scene(self._context, [PANELS[name] for name in panels])

    @property
    def true_weights(self) -> Array | None:
        return self.run.bayes

    @property
    def safe_rate(self) -> float:
        return self.landscape.safe_rate

    @property
    def stable_rate(self) -> float:
        return self.run.stable_rate

    @property
    def verdict(self) -> Markup:
        """With no advice that needs a control that the step lacks."""
        text = verdict(self._context.sentences, self._context.say, self._context.controls)
        return Markup(f"<strong>{text.headline}</strong> {text.body}")

    @property
    def data_source(self) -> Markup:
        return source_of(two_gaussians)

    @property
    def loop_source(self) -> Markup:
        return source_of(gradient_descent)

    # The gradient

    @property
    def strongest(self) -> int:
        """The number of the point that pulls hardest at the start, on w₁ and w₂."""
        return int(np.linalg.norm(worked.each_pull(self.run)[0, :, 1:], axis=1).argmax()) + 1

    @property
    def strongest_error(self) -> float:
        problem = self.run.problem
        return float(model.errors(problem.X @ self.w[0], problem.t)[self.strongest - 1])

    @cached_property
    def timing(self) -> tuple[float, float, float]:
        """Microseconds for the gradient by a loop and by the vector form, and their ratio."""
        X, t, w = self.run.problem.X, self.run.problem.t, self.end

        def by_loop() -> Array:
            total = np.zeros(len(w))
            for x_n, t_n in zip(X, t, strict=True):
                total += (model.sigmoid(w @ x_n) - t_n) * x_n
            return total

        loop = 1e6 * timeit(by_loop, number=1)
        vector = 1e6 * timeit(lambda: model.gradient(X, t, w), number=5) / 5
        return loop, vector, loop / vector

    # The lecture's run, and its rate

    @property
    def seed_kind(self) -> str:
        return "chosen" if self.settings.seed == LECTURE.seed else "other"

    @property
    def first_drop(self) -> float:
        """The first step's share of the whole fall in J, in percent."""
        return float(100 * (self.J[0] - self.J[1]) / (self.J[0] - self.J[-1]))

    @property
    def first_step(self) -> str:
        return "most" if self.J[-1] < self.J[0] and self.first_drop > 50 else "little"

    @property
    def clouds(self) -> str:
        return "two" if self.settings.separation else "one"

    @property
    def loss_kind(self) -> str:
        return self.settings.loss

    @property
    def other_rate(self) -> float:
        """The rate that gives the same run with the other kind of loss."""
        return self.rate * self.points ** (1 if self.settings.loss == "sum" else -1)

    @property
    def safe(self) -> float:
        return rounded_down(self.landscape.safe_rate)

    @property
    def rate_zone(self) -> str:
        if self.rate <= self.landscape.safe_rate:
            return "safe"
        return "between" if self.rate <= self.run.stable_rate else "unstable"

    # Why 14?

    @property
    def overstep(self) -> float:
        return self.rate / self.landscape.safe_rate

    @property
    def throw(self) -> str:
        return "thrown" if first_step_overshot(self.run) else "short"

    @cached_property
    def endings(self) -> Array:
        """The 5th, 50th and 95th percentile of where the random starts end."""
        W = self._context.jobs.sweep("start", self.settings).survivors()[1]
        return np.quantile(many.size(W), [0.05, 0.5, 0.95])

    @property
    def tenfold(self) -> tuple[float, float, int]:
        """‖w‖ now, what the last tenfold of steps added to it, and the step before that tenfold."""
        lengths, steps = np.linalg.norm(self.w, axis=1), self.run.steps
        before = int(steps[-1] // 10)
        return lengths[-1], lengths[-1] - np.interp(before, steps, lengths), before

    @property
    def classes(self) -> str:
        return "apart" if self.landscape.separation is Separation.COMPLETE else "overlap"

    # Bayes, and the penalty

    @cached_property
    def _contest(self) -> bayes.Contest:
        return bayes.contest(self.run)

    @property
    def winner(self) -> str:
        return self._contest.winner

    @property
    def formula_loss(self) -> float:
        return self._contest.closed

    @property
    def descent_loss(self) -> float:
        return self._contest.descent

    @property
    def best_l2(self) -> float:
        return penalty_path.path(self.settings).best

    @property
    def best_l2_loss(self) -> float:
        return penalty_path.path(self.settings).lowest

    @property
    def largest_l2_loss(self) -> float:
        return penalty_path.path(self.settings).at_most

    @property
    def zeros(self) -> int:
        return int((self.end[1:] == 0).sum())

    @property
    def any_zeros(self) -> str:
        return "some" if self.zeros else "none"

    @property
    def likelihood(self) -> tuple[float, float]:
        """The product of the points' probabilities at the end, and exp(−J)."""
        return float(worked.each_probability(self.run)[-1].prod()), float(np.exp(-self.J[-1]))


class RayDemo(RunDemo):
    """In place of descent's steps, ever longer weights in the best direction there is."""

    end_length: float
    best_length: float

    def __init__(self, settings: Settings, say: Language, jobs: Jobs, **asked: Any) -> None:
        landscape = landscape_of(settings)
        W = ray.weights(landscape)
        settings = replace(settings, iterations=len(W) - 1)
        run = Run(settings, landscape, np.arange(len(W)), W)
        super().__init__(settings, say, Jobs(run), **asked)
        self.end_length = float(np.linalg.norm(self.end))
        self.best_length = float(
            np.linalg.norm(0 if landscape.best_fit is None else landscape.best_fit)
        )

"""A run of the lab as a lesson's demo, and the facts about it that the lessons quote."""

from dataclasses import replace
from timeit import timeit
from typing import Any, ClassVar

import numpy as np

from lrviz import trial
from lrviz.analysis.run import Run
from lrviz.analysis.separation import Separation
from lrviz.bench import Bench
from lrviz.content import Language
from lrviz.core import Array, model
from lrviz.core.data import two_gaussians
from lrviz.core.optimizers import gradient_descent
from lrviz.figures import many
from lrviz.figures.scene import Scene, run_scene
from lrviz.figures.subject import Subject, loss_text
from lrviz.figures.views import VIEWS, Maker
from lrviz.lazy import cached_property
from lrviz.lessons import bayes, penalty_path, ray, worked
from lrviz.lessons.typeset import Markup, source_of
from lrviz.settings import LECTURE, Settings
from lrviz.trial import Trial, rounded_down
from lrviz.verdict import verdict
from lrviz.verdict.causes import thrown

PANELS: dict[str, Maker] = {
    make.__name__: make
    for make in (
        *(make for view in VIEWS.values() for make in view.panels),
        *(worked.numbered, worked.chain_rule, worked.matrices, worked.pulls, worked.check),
        *(worked.printout, worked.likelihoods),
        *(bayes.two_answers, bayes.comparison),
        *(ray.along_ray, penalty_path.path_weights, penalty_path.path_loss),
    )
}


class RunDemo:
    defaults: ClassVar[Settings] = LECTURE
    lecture_seed, lecture_weight = str(LECTURE.seed), many.LECTURE_WEIGHT

    def __init__(self, settings: Settings, say: Language, bench: Bench, **asked: Any) -> None:
        self._subject = Subject(settings, say, bench=bench, **asked)
        self.trial, self.settings = self._subject.trial, settings
        self.run, self.landscape = self.trial.run, self.trial.landscape
        self.w, self.J, self.wrong = self.run.weights, self.run.losses, self.run.wrong
        self.rate, self.points = self.run.method.rate, len(self.trial.problem.t)
        self.end, self.end_wrong, self.seed = self.w[-1], self.wrong[-1], str(settings.seed)
        self.end_J = loss_text(self.J[-1], say)

    def scene(self, panels: list[str]) -> Scene:
        return run_scene(self._subject, [PANELS[name] for name in panels])

    @property
    def verdict(self) -> Markup:
        """With no advice that needs a control that the step lacks."""
        said = verdict(self.trial, self._subject.say, self._subject.controls)
        return Markup(f"<strong>{said.headline}</strong> {said.body}")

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
        return int(np.linalg.norm(worked.each_pull(self.trial)[0, :, 1:], axis=1).argmax()) + 1

    @property
    def strongest_error(self) -> float:
        problem = self.trial.problem
        return float(model.errors(problem.X @ self.w[0], problem.t)[self.strongest - 1])

    @cached_property
    def timing(self) -> tuple[float, float, float]:
        """Microseconds for the gradient by a loop and by the vector form, and their ratio."""
        X, t, w = self.trial.problem.X, self.trial.problem.t, self.end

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
        return "thrown" if thrown(self.trial) else "short"

    @cached_property
    def endings(self) -> Array:
        """The 5th, 50th and 95th percentile of where the random starts end."""
        W = self._subject.bench.sweep("start", self.settings).survivors()[1]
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
    def contest(self) -> bayes.Contest:
        return bayes.contest(self.trial)

    @property
    def winner(self) -> str:
        return self.contest.winner

    @property
    def path(self) -> penalty_path.Path:
        return penalty_path.path(self.settings)

    @property
    def zeros(self) -> int:
        return int((self.end[1:] == 0).sum())

    @property
    def any_zeros(self) -> str:
        return "some" if self.zeros else "none"

    @property
    def likelihood(self) -> tuple[float, float]:
        """The product of the points' probabilities at the end, and exp(−J)."""
        return float(worked.each_probability(self.trial)[-1].prod()), float(np.exp(-self.J[-1]))


class RayDemo(RunDemo):
    """In place of descent's steps, ever longer weights in the best direction there is."""

    def __init__(self, settings: Settings, say: Language, bench: Bench, **asked: Any) -> None:
        landscape = trial.landscape(settings)
        W = ray.weights(landscape)
        settings = replace(settings, iterations=len(W) - 1)
        made = Run(landscape, trial.method(settings), np.arange(len(W)), W)
        super().__init__(settings, say, Bench(Trial(settings, made)), **asked)
        self.end_length = float(np.linalg.norm(self.end))
        self.best_length = float(
            np.linalg.norm(0 if landscape.best_fit is None else landscape.best_fit)
        )

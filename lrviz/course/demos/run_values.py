"""What any step can quote of a run. Each topic's values are in a subclass of their own."""

from dataclasses import dataclass
from html import escape
from typing import Any, ClassVar

from lrviz.content import Language
from lrviz.core import Array, Integers
from lrviz.course.values import Markup
from lrviz.figures.context import Context, loss_text
from lrviz.figures.panels import many
from lrviz.figures.scene import Scene, run_scene
from lrviz.figures.views import PANELS
from lrviz.runs.fields import Field
from lrviz.runs.jobs import Jobs
from lrviz.runs.settings import FIELDS, LECTURE, Settings
from lrviz.runs.verdict import verdict


@dataclass(frozen=True)
class FewSettings(Settings):
    """For a demo that holds true only while most of the lab's settings stay as they are."""

    free: ClassVar[tuple[str, ...]] = ()

    @property
    def fields(self) -> dict[str, Field]:
        return {name: FIELDS[name] for name in self.free}


class RunValues:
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

    def __init__(self, settings: Settings, say: Language, jobs: Jobs, **options: Any) -> None:
        self._context = Context(settings, say, jobs=jobs, **options)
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
    def stable_rate(self) -> float:
        return self.run.stable_rate

    @property
    def verdict(self) -> Markup:
        """With no advice that needs a control that the step lacks."""
        text = verdict(self._context.sentences, self._context.say, self._context.controls)
        return Markup(f"<strong>{escape(text.headline)}</strong> {escape(text.body)}")

"""core/lecture.py beside its run, with the line at work lit."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from importlib.resources import files
from typing import Any, ClassVar

import numpy as np

from lrviz.content import Language
from lrviz.core import model
from lrviz.course.demos.run import RunDemo
from lrviz.course.demos.run_values import FewSettings
from lrviz.figures.context import Context
from lrviz.figures.panel import CodePanel
from lrviz.figures.panels.boundary import boundary
from lrviz.figures.scene import Scene, run_scene
from lrviz.runs.jobs import Jobs
from lrviz.runs.settings import LECTURE, Settings

TRACED_STEPS = 2  # are followed line by line, and the rest run at speed
SECONDS_PER_LINE, SECONDS_FOR_REST = 1.6, 5


@dataclass(frozen=True)
class ProgramSettings(FewSettings):
    free = ("separation", "seed")


@dataclass(frozen=True)
class Moment:
    """The lines from the one that starts with `first` to the one that starts with `last`."""

    step: int  # whose weights w holds once they have run
    first: str
    last: str
    remark: str


def program_lines(settings: Settings) -> list[str]:
    """The program for these settings, without comments. Classes 0 apart are made by a bug."""
    source = (files("lrviz.core") / "lecture.py").read_text(encoding="utf-8")
    source = source.replace(str(LECTURE.seed), str(settings.seed))
    if settings.separation:
        shift = settings.text("separation")
        source = source.replace("-= 2", f"-= {shift}").replace("+= 2", f"+= {shift}")
    else:
        source = source.replace("X[50:] +=", "X[:50] +=")
    lines = (line.partition("#")[0].rstrip() for line in source.splitlines()[1:])
    return [line for line in lines if line]


class ProgramDemo(RunDemo):
    defaults: ClassVar[Settings] = ProgramSettings()
    panel_names: ClassVar[tuple[str, ...]] = ("code", "bug", "boundary")

    def __init__(self, settings: Settings, say: Language, jobs: Jobs, **options: Any) -> None:
        super().__init__(settings, say, jobs, **options)
        self._lines = program_lines(settings)

    @property
    def bug(self) -> str:
        return "none" if self.settings.separation else "data"

    @property
    def bug_line(self) -> int:
        return 1 + next(i for i, line in enumerate(self._lines) if "+=" in line)

    def scene(self, panels: list[str]) -> Scene:
        say, last = self._context.say, len(self.w) - 1
        if "code" in panels:
            moments = list(self._moments())
            lit = [(self._line(moment.first), self._line(moment.last)) for moment in moments]
            steps, remarks = [m.step for m in moments], [m.remark for m in moments]
        else:
            found = (self.bug_line, self.bug_line) if self.bug != "none" else (0, 0)
            steps, lit, remarks = list(range(last + 1)), [(0, 0)] + [found] * last, [""]
        run = replace(self.run, steps=self.run.steps[steps], weights=self.w[steps])

        def code(_: Context) -> CodePanel:
            return CodePanel("code", say("program.title"), self._lines, lit, remarks)

        context = replace(self._context, jobs=Jobs(run))
        scene = run_scene(context, [boundary if name == "boundary" else code for name in panels])
        if "code" in panels:
            traced = steps.index(TRACED_STEPS)
            times = np.cumsum([0, traced * SECONDS_PER_LINE, SECONDS_FOR_REST])
            evenly = np.linspace(0, times[-1], 200)
            positions = np.interp(evenly, times, [0, traced, len(steps) - 1])
            scene["clock"] = {"seconds": times[-1], "positions": positions}
        return scene

    def _line(self, start: str) -> int:
        return 1 + next(i for i, line in enumerate(self._lines) if line.lstrip().startswith(start))

    def _moments(self) -> Iterator[Moment]:
        say, X, t = self._context.say, self.run.problem.X, self.run.problem.t

        def one_line(step: int, start: str, key: str, **values: object) -> Moment:
            return Moment(step, start, start, say(f"program.{key}", **values))

        yield one_line(0, "w = np.random", "start", w=self.w[0])
        for step, w in enumerate(self.w[:TRACED_STEPS]):
            yield one_line(step, "a =", "scores", a=X[0] @ w)
            yield one_line(step, "Y =", "probabilities", y=float(model.sigmoid(X[0] @ w)))
            if step % 10 == 0:
                yield Moment(step, "if", "print(step", say("program.printed", k=step, J=self.J[0]))
            yield one_line(step, "gradient =", "gradient", gradient=model.gradient(X, t, w))
            yield one_line(step + 1, "w = w", "update", w=self.w[step + 1])
        for step in range(TRACED_STEPS + 1, len(self.w) - 1):
            printed = step - step % 10
            yield Moment(step, "for", "w = w", say("program.printed", k=printed, J=self.J[printed]))
        yield one_line(len(self.w) - 1, 'print("Final', "end", w=self.end)

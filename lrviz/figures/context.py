"""What the panels are about: a run, the runs pinned beside it, and what they share."""

import math
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from lrviz.content import Language
from lrviz.core import Array
from lrviz.figures import axes, marks
from lrviz.figures.marks import Look, Mark, PerStep, Style
from lrviz.figures.plane import Plane
from lrviz.runs.jobs import Jobs
from lrviz.runs.landscapes import rate_of
from lrviz.runs.outcome import Outcome
from lrviz.runs.run import Run
from lrviz.runs.settings import FIELDS, Settings
from lrviz.runs.verdict import Sentence, sentences

LETTERS = "ABC"
MAX_FIRTH_DEGREE = 3  # above it, the estimate is slow to find and its boundary crowds the picture
CLASS_STYLES: tuple[Look, Look] = (
    {"color": "class0", "shape": "circle"},
    {"color": "class1", "shape": "diamond"},
)
BAYES: Look = {"color": "bayes", "dash": "dash", "shape": "star", "role": "bayes"}
FIRTH: Look = {"color": "muted", "dash": "dashdot", "shape": "diamond", "role": "firth"}
BEST: Look = {"color": "best", "dash": "dot", "shape": "cross", "role": "best_fit"}
MAX_MARGIN: Look = {"color": "best", "dash": "dot", "role": "max_margin"}


@dataclass(frozen=True)
class PinnedRun:
    index: int
    name: str
    run: Run
    pace: Array  # its position among its own steps, at each step of the run on show

    def trail(self, x: Array, y: Array, *, named: bool = False) -> Mark:
        """Its path, which races the run on show during playback."""
        path = marks.trail(marks.to_float32(x), marks.to_float32(y), **self.style(named=named))
        return path | {"pace": self.pace}

    def paced(self, values: Array) -> Array:
        """Resamples a row for each of its own steps to a row for each step of the run on show."""
        return np.asarray(values.take(self.pace.astype(int), axis=0))

    @property
    def letter(self) -> str:
        return LETTERS[self.index]

    def style(self, *, named: bool = False) -> Style:
        """Small panels have room for the letter alone; the full name is under the panels."""
        label = f"{self.letter}: {self.name}" if named and len(self.name) <= 26 else self.letter
        color = f"ghost{self.index}"
        return {"color": color, "dash": "dashdot", "shape": "square", "size": 0.12, "label": label}


@dataclass(frozen=True, eq=False)
class Context:
    settings: Settings
    say: Language
    pins: tuple[Settings, ...] = ()
    jobs: Jobs = field(default_factory=Jobs)
    inspected: int | None = None  # the recorded step whose points are described on hover
    # By panel, the axis ranges that stay as they are during a drag.
    frozen_ranges: dict[str, list[float]] = field(default_factory=dict)
    pair: tuple[int, ...] = ()  # the columns of X to show, of a table with more than two features
    controls: Collection[str] = tuple(FIELDS)  # the settings that the viewer can change
    with_references: bool = True  # the true weights, the best fit and the maximum margin

    @classmethod
    def of(cls, run: Run, say: Language) -> Context:
        """For a run that has been made already."""
        return cls(run.settings, say, jobs=Jobs(run))

    @cached_property
    def run(self) -> Run:
        return self.jobs.run(self.settings)

    @property
    def identity(self) -> object:
        """What decides the run's steps. Playback carries on while it stays the same."""
        return replace(self.settings, threshold=0.5)

    @property
    def run_name(self) -> str:
        """The run's name under the panels, which tells it apart from the pinned runs."""
        name = self.differences(self.settings)
        return self.say("differs.shown", name=name) if name else ""

    @property
    def run_label(self) -> str:
        """The run's label in the panels. The lab's run needs none, but a student's run does."""
        return ""

    @cached_property
    def sentences(self) -> list[Sentence]:
        """The sentences of the run's verdict."""
        return sentences(self.run)

    @cached_property
    def plane(self) -> Plane:
        return Plane(self.settings, self.pair)

    @cached_property
    def pinned_runs(self) -> list[PinnedRun]:
        """The pinned runs that can be drawn: weights for other columns have no place here."""
        found = []
        for index, pin in enumerate(self.pins):
            if pin.table is self.settings.table:
                run = self.jobs.run(pin)
                own = run.steps
                pace = np.interp(self.run.steps, own, np.arange(len(own)))
                pace[-1] = len(own) - 1  # a longer run is shown whole at the end
                found.append(PinnedRun(index, self.name_of(pin), run, marks.to_float32(pace)))
        return found

    @cached_property
    def framed(self) -> list[Run]:
        """The runs that the axes make room for, this one first.

        A pinned run that blew up may leave the frame.
        """
        pinned = [pinned.run for pinned in self.pinned_runs]
        return [self.run, *(run for run in pinned if run.outcome is not Outcome.DIVERGED)]

    @property
    def compared_weights(self) -> list[int]:
        """The weights of a pinned run that are plotted by step."""
        return self.plane.weights

    @cached_property
    def last_step(self) -> int:
        runs = [self.run, *(pinned.run for pinned in self.pinned_runs)]
        return max(int(run.steps[-1]) if run.done else run.settings.iterations for run in runs)

    @cached_property
    def step_axis(self) -> axes.Axis:
        return axes.steps(self.last_step, self.say)

    @cached_property
    def steps(self) -> Array:
        return self.run.steps.astype("f4")

    @property
    def digits(self) -> str:
        """The format of a weight. The weight of a table's column or of a power has any size."""
        return "3g" if self.settings.table or self.settings.degree > 1 else "2f"

    def weight_text(self, column: int) -> PerStep:
        w = self.run.weights[:, column]
        if self.digits == "3g" and 1e-5 < abs(w[-1]) < 1000:
            # The decimals that suit its last value, so that its width holds still.
            return self.texts(w, f"{2 - math.floor(math.log10(abs(w[-1])))}f")
        return self.texts(w, self.digits)

    def weight_name(self, column: int) -> str:
        if not self.settings.table and self.settings.degree == 1:
            return weight_symbol(column)
        return self.plane.name(column) if column else self.say("mark.bias")

    @cached_property
    def loss_text(self) -> PerStep:
        return PerStep(loss_text(J, self.say) for J in self.run.losses.tolist())

    def texts(self, values: Array, digits: str) -> PerStep:
        return PerStep(self.say.each(values, digits))

    def name_of(self, pin: Settings) -> str:
        if pin.table is not self.settings.table:
            return self.say("differs.table")
        name = "" if pin == self.settings else self.differences(pin)
        return name or self.say("differs.nothing")

    def differences(self, run: Settings) -> str:
        """Its value of each setting on which the run on show and the pinned runs do not agree."""
        others = [other for other in (self.settings, *self.pins) if other.table is run.table]
        names = {name for other in others for name in run.differences(other) if other.takes(name)}
        parts = (
            self._setting_text(run, name, others)
            for name in FIELDS
            if name in names and run.takes(name)
        )
        return self.say("language.list").join(parts)

    def _setting_text(self, run: Settings, name: str, others: list[Settings]) -> str:
        say, value = self.say, getattr(run, name)
        if isinstance(value, str | bool):
            return say(f"option.{name}.{run.text(name)}")
        if name in ("l1", "l2") and not value:
            return say("differs.no_penalty", name=name.upper())
        if name == "learning_rate" and value is None:
            return say("differs.automatic_rate", value=rate_of(run))
        if name == "start" and not value:
            return say("differs.default_start")
        shown = {"edits": len(run.edits), "seed": str(run.seed), "terms": " ".join(run.names)}
        text = say(f"differs.{name}", value=shown.get(name, value))
        if name == "edits":
            # Where counting them would not tell two runs apart, list them as a link does.
            alike = [other.edits for other in others if len(other.edits) == len(value)]
            differing = [
                str(edits[0]) for edits in zip(value, *alike, strict=True) if len(set(edits)) > 1
            ]
            text += f" ({' '.join(differing)})" if differing else ""
        return text


def weight_symbol(column: int) -> str:
    return "w" + "".join("₀₁₂₃₄₅₆₇₈₉"[int(digit)] for digit in str(column))


def references(run: Run) -> list[tuple[str, Array, Look]]:
    """The true weights and the best fit or else Firth's, each with its name and look."""
    known = (
        ("bayes", run.bayes, BAYES),
        ("best_fit", run.landscape.best_fit, BEST),
        ("firth", marked_firth(run), FIRTH),
    )
    return [(name, w, look) for name, w, look in known if w is not None]


def marked_firth(run: Run) -> Array | None:
    """Firth's estimate, where the panels show it."""
    wanted = run.landscape.best_fit is None and run.settings.degree <= MAX_FIRTH_DEGREE
    return run.landscape.firth if wanted else None


def loss_text(J: float, say: Language) -> str:
    if J < axes.FLOOR:
        return "< " + say.significant(axes.FLOOR, 1).partition("×")[2]
    if J >= 0.01:
        return say.fixed(J, 3 if J < 10 else 1)
    return say.significant(J, 2)


def floored(losses: Array) -> Array:
    """The losses, raised where needed to the smallest value that a log axis can show."""
    return np.maximum(losses, axes.FLOOR)

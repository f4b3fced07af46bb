"""The closed form against descent, on the same sample and on fresh points."""

from dataclasses import dataclass, replace

import numpy as np

from lrviz.analysis.closed_form import closed_form
from lrviz.core import Array
from lrviz.figures import marks
from lrviz.figures.boundary import boundary
from lrviz.figures.fresh import fresh_for
from lrviz.figures.marks import Score, Text
from lrviz.figures.panel import Panel, Table
from lrviz.figures.subject import Subject
from lrviz.trial import Trial

TIE = 0.05  # losses that differ by less than this share


@dataclass(frozen=True)
class Contest:
    """Loss per fresh point."""

    descent: float
    closed: float

    @property
    def winner(self) -> str:
        if abs(self.descent - self.closed) < TIE * max(self.descent, self.closed):
            return "tie"
        return "descent" if self.descent < self.closed else "closed"


def _closed(trial: Trial) -> Array:
    return closed_form(trial.problem.X, trial.problem.t)


def contest(trial: Trial) -> Contest:
    W = np.array([trial.run.weights[-1], _closed(trial)])
    return Contest(*fresh_for(W, trial.settings).loss.tolist())


def two_answers(subject: Subject) -> Panel:
    panel, say = boundary(subject), subject.say
    own = Score(subject.trial.run.weights)
    rivals = [
        marks.boundary(own, color="run", size=0.24, label=say("bayes.descent")),
        marks.boundary(
            Score(_closed(subject.trial)), color="best", dash="dash", label=say("bayes.closed")
        ),
    ]
    return replace(panel, marks=[m for m in panel.marks if m["kind"] != "boundary"] + rivals)


def comparison(subject: Subject) -> Table:
    trial, say = subject.trial, subject.say
    answers = {"descent": trial.run.weights, "closed": _closed(trial)[None]}
    if trial.bayes is not None:
        answers["true"] = trial.bayes[None]
    names = ["", *map(subject.weight_name, range(3)), say("bayes.loss"), say("bayes.errors")]
    columns: list[list[Text]] = [[[name] for name in names]]
    for name, W in answers.items():
        fresh = fresh_for(W, trial.settings)
        numbers = [
            *((w, "2f") for w in W.T),
            (fresh.loss, "3f"),
            (100 - 100 * fresh.accuracy, "1f"),
        ]
        columns.append([[say(f"bayes.{name}")], *([subject.texts(*pair)] for pair in numbers)])
    rows = [list(row) for row in zip(*columns, strict=True)]
    return Table("comparison", say("bayes.title"), rows)

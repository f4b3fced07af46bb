"""The closed form against descent, on the same sample and on fresh points."""

from dataclasses import dataclass, replace

import numpy as np

from lrviz.analysis.closed_form import closed_form
from lrviz.core import Array
from lrviz.figures import marks
from lrviz.figures.context import Context
from lrviz.figures.judged import fresh_for
from lrviz.figures.marks import Score, Text
from lrviz.figures.panel import Panel, TablePanel
from lrviz.figures.panels.boundary import boundary
from lrviz.runs.run import Run

TIE = 0.05  # losses that differ by less than this share count as equal


@dataclass(frozen=True)
class FreshLosses:
    """The loss per fresh point of descent's last weights, and of the closed form."""

    descent: float
    closed: float

    @property
    def winner(self) -> str:
        if abs(self.descent - self.closed) < TIE * max(self.descent, self.closed):
            return "tie"
        return "descent" if self.descent < self.closed else "closed"


def _closed_form_of(run: Run) -> Array:
    return closed_form(run.problem.X, run.problem.t)


def fresh_losses(run: Run) -> FreshLosses:
    W = np.array([run.weights[-1], _closed_form_of(run)])
    return FreshLosses(*fresh_for(W, run.settings).loss.tolist())


def two_answers(context: Context) -> Panel:
    panel, say = boundary(context), context.say
    own = Score(context.run.weights)
    boundaries = [
        marks.boundary(own, color="run", size=0.24, label=say("bayes.descent")),
        marks.boundary(
            Score(_closed_form_of(context.run)),
            color="best",
            dash="dash",
            label=say("bayes.closed"),
        ),
    ]
    return replace(panel, marks=[m for m in panel.marks if m["kind"] != "boundary"] + boundaries)


def comparison(context: Context) -> TablePanel:
    run, say = context.run, context.say
    answers = {"descent": run.weights, "closed": _closed_form_of(run)[None]}
    if run.bayes is not None:
        answers["true"] = run.bayes[None]
    names = ["", *map(context.weight_name, range(3)), say("bayes.loss"), say("bayes.errors")]
    columns: list[list[Text]] = [[[name] for name in names]]
    for name, W in answers.items():
        fresh = fresh_for(W, run.settings)
        numbers = [
            *((w, "2f") for w in W.T),
            (fresh.loss, "3f"),
            (100 - 100 * fresh.accuracy, "1f"),
        ]
        columns.append([[say(f"bayes.{name}")], *([context.texts(*pair)] for pair in numbers)])
    rows = [list(row) for row in zip(*columns, strict=True)]
    return TablePanel("comparison", say("bayes.title"), rows)

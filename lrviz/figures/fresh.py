"""What overconfidence costs: loss, accuracy and confusion on fresh points beside the training ones."""

from functools import lru_cache

import numpy as np

from lrviz.analysis.fresh import Fresh, on_fresh_points
from lrviz.core import Array, model
from lrviz.figures import axes, marks
from lrviz.figures.axes import Axis
from lrviz.figures.by_step import by_step
from lrviz.figures.marks import PerStep, Style
from lrviz.figures.panel import Panel
from lrviz.figures.subject import BAYES, Subject, floored
from lrviz.trial import Trial

FRESH_POINTS = 10_000  # the confusion matrix is what this many would give on average


@lru_cache(maxsize=8)
def _fresh(trial: Trial) -> Fresh:
    return on_fresh_points(trial.run.weights, trial.settings.separation)


def _bayes(trial: Trial) -> Fresh:
    return on_fresh_points(trial.bayes[None], trial.settings.separation)


def _pair(
    subject: Subject, own: Array, fresh: Array, texts: list[PerStep], unit: str = ""
) -> list[tuple[str, Array, Style]]:
    training, new = subject.say("mark.training"), subject.say("mark.fresh")
    return [
        (
            training,
            own,
            {"color": "second", "dash": "dash", "label": [f"{training} ", texts[0], unit]},
        ),
        (new, fresh, {"color": "run", "shape": "circle", "label": [f"{new} ", texts[1], unit]}),
    ]


def fresh_loss(subject: Subject) -> Panel:
    trial, say = subject.trial, subject.say
    own = floored(trial.run.losses / trial.problem.scale / len(trial.problem.t))
    fresh, bayes = floored(_fresh(trial).loss), _bayes(trial).loss[0]
    texts = [PerStep(say.significant(x, 3) for x in values.tolist()) for values in (own, fresh)]
    y = axes.logarithmic("J / N", say, own, bayes, *(_fresh(t).loss for t in subject.framed))
    reference = marks.rule("y", bayes, label=say("mark.bayes_loss", value=bayes), **BAYES)
    curves = _pair(subject, own, fresh, texts)
    return by_step(
        subject, "fresh_loss", y, curves, lambda t: [floored(_fresh(t).loss)], [reference]
    )


def accuracy(subject: Subject) -> Panel:
    trial, say = subject.trial, subject.say
    own, fresh = 100 * (1 - trial.run.wrong / len(trial.problem.t)), 100 * _fresh(trial).accuracy
    bayes = 100 * _bayes(trial).accuracy[0]
    curves = _pair(subject, own, fresh, [subject.fixed(own, 1), subject.fixed(fresh, 2)], "%")
    reference = marks.rule("y", bayes, label=say("mark.bayes_share", value=bayes), **BAYES)
    y = Axis("%", -5, 125, ticks=((0, "0"), (50, "50"), (100, "100")))
    return by_step(
        subject, "accuracy", y, curves, lambda t: [100 * _fresh(t).accuracy], [reference]
    )


def confusion(subject: Subject) -> Panel:
    trial, say = subject.trial, subject.say
    X, t, W = trial.problem.X, trial.problem.t, trial.run.weights
    drawn = [
        marks.areas(
            [np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) + c for c in ([0, 1], [1, 0])],
            color="bayes",
        )
    ]
    drawn += [
        marks.rule("x", 1, color="muted", size=0.06),
        marks.rule("y", 1, color="muted", size=0.06),
    ]

    def expected(of: Trial, side: int) -> Array:
        return np.round(_fresh(of).missed[side] * FRESH_POINTS / 2)

    def counts(values: Array) -> PerStep:
        return subject.fixed(values, 0)

    for side in (0, 1):
        missed = model.mistakes(X[t == side], t[t == side], W)
        for called in (0, 1):
            wrong = called != side
            own = missed if wrong else (t == side).sum() - missed
            fresh = expected(trial, side) if wrong else FRESH_POINTS / 2 - expected(trial, side)
            x, y = called + 0.5, 1.5 - side
            drawn += [
                marks.note(x, y + 0.2, color="run", size=2, label=[counts(fresh)]),
                marks.note(
                    x, y - 0.08, color="text", label=[say("mark.training") + " ", counts(own)]
                ),
            ]
        for ghost in subject.ghosts:
            label = f"{ghost.letter} {say.fixed(expected(ghost.trial, side)[-1], 0)}"
            place = 1.5 - side, 1.26 - side - 0.09 * ghost.index
            drawn.append(marks.note(*place, color=ghost.style()["color"], size=0.85, label=label))

    missed_0, missed_1 = (int(expected(trial, side)[-1]) for side in (0, 1))
    return Panel(
        "confusion",
        say("confusion.title"),
        say("confusion.description", total=FRESH_POINTS, missed_0=missed_0, missed_1=missed_1),
        Axis(say("confusion.called"), 0, 2, ticks=((0.5, "0"), (1.5, "1"))),
        Axis(say("confusion.true"), 0, 2, ticks=((1.5, "0"), (0.5, "1"))),
        drawn,
        [],
        note=say("confusion.note", total=FRESH_POINTS),
        layout={"xaxis": {"fixedrange": True}, "yaxis": {"fixedrange": True}},
    )

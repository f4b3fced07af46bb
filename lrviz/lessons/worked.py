"""The lecture's arithmetic on show, for a handful of points. It follows playback."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from lrviz.core import Array, model
from lrviz.figures import axes, marks
from lrviz.figures.boundary import boundary
from lrviz.figures.marks import PerStep, Text
from lrviz.figures.panel import Panel, Table
from lrviz.figures.subject import CLASS_STYLES, Subject
from lrviz.trial import Trial

NUDGE = 1e-5
MOST_LISTED = 8  # points in a table


def _scores(trial: Trial) -> Array:
    """Steps × points."""
    return trial.run.weights @ trial.problem.X.T


def each_pull(trial: Trial) -> Array:
    """(y − t)x: steps × points × weights."""
    return model.errors(_scores(trial), trial.problem.t)[..., None] * trial.problem.X


def each_probability(trial: Trial) -> Array:
    """What the model gives to each point's own label: steps × points."""
    return model.sigmoid((2 * trial.problem.t - 1) * _scores(trial))


def _row(subject: Subject, name: str, values: Array, digits: str = "2f") -> list[Text]:
    """`values` has a column to each point, and a row to each step unless it holds still."""
    columns = np.atleast_2d(values).T[:MOST_LISTED]
    return [[name], *([subject.texts(column, digits)] for column in columns)]


def _heading(subject: Subject, *more: str) -> list[Text]:
    numbers = range(1, min(len(subject.trial.problem.t), MOST_LISTED) + 1)
    return _words([subject.say("worked.point"), *map(str, numbers), *more])


def _words(texts: Iterable[str]) -> list[Text]:
    return [[text] for text in texts]


def numbered(subject: Subject) -> Panel:
    panel, problem = boundary(subject), subject.trial.problem
    references = [m for m in panel.marks if m["kind"] == "boundary" and "label" in m]
    drawn = [m for m in panel.marks if not any(m is other for other in references)]
    for n, (x, t) in enumerate(zip(problem.X[:MOST_LISTED], problem.t, strict=False), 1):
        drawn.append(marks.dot(x[1], x[2], size=0.45, label=str(n), **CLASS_STYLES[int(t)]))
    return replace(panel, marks=drawn)


def chain_rule(subject: Subject) -> Table:
    trial = subject.trial
    a, t = _scores(trial), trial.problem.t
    own = np.maximum(each_probability(trial), axes.FLOOR)
    rows = [
        _heading(subject),
        _row(subject, "t", t, "0f"),
        _row(subject, "a", a),
        _row(subject, "y", model.sigmoid(a)),
        _row(subject, "∂J/∂y", (1 - 2 * t) / own),
        _row(subject, "∂y/∂a", model.sigmoid(a) * model.sigmoid(-a), "3f"),
        _row(subject, subject.say("worked.product"), model.errors(a, t)),
    ]
    return Table("chain_rule", subject.say("worked.chain_rule"), rows, total=True)


def matrices(subject: Subject) -> Table:
    trial, say = subject.trial, subject.say
    X, gradient = trial.problem.X, each_pull(trial).sum(axis=1)
    rows = [_heading(subject, "∂J/∂w")]
    for i, name in enumerate([say("worked.ones"), "x₁", "x₂"]):
        rows.append([*_row(subject, name, X[:, i]), [subject.texts(gradient[:, i], "2f")]])
    rows.append([*_row(subject, "y − t", model.errors(_scores(trial), trial.problem.t)), [""]])
    return Table("matrices", "Xᵀ(Y − T)", rows, remark=say("worked.matrices"), total=True)


def pulls(subject: Subject) -> Panel:
    """Laid head to tail, the points' pulls make up the step."""
    trial, say = subject.trial, subject.say
    moves = -trial.run.method.rate * each_pull(trial)[:, :, 1:]
    joints = np.cumsum(np.insert(moves, 0, 0, axis=1), axis=1)
    x, y = joints.T
    drawn = [
        marks.arrow((x[0], x[-1]), (y[0], y[-1]), color="run", size=0.3, label=say("worked.step"))
    ]
    for n, t in enumerate(trial.problem.t[:MOST_LISTED]):
        color = CLASS_STYLES[int(t)]["color"]
        drawn.append(marks.arrow(x[n : n + 2], y[n : n + 2], color=color, label=str(n + 1)))
    return Panel(
        "pulls",
        say("worked.pulls"),
        say("worked.pulls_description", step=joints[0, -1]),
        axes.linear(say("worked.change", name="w₁"), x, least=0),
        axes.linear(say("worked.change", name="w₂"), y, least=0),
        drawn,
        [],
        layout={"yaxis": {"scaleanchor": "x"}},
    )


def check(subject: Subject) -> Table:
    trial, say = subject.trial, subject.say
    W, problem = trial.run.weights, trial.problem
    exact = problem.gradient()(W)
    rows = [_words(["", say("worked.formula"), say("worked.nudged")])]
    for i, nudge in enumerate(NUDGE * np.eye(len(W[0]))):
        measured = (problem.loss(W + nudge) - problem.loss(W - nudge)) / (2 * NUDGE)
        cells = [subject.texts(values, "7g") for values in (exact[:, i], measured)]
        rows.append([[f"∂J/∂{subject.weight_name(i)}"], *([cell] for cell in cells)])
    return Table("check", say("worked.check"), rows)


def printout(subject: Subject) -> Table:
    """Each line appears when playback reaches its step."""
    run, say = subject.trial.run, subject.say

    def from_step(index: int, text: str) -> Text:
        return [PerStep([""] * index + [text] * (len(run.steps) - index))]

    rows = [_words([say("axis.step"), "J"])]
    for index in np.flatnonzero(run.steps % 10 == 0).tolist():
        cells = str(run.steps[index]), say.significant(run.losses[index], 6)
        rows.append([from_step(index, cell) for cell in cells])
    return Table("printout", say("worked.printout"), rows)


def likelihoods(subject: Subject) -> Table:
    trial, say = subject.trial, subject.say
    own = each_probability(trial)
    totals = own.prod(axis=1), np.exp(-trial.run.losses)
    product, from_J = (subject.texts(values, "4g") for values in totals)
    rows: list[list[Text]] = [
        _heading(subject),
        _row(subject, "t", trial.problem.t, "0f"),
        _row(subject, "y", model.sigmoid(_scores(trial))),
        _row(subject, say("worked.own"), own),
        [[say("worked.product")], [product]],
        [["exp(−J)"], [from_J]],
    ]
    return Table("likelihoods", say("worked.likelihoods"), rows)

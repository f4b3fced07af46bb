"""The lecture's arithmetic on show, for a handful of points. It follows playback."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from lrviz.core import Array, model
from lrviz.figures import axes, marks
from lrviz.figures.context import CLASS_STYLES, Context
from lrviz.figures.marks import PerStep, Text
from lrviz.figures.panel import ONE_SCALE, Panel, TablePanel
from lrviz.figures.panels.boundary import boundary
from lrviz.runs.run import Run

NUDGE = 1e-5  # the step of the central difference that checks the gradient
MAX_LISTED = 8  # points in a table


def _scores(run: Run) -> Array:
    """Steps × points."""
    return np.asarray(run.weights @ run.problem.X.T)


def each_pull(run: Run) -> Array:
    """(y − t)x: steps × points × weights."""
    return model.errors(_scores(run), run.problem.t)[..., None] * run.problem.X


def each_probability(run: Run) -> Array:
    """What the model gives to each point's own label: steps × points."""
    return model.sigmoid((2 * run.problem.t - 1) * _scores(run))


def _row(context: Context, name: str, values: Array, digits: str = "2f") -> list[Text]:
    """`values` has a column to each point, and a row to each step unless it holds still."""
    columns = np.atleast_2d(values).T[:MAX_LISTED]
    return [[name], *([context.texts(column, digits)] for column in columns)]


def _heading(context: Context, *more: str) -> list[Text]:
    numbers = range(1, min(len(context.run.problem.t), MAX_LISTED) + 1)
    return _words([context.say("worked.point"), *map(str, numbers), *more])


def _words(texts: Iterable[str]) -> list[Text]:
    return [[text] for text in texts]


def numbered(context: Context) -> Panel:
    panel, problem = boundary(replace(context, with_references=False)), context.run.problem
    drawn = list(panel.marks)
    for n, (x, t) in enumerate(zip(problem.X[:MAX_LISTED], problem.t, strict=False), 1):
        drawn.append(marks.dot(x[1], x[2], size=0.45, label=str(n), **CLASS_STYLES[int(t)]))
    return replace(panel, marks=drawn)


def chain_rule(context: Context) -> TablePanel:
    run = context.run
    a, t = _scores(run), run.problem.t
    probabilities = np.maximum(each_probability(run), axes.FLOOR)
    rows = [
        _heading(context),
        _row(context, "t", t, "0f"),
        _row(context, "a", a),
        _row(context, "y", model.sigmoid(a)),
        _row(context, "∂J/∂y", (1 - 2 * t) / probabilities),
        _row(context, "∂y/∂a", model.sigmoid(a) * model.sigmoid(-a), "3f"),
        _row(context, context.say("worked.product"), model.errors(a, t)),
    ]
    return TablePanel("chain_rule", context.say("worked.chain_rule"), rows, total=True)


def matrices(context: Context) -> TablePanel:
    run, say = context.run, context.say
    X, gradient = run.problem.X, each_pull(run).sum(axis=1)
    rows = [_heading(context, "∂J/∂w")]
    for i, name in enumerate([say("worked.ones"), "x₁", "x₂"]):
        rows.append([*_row(context, name, X[:, i]), [context.texts(gradient[:, i], "2f")]])
    rows.append([*_row(context, "y − t", model.errors(_scores(run), run.problem.t)), [""]])
    return TablePanel("matrices", "Xᵀ(Y − T)", rows, remark=say("worked.matrices"), total=True)


def pulls(context: Context) -> Panel:
    """Laid head to tail, the points' pulls make up the step."""
    run, say = context.run, context.say
    moves = -run.rate * each_pull(run)[:, :, 1:]
    joints = np.cumsum(np.insert(moves, 0, 0, axis=1), axis=1)
    x, y = joints.T
    drawn = [
        marks.arrow((x[0], x[-1]), (y[0], y[-1]), color="run", size=0.3, label=say("worked.step"))
    ]
    for n, t in enumerate(run.problem.t[:MAX_LISTED]):
        color = CLASS_STYLES[int(t)]["color"]
        ends = x[n : n + 2], y[n : n + 2]
        # The first step's pulls stay in view, dotted, while the later ones fade.
        first = x[n : n + 2, :1], y[n : n + 2, :1]
        drawn += [
            marks.arrow(*first, dash="dot", label=str(n + 1), color=color, role="result"),
            marks.arrow(*ends, color=color, role="result"),
        ]
    return Panel(
        "pulls",
        say("worked.pulls"),
        say("worked.pulls_description", step=joints[0, -1]),
        axes.linear(say("worked.change", name="w₁"), x, min_span=0),
        axes.linear(say("worked.change", name="w₂"), y, min_span=0),
        drawn,
        [],
        note=say("worked.first_pulls"),
        layout=ONE_SCALE,
    )


def check(context: Context) -> TablePanel:
    run, say = context.run, context.say
    W, problem = run.weights, run.problem
    exact = problem.gradient()(W)
    rows = [_words(["", say("worked.formula"), say("worked.nudged")])]
    for i, nudge in enumerate(NUDGE * np.eye(len(W[0]))):
        measured = (problem.loss(W + nudge) - problem.loss(W - nudge)) / (2 * NUDGE)
        cells = [context.texts(values, "7g") for values in (exact[:, i], measured)]
        rows.append([[f"∂J/∂{context.weight_name(i)}"], *([cell] for cell in cells)])
    return TablePanel("check", say("worked.check"), rows)


def printout(context: Context) -> TablePanel:
    """Each line appears when playback reaches its step."""
    run, say = context.run, context.say

    def from_step(index: int, text: str) -> Text:
        return [PerStep([""] * index + [text] * (len(run.steps) - index))]

    rows = [_words([say("axis.step"), "J"])]
    for index in np.flatnonzero(run.steps % 10 == 0).tolist():
        cells = str(run.steps[index]), say.significant(run.losses[index], 6)
        rows.append([from_step(index, cell) for cell in cells])
    return TablePanel("printout", say("worked.printout"), rows)


def likelihoods(context: Context) -> TablePanel:
    run, say = context.run, context.say
    probabilities = each_probability(run)
    totals = probabilities.prod(axis=1), np.exp(-run.losses)
    product, from_J = (context.texts(values, "4g") for values in totals)
    rows: list[list[Text]] = [
        _heading(context),
        _row(context, "t", run.problem.t, "0f"),
        _row(context, "y", model.sigmoid(_scores(run))),
        _row(context, say("worked.own"), probabilities),
        [[say("worked.product")], [product]],
        [["exp(−J)"], [from_J]],
    ]
    return TablePanel("likelihoods", say("worked.likelihoods"), rows)

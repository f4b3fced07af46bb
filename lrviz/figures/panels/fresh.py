"""What overconfidence costs: loss, accuracy and confusion on fresh and training points."""

from functools import lru_cache

import numpy as np

from lrviz.analysis.fresh import Fresh, on_fresh_points
from lrviz.core import Array, model
from lrviz.figures import axes, marks
from lrviz.figures.axes import Axis
from lrviz.figures.context import BAYES, Context, floored
from lrviz.figures.marks import PerStep, Style, Text
from lrviz.figures.panel import Panel
from lrviz.figures.panels.by_step import by_step
from lrviz.runs.run import Run
from lrviz.runs.settings import Settings

FRESH_POINTS = 10_000  # the confusion matrix is what this many would give on average


def possible(settings: Settings) -> bool:
    """Fresh points are known for a straight boundary through a mixture of Gaussians."""
    return bool(settings.shape.blobs) and not settings.terms


def fresh_for(W: Array, settings: Settings) -> Fresh:
    return on_fresh_points(W, settings.shape.blobs, settings.separation)


@lru_cache(maxsize=8)
def _along(run: Run, settings: Settings) -> Fresh:
    return fresh_for(run.weights, settings)


def _fresh(run: Run) -> list[Fresh]:
    """One, or none for a pinned run that has no fresh points."""
    return [_along(run, run.settings)] if possible(run.settings) else []


def _bayes(run: Run) -> list[Fresh]:
    return [] if run.bayes is None else [fresh_for(run.bayes[None], run.settings)]


def _pair(
    context: Context, own: Array, fresh: Array, texts: list[PerStep], unit: str = ""
) -> list[tuple[str, Array, Style]]:
    training, new = context.say("mark.training"), context.say("mark.fresh")
    return [
        (
            training,
            own,
            {"color": "second", "dash": "dash", "label": [f"{training} ", texts[0], unit]},
        ),
        (new, fresh, {"color": "run", "shape": "circle", "label": [f"{new} ", texts[1], unit]}),
    ]


def fresh_loss(context: Context) -> Panel:
    run, say = context.run, context.say

    def losses(of: Run) -> list[Array]:
        return [floored(fresh.loss) for fresh in _fresh(of)]

    own = floored(run.losses / run.problem.scale / len(run.problem.t))
    fresh, bayes = losses(run)[0], [b.loss[0] for b in _bayes(run)]
    y = axes.logarithmic("J / N", say, own, bayes, *(J for t in context.framed for J in losses(t)))
    references = [marks.rule("y", J, label=say("mark.bayes_loss", value=J), **BAYES) for J in bayes]
    curves = _pair(context, own, fresh, [context.texts(own, "3g"), context.texts(fresh, "3g")])
    return by_step(context, "fresh_loss", y, curves, losses, references, wordy=True)


def accuracy(context: Context) -> Panel:
    run, say = context.run, context.say

    def percents(of: Run) -> list[Array]:
        return [100 * fresh.accuracy for fresh in _fresh(of)]

    own, fresh = 100 * (1 - run.wrong / len(run.problem.t)), percents(run)[0]
    curves = _pair(context, own, fresh, [context.texts(own, "1f"), context.texts(fresh, "2f")], "%")
    references = [
        marks.rule("y", best, label=say("mark.bayes_share", value=best), **BAYES)
        for best in (100 * b.accuracy[0] for b in _bayes(run))
    ]
    y = Axis("%", -5, 125, ticks=((0, "0"), (50, "50"), (100, "100")))
    return by_step(context, "accuracy", y, curves, percents, references, wordy=True)


def confusion(context: Context) -> Panel:
    run, say = context.run, context.say
    X, t, W = run.problem.X, run.problem.t, run.weights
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

    def expected(of: Run, side: int) -> Array:
        return np.asarray(np.round(_fresh(of)[0].missed[side] * FRESH_POINTS))

    def counts(values: Array) -> PerStep:
        return PerStep(say.each(values.astype(int), ""))

    for side in (0, 1):
        missed = model.mistakes(X[t == side], t[t == side], W)
        total = round(_fresh(run)[0].shares[side] * FRESH_POINTS)
        for called in (0, 1):
            wrong = called != side
            own = missed if wrong else (t == side).sum() - missed
            fresh = expected(run, side) if wrong else total - expected(run, side)
            x, y = called + 0.5, 1.5 - side
            drawn += [
                marks.note(x, y + 0.2, color="run", size=2, label=[counts(fresh)]),
                marks.note(
                    x, y - 0.08, color="text", label=[say("mark.training") + ": ", counts(own)]
                ),
            ]
        for pinned in (pin for pin in context.pinned_runs if _fresh(pin.run)):
            label: Text = [f"{pinned.letter} ", counts(pinned.paced(expected(pinned.run, side)))]
            place = 1.5 - side, 1.26 - side - 0.09 * pinned.index
            drawn.append(marks.note(*place, color=pinned.style()["color"], size=0.85, label=label))

    missed_0, missed_1 = (int(expected(run, side)[-1]) for side in (0, 1))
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

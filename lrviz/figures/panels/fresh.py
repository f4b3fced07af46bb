"""What overconfidence costs: loss, accuracy and confusion on unseen and training points."""

import numpy as np

from lrviz.core import Array
from lrviz.figures import axes, judged, marks
from lrviz.figures.axes import Axis
from lrviz.figures.context import BAYES, Context, floored
from lrviz.figures.marks import PerStep, Style, Text
from lrviz.figures.panel import NO_ZOOM, Panel
from lrviz.figures.panels.by_step import by_step
from lrviz.runs.run import Run


def measured_on(context: Context) -> str:
    kind, points = judged.points_of(context.run)
    return context.say(f"judged.{kind}", total=len(points.t))


def _note(context: Context) -> str:
    exact = judged.is_exact(context.settings)
    return context.say("judged.exact") if exact else measured_on(context)


def _curves(
    context: Context, values: list[Array], digits: tuple[str, str], unit: str = ""
) -> list[tuple[str, Array, Style]]:
    """On the training points, and on unseen ones if there are any."""
    kinds = "training", judged.points_of(context.run)[0]
    styles: list[Style] = [{"color": "second", "dash": "dash"}, {"color": "run", "shape": "circle"}]
    curves: list[tuple[str, Array, Style]] = []
    for curve, kind, style, format_spec in zip(values, kinds, styles, digits, strict=False):
        name = context.say(f"mark.{kind}")
        label: Text = [f"{name} ", context.texts(curve, format_spec), unit]
        curves.append((name, curve, style | {"label": label}))
    return curves


def _bayes(run: Run) -> list[Array]:
    """The true weights as one row, where their results are known exactly."""
    return [run.bayes[None]] if run.bayes is not None and judged.is_exact(run.settings) else []


def fresh_loss(context: Context) -> Panel:
    run, say = context.run, context.say

    def losses(of: Run) -> list[Array]:
        return [] if of.unseen_losses is None else [floored(of.unseen_losses)]

    own = floored(judged.training_losses(run))
    bayes = [judged.fresh_for(W, run.settings).loss[0] for W in _bayes(run)]
    unseen = (J for each in context.framed for J in losses(each))
    y = axes.logarithmic("J / N", say, own, bayes, *unseen)
    rules = [marks.rule("y", J, label=say("mark.bayes_loss", value=J), **BAYES) for J in bayes]
    curves = _curves(context, [own, *losses(run)], ("3g", "3g"))
    return by_step(
        context, "fresh_loss", y, curves, losses, rules, note=_note(context), stacked=False
    )


def accuracy(context: Context) -> Panel:
    run, say = context.run, context.say

    def percents(of: Run) -> list[Array]:
        counts = judged.confusion(of)
        return [100 * np.trace(counts) / counts.sum(axis=(0, 1))] if of.unseen else []

    own = 100 * (1 - run.wrong / len(run.problem.t))
    curves = _curves(context, [own, *percents(run)], ("1f", "2f"), "%")
    rules = [
        marks.rule("y", best, label=say("mark.bayes_share", value=best), **BAYES)
        for best in (100 * judged.fresh_for(W, run.settings).accuracy[0] for W in _bayes(run))
    ]
    y = Axis("%", -5, 125, ticks=((0, "0"), (50, "50"), (100, "100")))
    return by_step(
        context, "accuracy", y, curves, percents, rules, note=_note(context), stacked=False
    )


def confusion(context: Context) -> Panel:
    run, say = context.run, context.say
    square = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], float)
    drawn = [
        marks.areas([square + corner for corner in ([0, 1], [1, 0])], color="bayes"),
        marks.rule("x", 1, color="muted", size=0.06),
        marks.rule("y", 1, color="muted", size=0.06),
    ]

    def rounded(values: Array) -> PerStep:
        return PerStep(say.each(values.round().astype(int), ""))

    counts, training = judged.confusion(run), judged.confusion_on(run.problem, run)
    pins = [(pin, judged.confusion(pin.run)) for pin in context.pinned_runs]
    for side, predicted in np.ndindex(2, 2):
        x, y = predicted + 0.5, 1.5 - side
        own = [rounded(counts[side, predicted])]
        drawn.append(marks.note(x, y + 0.26, color="run", size=1.4, label=own, role="counts"))
        if run.unseen:
            label: Text = [say("confusion.training"), rounded(training[side, predicted])]
            drawn.append(marks.note(x, y - 0.08, color="text", size=0.8, label=label))
        elif predicted != side:
            kind = say("confusion.false_alarms" if predicted else "confusion.misses")
            drawn.append(marks.note(x, y - 0.08, color="text", size=0.8, label=kind))
        for place, (pin, theirs) in enumerate(pins if predicted != side else []):
            label = [f"{pin.letter} ", rounded(pin.paced(theirs[side, predicted]))]
            at = predicted + (place + 0.5) / len(pins), y - 0.35
            drawn.append(marks.note(*at, color=pin.style()["color"], size=0.75, label=label))

    last, note = counts[..., -1].round().astype(int), measured_on(context)
    if judged.is_exact(run.settings):
        note = say("confusion.note", total=judged.FRESH_POINTS)
    return Panel(
        "confusion",
        say("confusion.title"),
        say("confusion.description", missed_0=last[0, 1], missed_1=last[1, 0]),
        Axis(say("confusion.called"), 0, 2, ticks=((0.5, "0"), (1.5, "1"))),
        Axis(say("confusion.true"), 0, 2, ticks=((1.5, "0"), (0.5, "1"))),
        drawn,
        [],
        note=note,
        layout=NO_ZOOM,
    )

"""The length of w and its direction against the log of the step."""

import numpy as np

from lrviz.analysis.margin import angles
from lrviz.core import Array
from lrviz.figures import axes, marks
from lrviz.figures.context import BEST, Context, references
from lrviz.figures.marks import Style
from lrviz.figures.panel import Panel
from lrviz.figures.panels.by_step import by_step
from lrviz.runs.run import Run


def length(context: Context) -> Panel:
    """Growth like log k is a straight line here."""
    run, say = context.run, context.say

    def lengths(of: Run) -> list[Array]:
        return [np.linalg.norm(of.weights, axis=1)]

    own = lengths(run)[0]
    style: Style = {
        "color": "run",
        "shape": "circle",
        "label": [context.texts(own, context.digits)],
    }
    rules, spanned = [], [0.0]
    for name, w, look in references(run):
        spanned.append(float(np.linalg.norm(w)))
        rules.append(marks.rule("y", spanned[-1], label=say(f"mark.{name}"), **look))
    y = axes.linear("‖w‖", spanned, *(lengths(each)[0] for each in context.framed))
    x = axes.steps(context.last_step, say, log=True)
    return by_step(context, "length", y, [("‖w‖", own, style)], lengths, rules, x=x)


def angle(context: Context) -> Panel:
    """The angle to where the run is heading: the maximum margin, or else the best fit."""
    say = context.say
    kind, target = _target(context.run)

    def degrees(of: Run) -> list[Array]:
        return [angles(of.weights, target)] if of.settings.names == context.settings.names else []

    own = degrees(context.run)[0]
    style: Style = {"color": "run", "shape": "circle", "label": [context.texts(own, "1f"), "°"]}
    rules = [marks.rule("y", 0, label=say(f"mark.{kind}"), **BEST)]
    y = axes.linear(say("axis.degrees"), 0, *(d for each in context.framed for d in degrees(each)))
    x = axes.steps(context.last_step, say, log=True)
    curves = [(say("angle.title"), own, style)]
    return by_step(context, "angle", y, curves, degrees, rules, x=x, note=say(f"angle.{kind}"))


def _target(run: Run) -> tuple[str, Array]:
    landscape = run.landscape
    for kind, w in (("max_margin", landscape.max_margin), ("best_fit", landscape.best_fit)):
        if w is not None and w.any():
            return kind, w
    return "last_step", run.weights[-1]

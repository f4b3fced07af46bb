"""The length of w and its direction against the log of the step."""

import numpy as np

from lrviz.analysis.margin import angles
from lrviz.core import Array
from lrviz.figures import axes, marks
from lrviz.figures.by_step import by_step
from lrviz.figures.marks import Style
from lrviz.figures.panel import Panel
from lrviz.figures.subject import BEST, Subject, references
from lrviz.trial import Trial


def length(subject: Subject) -> Panel:
    """Growth like log k is a straight line here."""
    trial, say = subject.trial, subject.say

    def lengths(of: Trial) -> list[Array]:
        return [np.linalg.norm(of.run.weights, axis=1)]

    own = lengths(trial)[0]
    style: Style = {
        "color": "run",
        "shape": "circle",
        "label": [subject.texts(own, subject.digits)],
    }
    rules, spanned = [], [0.0]
    for name, w, look in references(trial):
        spanned.append(float(np.linalg.norm(w)))
        rules.append(marks.rule("y", spanned[-1], label=say(f"mark.{name}"), **look))
    y = axes.linear("‖w‖", spanned, *(lengths(t)[0] for t in subject.framed))
    x = axes.steps(subject.last_step, say, log=True)
    return by_step(subject, "length", y, [("‖w‖", own, style)], lengths, rules, x=x)


def angle(subject: Subject) -> Panel:
    """The angle to where the run is heading: the maximum margin, or else the best fit."""
    say = subject.say
    kind, aim = _aim(subject.trial)

    def degrees(of: Trial) -> list[Array]:
        return [angles(of.run.weights, aim)] if of.settings.names == subject.settings.names else []

    own = degrees(subject.trial)[0]
    style: Style = {"color": "run", "shape": "circle", "label": [subject.texts(own, "1f"), "°"]}
    rules = [marks.rule("y", 0, label=say(f"mark.{kind}"), **BEST)]
    y = axes.linear(say("axis.degrees"), 0, *(d for t in subject.framed for d in degrees(t)))
    x = axes.steps(subject.last_step, say, log=True)
    curves = [(say("angle.title"), own, style)]
    return by_step(subject, "angle", y, curves, degrees, rules, x=x, note=say(f"angle.{kind}"))


def _aim(trial: Trial) -> tuple[str, Array]:
    landscape = trial.landscape
    for kind, w in (("max_margin", landscape.max_margin), ("best_fit", landscape.best_fit)):
        if w is not None and w.any():
            return kind, w
    return "last_step", trial.run.weights[-1]

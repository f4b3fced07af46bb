"""Each weight by step, beside its Bayes value."""

from lrviz.core import Array
from lrviz.figures import axes, marks
from lrviz.figures.by_step import by_step
from lrviz.figures.marks import Style
from lrviz.figures.panel import Panel
from lrviz.figures.subject import BAYES, Subject
from lrviz.trial import Trial

STYLES: tuple[Style, ...] = (
    {"color": "muted", "size": 0.13},
    {"color": "run"},
    {"color": "second", "dash": "dash"},
    *(Style(color=color, dash="dot") for color in ("class1", "class0", "wrong", "contour")),
)


def weights(subject: Subject) -> Panel:
    trial, say, plane = subject.trial, subject.say, subject.plane
    W = trial.run.weights
    columns = [0, *plane.weights] if plane.partial else range(len(W[0]))
    curves: list[tuple[str, Array, Style]] = []
    for column, style in zip(columns, STYLES, strict=False):
        name = subject.weight_name(column)
        curves.append(
            (name, W[:, column], style | {"label": [f"{name} ", subject.weight_text(column)]})
        )

    def of_ghost(ghost: Trial) -> list[Array]:
        return list(ghost.run.weights.T[plane.weights])

    rules, spanned = [], [W[:, columns], *(w for t in subject.framed for w in of_ghost(t))]
    if trial.bayes is not None:
        bias, slope = trial.bayes[:2]
        rules.append(marks.rule("y", slope, label=say("mark.bayes_value", value=slope), **BAYES))
        rules.append(marks.rule("y", bias, size=0.06, **BAYES))
        spanned.append(trial.bayes)
    y = axes.linear(say("axis.weight"), *spanned, pad=0.18, least=0 if trial.settings.table else 1)
    note = say("weights.some", shown=len(columns), total=len(W[0])) if plane.partial else ""
    return by_step(subject, "weights", y, curves, of_ghost, rules, note=note)

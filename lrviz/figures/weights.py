"""Each weight by step, beside its Bayes value."""

from lrviz.figures import axes, marks
from lrviz.figures.by_step import by_step
from lrviz.figures.marks import Style
from lrviz.figures.panel import Panel
from lrviz.figures.subject import BAYES, Subject

NAMES = ("w₀", "w₁", "w₂")
STYLES: tuple[Style, ...] = (
    {"color": "muted", "size": 0.13},
    {"color": "run"},
    {"color": "second", "dash": "dash"},
)


def weights(subject: Subject) -> Panel:
    trial, say = subject.trial, subject.say
    curves = [
        (name, values, style | {"label": [f"{name} ", text]})
        for name, values, style, text in zip(
            NAMES, trial.run.weights.T, STYLES, subject.weight_texts, strict=True
        )
    ]
    bias, slope = trial.bayes[:2]
    references = [
        marks.rule("y", slope, label=say("mark.bayes_value", value=slope), **BAYES),
        marks.rule("y", bias, size=0.06, **BAYES),
    ]
    y = axes.linear(
        say("axis.weight"), trial.bayes, *(t.run.weights for t in subject.framed), pad=0.18
    )
    return by_step(subject, "weights", y, curves, lambda t: list(t.run.weights.T[1:]), references)

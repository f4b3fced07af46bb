"""The cross-entropy by step, on a log axis."""

from lrviz.core import Array
from lrviz.figures import axes, marks
from lrviz.figures.by_step import by_step
from lrviz.figures.marks import Style
from lrviz.figures.panel import Panel
from lrviz.figures.subject import BEST, Subject, floored, loss_text


def loss(subject: Subject) -> Panel:
    trial, say = subject.trial, subject.say
    run, problem, best = trial.run, trial.problem, trial.landscape.best_fit
    own: Style = {"color": "run", "shape": "circle", "label": ["J ", subject.loss_text]}
    curves: list[tuple[str, Array, Style]] = [("J", floored(run.losses), own)]
    if problem.penalty:
        total = floored(run.objectives)
        name = say("loss.with_penalty")
        curves.append((name, total, {"color": "second", "dash": "dash", "label": name}))
    spanned = [t.run.losses for t in subject.framed] + [values for _, values, _ in curves]

    first = axes.on_steps(subject.step_axis, run.steps[:1])[0], floored(run.losses)[0]
    label = loss_text(run.losses[0], say)
    references = [marks.dot(*first, color="run", shape="ring", size=0.3, label=label)]
    if best is not None:
        lowest = problem.objective(best[None])
        spanned.append(lowest)
        references.append(marks.rule("y", lowest[0], label=say("mark.best_fit"), **BEST))

    y = axes.logarithmic("J", say, *spanned)
    settings = subject.settings
    penalties = [say(f"differs.{n}", value=x) for n in ("l2", "l1") if (x := getattr(settings, n))]
    kind = say(f"loss.{settings.loss}")
    note = say("language.list").join([kind, *(penalties or [say("loss.log")])])
    return by_step(
        subject, "loss", y, curves, lambda t: [floored(t.run.losses)], references, note=note
    )

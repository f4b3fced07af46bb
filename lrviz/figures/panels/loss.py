"""The cross-entropy by step, on a log axis."""

from lrviz.core import Array
from lrviz.figures import axes, marks
from lrviz.figures.context import BEST, Context, floored, loss_text
from lrviz.figures.marks import Style
from lrviz.figures.panel import Panel
from lrviz.figures.panels.by_step import by_step


def loss(context: Context) -> Panel:
    run, say = context.run, context.say
    problem, best = run.problem, run.landscape.best_fit
    own: Style = {"color": "run", "shape": "circle", "label": ["J ", context.loss_text]}
    curves: list[tuple[str, Array, Style]] = [("J", floored(run.losses), own)]
    if problem.penalty:
        total = floored(run.objectives)
        name = say("loss.with_penalty")
        curves.append((name, total, {"color": "second", "dash": "dash", "label": name}))
    spanned = [t.losses for t in context.framed] + [values for _, values, _ in curves]

    first = axes.on_steps(context.step_axis, run.steps[:1])[0], floored(run.losses)[0]
    label = loss_text(run.losses[0], say)
    references = [marks.dot(*first, color="run", shape="ring", size=0.3, label=label)]
    if best is not None:
        lowest = problem.objective(best[None])
        spanned.append(lowest)
        references.append(marks.rule("y", lowest[0], label=say("mark.best_fit"), **BEST))

    y = axes.logarithmic("J", say, *spanned)
    settings = context.settings
    penalties = [say(f"differs.{n}", value=x) for n in ("l2", "l1") if (x := getattr(settings, n))]
    kind = say(f"loss.{settings.loss}")
    note = say("language.list").join([kind, *(penalties or [say("loss.log")])])
    return by_step(context, "loss", y, curves, lambda t: [floored(t.losses)], references, note=note)

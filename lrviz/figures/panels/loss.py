"""The cross-entropy by step, on a log axis."""

from lrviz.core import Array
from lrviz.figures import axes, judged, marks
from lrviz.figures.context import BEST, Context, floored, loss_text
from lrviz.figures.marks import Style
from lrviz.figures.panel import Panel
from lrviz.figures.panels.by_step import by_step
from lrviz.runs.run import Run


def loss(context: Context) -> Panel:
    run, say = context.run, context.say
    problem, best = run.problem, run.landscape.best_fit
    # Powers are there to show overfitting, which only unseen points reveal.
    unseen_losses = run.unseen_losses if run.held_out or run.settings.degree > 1 else None

    def shown(J: Array, of: Run = run) -> Array:
        """Beside an unseen loss it is per point, since the two sets differ in size."""
        return floored(J if unseen_losses is None else J / of.problem.scale / len(of.problem.t))

    run_style: Style = {"color": "run", "shape": "circle", "label": ["J ", context.loss_text]}
    curves: list[tuple[str, Array, Style]] = [("J", shown(run.losses), run_style)]
    if unseen_losses is not None:
        unseen_style: Style = {"color": "text", "dash": "dot", "shape": "up"}
        curves = []
        other = judged.points_of(run)[0], unseen_losses, unseen_style
        for kind, J, style in ("training", shown(run.losses), run_style), other:
            name = say(f"mark.{kind}")
            curves.append(
                (name, floored(J), style | {"label": [f"{name} ", context.texts(J, "2g")]})
            )
    if problem.penalty:
        total = shown(run.objectives)
        name = say("loss.with_penalty")
        curves.append((name, total, {"color": "second", "dash": "dash", "label": name}))
    spanned = [shown(each.losses, each) for each in context.framed]
    spanned += [values for _, values, _ in curves]

    first = axes.on_steps(context.step_axis, run.steps[:1])[0], shown(run.losses)[0]
    label = loss_text(run.losses[0] if unseen_losses is None else first[1], say)
    references = [
        marks.dot(*first, color="run", shape="ring", size=0.3, label=label, trace=say("mark.start"))
    ]
    if best is not None:
        lowest = shown(problem.objective(best[None]))
        spanned.append(lowest)
        references.append(marks.rule("y", lowest[0], label=say("mark.best_fit"), **BEST))

    y = axes.logarithmic("J" if unseen_losses is None else "J / N", say, *spanned)
    settings = context.settings
    penalties = [say(f"differs.{n}", value=x) for n in ("l2", "l1") if (x := getattr(settings, n))]
    kind = say(f"loss.{settings.loss}" if unseen_losses is None else "loss.per_point")
    note = say("language.list").join([kind, *(penalties or [say("loss.log")])])
    return by_step(
        context,
        "loss",
        y,
        curves,
        lambda pinned: [shown(pinned.losses, pinned)],
        references,
        note=note,
        long_labels=unseen_losses is not None,
    )

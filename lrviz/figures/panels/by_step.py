"""What the small panels share: something plotted against the step."""

from collections.abc import Callable

from lrviz.core import Array
from lrviz.figures import axes, marks
from lrviz.figures.axes import Axis
from lrviz.figures.context import Context
from lrviz.figures.marks import Mark, Style
from lrviz.figures.panel import Panel, hover, literal
from lrviz.runs.run import Run


def by_step(
    context: Context,
    name: str,
    y: Axis,
    curves: list[tuple[str, Array, Style]],
    of_pinned: Callable[[Run], list[Array]],
    references: list[Mark],
    *,
    x: Axis | None = None,
    note: str = "",
    long_labels: bool = False,
    stacked: bool = True,
) -> Panel:
    """`curves` are the run's own, each with the name that it has on hover.

    Their labels stand in a column at the right if `stacked`, or else wherever there is room.
    """
    say, x = context.say, x or context.step_axis
    at = axes.on_steps(x, context.run.steps)
    drawn = list(references)
    for pinned in context.pinned_runs:
        for number, values in enumerate(of_pinned(pinned.run)):
            mark = pinned.trail(axes.on_steps(x, pinned.run.steps), values)
            drawn.append(mark if number == 0 else mark | {"label": []})  # one label to a run
    drawn += [
        marks.trail(at, values, **style) | {"stacked": stacked} for _, values, style in curves
    ]
    traces = [
        hover(at, values, say("by_step.hover", name=literal(curve_name)), context.steps, seek=True)
        for curve_name, values, _ in curves
    ]
    description = " ".join(
        say("by_step.description", name=curve_name, start=values[0], end=values[-1])
        for curve_name, values, _ in curves
    )
    gutter = 7.5 if long_labels or context.settings.table else 4.4  # for the labels, in em
    title = say(f"{name}.title")
    return Panel(
        name,
        title,
        description,
        x,
        y,
        drawn,
        traces,
        note,
        small=True,
        extras={"gutter": gutter if stacked else 0.0},
    )

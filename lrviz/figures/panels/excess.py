"""How far the loss still is above its minimum, by step or by the work done."""

from dataclasses import replace

import numpy as np

from lrviz.core import Array
from lrviz.errors import InputError
from lrviz.figures import axes, marks
from lrviz.figures.axes import Axis
from lrviz.figures.context import Context
from lrviz.figures.marks import Style
from lrviz.figures.panel import Panel
from lrviz.figures.panels.by_step import by_step
from lrviz.runs.run import Run

MIN_EXCESS = 0.01  # percent. A log axis has no 0, so anything closer is drawn here.
NEAR = 5  # percent above the minimum


def minimum_of(run: Run) -> Array:
    if run.landscape.best_fit is None:
        raise InputError("needs_minimum")
    return run.landscape.best_fit


def excess_of(run: Run) -> Array:
    """By how many percent the objective is above its minimum, at each recorded step."""
    lowest = run.problem.objective(minimum_of(run)[None])
    return np.asarray(np.maximum(100 * (run.objectives / lowest - 1), MIN_EXCESS))


def work_of(run: Run) -> Array:
    """How many points have been processed by each recorded step, counting repeats."""
    points = len(run.problem.t)
    batches = max(1, points // run.settings.batch) if run.settings.takes("batch") else 1
    return np.asarray(run.steps * points / batches)


def excess(context: Context) -> Panel:
    name = context.say(f"option.optimizer.{context.settings.optimizer}")
    style: Style = {"color": "run", "shape": "circle", "label": context.say("mark.this_run")}
    curves = [(name, excess_of(context.run), style)]
    return by_step(
        context, "excess", _y(context), curves, lambda run: [excess_of(run)], [], stacked=False
    )


def excess_by_work(context: Context) -> Panel:
    run, say = context.run, context.say
    max_work = max(work_of(each)[-1] for each in context.framed)
    x = replace(axes.steps(int(max_work), say, log=True), title=say("excess.work"))

    def stairs(of: Run) -> tuple[Array, Array]:
        """The loss stays as it is until all of a step's points have been processed."""
        work = np.maximum(work_of(of), axes.STEP_ZERO)
        return np.repeat(work, 2)[1:], np.repeat(excess_of(of), 2)[:-1]

    drawn = [marks.rule("y", NEAR, color="muted", dash="dot", label=f"{NEAR}%")]
    for pinned in context.pinned_runs:
        drawn.append(pinned.trail(*stairs(pinned.run)) | {"pace": 2 * pinned.pace})
    own = marks.trail(*stairs(run), color="run", shape="circle", label=say("mark.this_run"))
    drawn.append(own | {"pace": 2 * np.arange(len(run.steps), dtype="f4")})
    start, end = excess_of(run)[[0, -1]]
    description = say("by_step.description", name=say("excess.title"), start=start, end=end)
    return Panel("excess_by_work", say("excess.title"), description, x, _y(context), drawn, [])


def _y(context: Context) -> Axis:
    """The y axis always reaches MIN_EXCESS, so its range does not tell how the runs will end."""
    return axes.logarithmic("%", context.say, MIN_EXCESS, *map(excess_of, context.framed))

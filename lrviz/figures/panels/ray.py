"""The loss along a ray: one boundary, with ever larger weights."""

import numpy as np

from lrviz.analysis.landscape import Landscape
from lrviz.core import Array
from lrviz.figures import axes, marks
from lrviz.figures.context import BEST, Context, floored
from lrviz.figures.panel import Panel, hover

LENGTHS = np.arange(1, 61) / 2


def weights(landscape: Landscape) -> Array:
    aim = landscape.max_margin if landscape.best_fit is None else landscape.best_fit
    assert aim is not None  # drawn points never lie exactly on a line
    return np.outer(LENGTHS, aim / np.linalg.norm(aim))


def along_ray(context: Context) -> Panel:
    say, J, best = context.say, floored(context.run.losses), context.run.landscape.best_fit
    drawn = [marks.trail(LENGTHS, J, color="run", shape="circle", label=["J ", context.loss_text])]
    if best is not None:
        drawn.append(
            marks.rule("x", float(np.linalg.norm(best)), label=say("mark.best_fit"), **BEST)
        )
    return Panel(
        "ray",
        say("ray.title"),
        say("by_step.description", name="J", start=J[0], end=J[-1]),
        axes.linear("‖w‖", 0, LENGTHS, pad=0),
        axes.logarithmic("J", say, J),
        drawn,
        [hover(LENGTHS, J, "‖w‖ = %{x}<br>J = %{y:.3~g}", seek=True)],
    )

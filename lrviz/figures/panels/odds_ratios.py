"""What a little more of each feature multiplies the odds by."""

import numpy as np

from lrviz.core import Array
from lrviz.figures import axes, marks
from lrviz.figures.context import FIRTH, Context, marked_firth
from lrviz.figures.marks import Text
from lrviz.figures.panel import Panel

INCREASE = 0.1  # of a feature, in its own units
MAX_EXPONENT = 50  # keeps a runaway weight's ratio within single precision


def ratios_of(W: Array) -> Array:
    """The odds ratio of each feature, from weights that have the bias first."""
    return np.exp(np.clip(INCREASE * W[..., 1:], -MAX_EXPONENT, MAX_EXPONENT))


def odds_ratios(context: Context) -> Panel:
    run, say = context.run, context.say
    ratios, firth = ratios_of(run.weights), marked_firth(run)
    count = len(ratios[0])
    drawn = [marks.rule("x", 1, color="muted", size=0.06)]
    for i, ratio in enumerate(ratios.T.astype("f4")):
        y, name = count - i, context.plane.name(i + 1)
        drawn.append(marks.note(1, y + 0.35, color="text", label=name))
        level = np.full_like(ratio, y)
        drawn.append(
            marks.arrow([np.ones_like(ratio), ratio], [level, level], color="run", shape="none")
        )
        label: Text = ["×", context.texts(ratio, "2f")]
        drawn.append(marks.dot(ratio, y, color="run", shape="circle", label=label))
        if firth is not None:
            firth_ratio = float(ratios_of(firth)[i])
            label = say("odds_ratios.firth", ratio=firth_ratio)
            drawn.append(marks.dot(firth_ratio, y - 0.25, size=0.35, label=label, **FIRTH))
    widest = max(ratios.max(), 1 / ratios.min(), 5) * 1.5
    x = axes.logarithmic(say("odds_ratios.x", increase=INCREASE), say, 1 / widest, widest)
    y_axis = axes.Axis("", 0.4, count + 0.7, ticks=((0, ""),))
    description = say("odds_ratios.description", ratios=ratios[-1])
    return Panel("odds_ratios", say("odds_ratios.title"), description, x, y_axis, drawn, [])

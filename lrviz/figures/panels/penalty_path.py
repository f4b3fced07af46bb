"""The best fit, and its loss on fresh points, as the L2 penalty grows."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from lrviz.analysis.landscape import Landscape
from lrviz.core import Array
from lrviz.core.penalties import Penalty
from lrviz.figures import axes, marks
from lrviz.figures.axes import Axis
from lrviz.figures.context import BAYES, Context
from lrviz.figures.judged import fresh_for
from lrviz.figures.marks import Mark, Style
from lrviz.figures.panel import Panel, hover
from lrviz.figures.panels.weights import STYLES
from lrviz.runs.landscapes import landscape_of
from lrviz.runs.settings import Settings

LAMBDAS = np.array([float(f"{m}e{e}") for e in range(-4, 2) for m in (1, 2, 5)] + [100])


@dataclass(frozen=True, eq=False)
class PenaltyPath:
    W: Array
    fresh: Array
    training: Array


def up_to(l2: float) -> Array:
    """The strengths that playback passes on its way to this one."""
    return np.append(LAMBDAS[l2 > LAMBDAS], l2)


def path(settings: Settings) -> PenaltyPath:
    return _path(replace(settings, l2=0))


@lru_cache(maxsize=32)
def _path(settings: Settings) -> PenaltyPath:
    plain = landscape_of(settings).problem
    W = np.array([Landscape(replace(plain, penalty=Penalty(l2))).best_fit for l2 in LAMBDAS])
    return PenaltyPath(W, fresh_for(W, settings).loss, plain.loss(W) / len(plain.t))


def path_weights(context: Context) -> Panel:
    W, bayes = path(context.settings).W, context.run.bayes
    assert bayes is not None
    curves = [(context.weight_name(i), w, STYLES[i]) for i, w in enumerate(W.T)]
    rule = marks.rule("y", bayes[1], label=context.say("mark.bayes_value", value=bayes[1]), **BAYES)
    y = axes.linear(context.say("axis.weight"), W, bayes)
    return _panel(context, "path_weights", y, curves, rule)


def path_loss(context: Context) -> Panel:
    say, found, bayes = context.say, path(context.settings), context.run.bayes
    assert bayes is not None
    curves: list[tuple[str, Array, Style]] = [
        (say("mark.training"), found.training, {"color": "second", "dash": "dash"}),
        (say("mark.fresh"), found.fresh, {"color": "run", "role": "result"}),
    ]
    bayes_loss = fresh_for(bayes[None], context.settings).loss[0]
    rule = marks.rule("y", bayes_loss, label=say("mark.bayes"), **BAYES)
    y = axes.logarithmic(say("path_loss.axis"), say, found.fresh, bayes_loss / 10)
    return _panel(context, "path_loss", y, curves, rule)


def _panel(
    context: Context, name: str, y: Axis, curves: list[tuple[str, Array, Style]], bayes: Mark
) -> Panel:
    say, l2 = context.say, context.settings.l2
    drawn = [bayes, *(marks.line(LAMBDAS, v, **style | {"label": n}) for n, v, style in curves)]
    passed = up_to(l2)
    ends = [np.array([y.low]), np.array([y.high])]
    drawn.append(marks.arrow((passed, passed), ends, color="text", size=0.08, shape="none"))
    traces = [hover(LAMBDAS, v, f"λ = %{{x}}<br>{n} %{{y:.3~g}}") for n, v, _ in curves]
    description = " ".join(
        say("by_step.description", name=n, start=v[0], end=v[-1]) for n, v, _ in curves
    )
    x = axes.logarithmic("λ", say, LAMBDAS)
    return Panel(name, say(f"{name}.title"), description, x, y, drawn, traces)

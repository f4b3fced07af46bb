"""The likelihood of a coin's tosses. It is a logistic regression with a bias and no features."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ClassVar

import numpy as np

from lrviz.content import Language
from lrviz.core import Array, model
from lrviz.core.optimizers import gradient_descent
from lrviz.engine.problem import Problem
from lrviz.figures import axes, marks
from lrviz.figures.axes import Axis
from lrviz.figures.context import BEST
from lrviz.figures.marks import PerStep
from lrviz.figures.panel import Panel, hover
from lrviz.figures.scene import Scene, playable
from lrviz.runs.fields import Field, Number, Parameters
from lrviz.runs.jobs import Jobs

MAX_TOSSES, STEPS = 50, 120
P = np.linspace(0, 1, 201)


@dataclass(frozen=True)
class Coin(Parameters):
    tosses: int = 10
    heads: int = 7

    @property
    def fields(self) -> dict[str, Field]:
        return {
            "tosses": Number(1, MAX_TOSSES, tuple(range(1, MAX_TOSSES + 1)), whole=True),
            "heads": Number(0, self.tosses, tuple(range(self.tosses + 1)), whole=True),
        }

    def changed(self, name: str, text: str) -> Coin:
        """With another number of tosses, the share of heads stays as near as it can."""
        new = super().changed(name, text)
        if name == "heads":
            return new
        return replace(new, heads=round(self.heads * new.tosses / self.tosses))


class CoinDemo:
    defaults: ClassVar[Coin] = Coin()
    panel_names: ClassVar[tuple[str, ...]] = ("likelihood", "log_likelihood")
    tosses: int
    heads: int
    tails: int
    peak: float
    highest: float
    highest_log: float
    sides: str
    log_peak: str

    def __init__(self, settings: Coin, say: Language, jobs: Jobs, **options: Any) -> None:
        self._settings, self._say = settings, say
        self.tosses, self.heads = settings.tosses, settings.heads
        self.tails, self.peak = self.tosses - self.heads, self.heads / self.tosses
        self.highest_log = float(self._log_likelihood(np.array(self.peak)))
        self.highest = float(np.exp(self.highest_log))
        self.sides = "both" if 0 < self.peak < 1 else "one"
        shares = np.arange(self.tosses + 1) / self.tosses
        shift = np.sign(shares[self._log_likelihood(shares).argmax()] - self.peak)
        self.log_peak = {-1: "left", 0: "same", 1: "right"}[int(shift)]

    def _log_likelihood(self, p: Array) -> Array:
        """A side that never came up adds nothing, even where its probability is 0."""
        sides = (self.heads, p), (self.tails, 1 - p)
        with np.errstate(divide="ignore"):
            return np.asarray(sum(count * np.log(chance) for count, chance in sides if count))

    def scene(self, panels: list[str]) -> Scene:
        say = self._say
        problem = Problem(
            np.ones((self.tosses, 1)), np.repeat([1.0, 0.0], [self.heads, self.tails])
        )
        start = np.array([-1.4 if self.peak >= 0.5 else 1.4])
        path = gradient_descent(
            partial(model.gradient, problem.X, problem.t), start, 1 / self.tosses
        )
        W = np.vstack([start, np.fromiter(path, np.dtype((float, 1)), STEPS)])
        p, J = model.sigmoid(W[:, 0]), problem.loss(W)
        along = {"likelihood": np.exp(-J), "log_likelihood": -J}
        readouts: list[marks.Text] = [
            ["p = ", PerStep(say.each(p, "2f"))],
            ["L = ", PerStep(say.each(np.exp(-J), "3g"))],
            ["log L = ", PerStep(say.each(-J, "2f"))],
        ]
        drawn = [self._panel(name, p, along[name]) for name in panels]
        return playable(self._settings, np.arange(len(W)), W, J, readouts, drawn, say)

    def _panel(self, name: str, p: Array, along: Array) -> Panel:
        say, curve = self._say, np.maximum(self._log_likelihood(P), -1000)
        if name == "likelihood":
            # As a share of the peak, since L itself is too small a number for an axis.
            curve, along = np.exp(curve) / self.highest, along / self.highest
            y = Axis("L", 0, 1.15, ticks=((0, "0"), (1, say.significant(self.highest, 2))))
        else:
            y = axes.linear("log L", self.highest_log, 1.5 * along.min())
        role: marks.Role = "curve" if name == "likelihood" else "result"
        label = say("coin.peak", p=self.peak)
        drawn = [
            marks.line(P, curve, color="contour", size=0.22, role=role),
            marks.rule("x", self.peak, label=label, **BEST),
            marks.dot(p, along, color="run", shape="circle", size=0.55),
        ]
        values = self._log_likelihood(P[1:-1])
        exact = np.exp(values) if name == "likelihood" else values
        trace = hover(
            P[1:-1], curve[1:-1], f"p = %{{x:.2f}}<br>{y.title} = %{{customdata[0]:.3~g}}", exact
        )
        return Panel(name, say(f"coin.{name}"), label, Axis("p", -0.03, 1.03), y, drawn, [trace])

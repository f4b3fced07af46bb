"""The chain rule for one point, as a chain along which the derivative flows back to a weight."""

from dataclasses import replace
from typing import Any, ClassVar

import numpy as np

from lrviz.content import Language
from lrviz.core import Array, model
from lrviz.course.demos.run import RunDemo
from lrviz.figures import marks
from lrviz.figures.context import Context
from lrviz.figures.marks import Mark, PerStep
from lrviz.figures.panel import Panel, diagram
from lrviz.figures.panels.worked import numbered
from lrviz.figures.scene import Scene, run_scene, with_counter
from lrviz.runs.jobs import Jobs
from lrviz.runs.settings import Settings

LINKS = ("J", "y", "a", "w₁")  # in the order in which the derivative passes them


class ChainDemo(RunDemo):
    """It follows the point that pulls hardest, at the starting weights."""

    panel_names: ClassVar[tuple[str, ...]] = ("numbered", "chain")
    label: int
    probability: float
    factors: Array
    products: Array

    def __init__(self, settings: Settings, say: Language, jobs: Jobs, **options: Any) -> None:
        super().__init__(settings, say, jobs, **options)
        x, t = self.run.problem.X[self.strongest - 1], self.run.problem.t[self.strongest - 1]
        a = x @ self.w[0]
        y, not_y = float(model.sigmoid(a)), float(model.sigmoid(-a))
        self.label, self.probability = int(t), y
        self._values = [float(model.point_losses(a, t)), y, a, self.w[0, 1]]
        self.factors = np.array(
            [-1 / max(y, 1e-300) if t else 1 / max(not_y, 1e-300), y * not_y, x[1]]
        )
        self.products = np.asarray(np.cumprod(self.factors))

    def scene(self, panels: list[str]) -> Scene:
        start = [0] * len(LINKS)
        run = replace(self.run, steps=self.run.steps[start], weights=self.w[start])
        context = replace(self._context, jobs=Jobs(run))
        makers = [self._chain if name == "chain" else numbered for name in panels]
        scene = run_scene(context, makers)
        scene["readouts"] = []
        passed = [str(count) for count in range(len(LINKS))]
        return with_counter(scene, context.say("chain.passed"), passed, seconds=6)

    def _chain(self, context: Context) -> Panel:
        say, heights = context.say, np.arange(len(LINKS), dtype=float)
        drawn: list[Mark] = []
        for i, (name, value) in enumerate(zip(LINKS, self._values, strict=True)):
            drawn.append(marks.note(1, i, size=1.15, label=f"{name} = {say.fixed(value, 2)}"))
        for i, (factor, product) in enumerate(zip(self.factors, self.products, strict=True)):
            # A product is written down once the derivative has come that far.
            result = f"∂J/∂{LINKS[i + 1]} = {say.fixed(product, 2)}"
            reached = PerStep([""] * (i + 1) + [result] * (len(LINKS) - i - 1))
            link = f"∂{LINKS[i]}/∂{LINKS[i + 1]} = {say.significant(factor, 4)}"
            ends = np.array([[i + 0.82], [i + 0.18]])
            drawn += [
                marks.arrow(list(np.ones((2, 1))), list(ends), color="muted"),
                marks.note(3.9, i + 0.5, color="text", size=1.05, label=f"× {link}"),
                marks.note(3.9, i + 1, color="run", size=1.05, label=[reached]),
            ]
        drawn.append(marks.trail(np.full(len(LINKS), 2.15), heights, color="run", shape="circle"))
        title = say("chain.title", point=self.strongest)
        description = say("chain.description", factors=self.factors)
        return diagram("chain", title, description, (0, 5.6), (-0.3, 3.3), drawn)

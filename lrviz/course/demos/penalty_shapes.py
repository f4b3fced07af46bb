"""Why L1 makes a weight exactly 0 and L2 does not: a diamond and a circle on a contour of J."""

from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar

import numpy as np

from lrviz.content import Language
from lrviz.core import Array
from lrviz.course.demos.mirrored import MirroredClasses
from lrviz.figures import marks
from lrviz.figures.axes import Axis
from lrviz.figures.context import BEST
from lrviz.figures.contours import outlines
from lrviz.figures.marks import Mark, Style
from lrviz.figures.panel import ONE_SCALE, Panel
from lrviz.figures.scene import Scene, playable, with_counter
from lrviz.runs.fields import Field, Parameters, evenly
from lrviz.runs.jobs import Jobs

# The second feature says little about the class.
POINTS = MirroredClasses(50, (0.6, 0.3), seed=1)
W1, W2 = Axis("w₁", -1.3, 2.5), Axis("w₂", -1.3, 1.9)
L2_TRIED = np.geomspace(1000, 0.1, 80)


@dataclass(frozen=True)
class PenaltyShapes(Parameters):
    l1: int = 16

    @property
    def fields(self) -> dict[str, Field]:
        return {"l1": evenly(2, 24, 2)}


_minimum = cache(POINTS.minimum)


class ShapesDemo:
    """A diamond and a circle grow until each touches the same contour of J."""

    defaults: ClassVar[PenaltyShapes] = PenaltyShapes()
    panel_names: ClassVar[tuple[str, ...]] = ("shapes",)
    l1_weights: Array
    l2_weights: Array
    touch: str

    def __init__(self, settings: PenaltyShapes, say: Language, jobs: Jobs, **options: Any) -> None:
        self._settings, self._say = settings, say
        self.l1_weights = _minimum(l1=settings.l1)
        self._level = float(POINTS.loss(self.l1_weights))
        # The L2 penalty whose minimum has that same J.
        reached = POINTS.loss(np.array([_minimum(l2) for l2 in L2_TRIED]))
        self.l2_weights = _minimum(
            float(np.exp(np.interp(-self._level, -reached, np.log(L2_TRIED))))
        )
        self.touch = "side" if self.l1_weights.all() else "corner"

    def scene(self, panels: list[str]) -> Scene:
        say, grown = self._say, np.linspace(0.3, 1, 15)
        w1, w2 = np.linspace(W1.low, 2 * W1.high, 90), np.linspace(-2.5, 3.5, 90)
        J = POINTS.loss(np.stack(np.meshgrid(w1, w2), axis=-1))
        contour = outlines(w1, w2, J, [self._level])[0][1]
        drawn = [
            marks.rule("x", 0, color="muted", size=0.05),
            marks.rule("y", 0, color="muted", size=0.05),
            marks.areas([contour], color="contour"),
            marks.line(
                *contour.T, color="contour", size=0.2, label=f"J = {say.fixed(self._level, 1)}"
            ),
            marks.dot(*_minimum(), size=0.5, label=say("shapes.no_penalty"), **BEST),
            *self._shape(1, self.l1_weights, grown, {"color": "run", "shape": "diamond"}),
            *self._shape(
                2, self.l2_weights, grown, {"color": "bayes", "shape": "circle", "dash": "dash"}
            ),
        ]
        texts = say("shapes.title"), say("shapes.description")
        panel = Panel("shapes", *texts, W1, W2, drawn, [], layout=ONE_SCALE)
        W = np.outer(grown, self.l1_weights)
        scene = playable(self._settings, np.arange(len(W)), W, POINTS.loss(W), [], [panel], say)
        sizes = say.each(np.abs(W).sum(axis=1), "2f")
        return with_counter(scene, "|w₁| + |w₂| =", sizes, seconds=4)

    def _shape(self, order: int, w: Array, grown: Array, style: Style) -> list[Mark]:
        """All the weights with the same penalty as w, and w itself."""
        angles = np.linspace(0, 2 * np.pi, 5 if order == 1 else 49)
        size = np.linalg.norm(w, order) * grown
        label = f"L{order} {self._say.format_field(w, '2f')}"
        return [
            marks.morph(np.outer(size, np.cos(angles)), np.outer(size, np.sin(angles)), **style),
            marks.dot(*w, **style | {"label": label, "role": "result"}),
        ]

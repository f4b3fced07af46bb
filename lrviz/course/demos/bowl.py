"""The surface of J over two weights, which tilts until it is seen from above, as a contour map."""

from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar

import numpy as np

from lrviz.content import Language
from lrviz.core import Array
from lrviz.course.demos.by_hand import best_weights, loss
from lrviz.figures import marks
from lrviz.figures.context import BEST
from lrviz.figures.panel import diagram
from lrviz.figures.scene import Scene, playable, with_counter
from lrviz.runs.fields import Field, Parameters, evenly
from lrviz.runs.jobs import Jobs

TILTS = np.radians(np.linspace(18, 90, 13))  # how far above the floor the eye is
ANGLES = np.linspace(0, 2 * np.pi, 49)
TOP = 9.0  # how far the highest ring is above the minimum of J
RIB = TOP * np.linspace(0, 1, 12) ** 2  # the heights along a line from the bottom to the rim
HEIGHT = 5.5  # of that ring as it is drawn, in the units of the weights


@dataclass(frozen=True)
class Bowl(Parameters):
    rings: int = 6

    @property
    def fields(self) -> dict[str, Field]:
        return {"rings": evenly(3, 10, 1)}


@cache
def _ring(rise: float) -> Array:
    """The weights at which J is this far above its minimum, one pair for each of the angles."""
    directions = np.column_stack([np.cos(ANGLES), np.sin(ANGLES)])
    best, distances = best_weights(), np.linspace(0, 3, 100) ** 2
    rises = loss(best + directions[:, None] * distances[:, None]) - loss(best)
    reach = np.array([np.interp(rise, along, distances) for along in rises])
    return np.asarray(best + reach[:, None] * directions)


def _projected(weights: Array, rise: float | Array) -> tuple[Array, Array]:
    """Where these places of the surface are in the picture, with a row for each tilt."""
    w1, w2 = (weights - best_weights()).T
    up = np.outer(np.sin(TILTS), w2) + np.cos(TILTS)[:, None] * HEIGHT * (rise / TOP - 0.4)
    return np.broadcast_to(w1, up.shape), up


class BowlDemo:
    defaults: ClassVar[Bowl] = Bowl()
    panel_names: ClassVar[tuple[str, ...]] = ("bowl",)
    spacing: float
    crowded_side: str

    def __init__(self, settings: Bowl, say: Language, jobs: Jobs, **options: Any) -> None:
        self._settings, self._say = settings, say
        self.spacing = TOP / settings.rings
        self._rises = np.arange(settings.rings + 1) * self.spacing
        self._rings = np.array([_ring(rise) for rise in self._rises])
        gaps = np.linalg.norm(self._rings[-1] - self._rings[-2], axis=1)
        reach = np.linalg.norm(self._rings[-1] - best_weights(), axis=1)
        self._sides = {"steep": int(reach.argmin()), "gentle": int(reach.argmax())}
        self.crowded_side = min(self._sides, key=lambda side: gaps[self._sides[side]])

    def scene(self, panels: list[str]) -> Scene:
        say, rings, rises, best = self._say, self._rings, self._rises, best_weights()
        ribs = np.array([_ring(rise) for rise in RIB]).swapaxes(0, 1)
        drawn = [
            marks.morph(*_projected(rib, RIB), color="muted", size=0.04) for rib in ribs[:-1:4]
        ]
        for ring, rise in zip(rings[1:], rises[1:], strict=True):
            drawn.append(marks.morph(*_projected(ring, rise), color="contour", size=0.16))
        x, y = _projected(best[None], 0)
        drawn.append(marks.dot(x[:, 0], y[:, 0], size=0.5, label=say("bowl.lowest"), **BEST))
        for side, index in self._sides.items():
            x, y = _projected(ribs[index], RIB)
            label = say(f"bowl.{side}")
            drawn += [
                marks.morph(x, y, color="run", size=0.2),
                marks.dot(x[:, -1], y[:, -1], color="run", shape="circle", size=0.25, label=label),
            ]
        x, y = _projected(np.vstack([best, rings[-1]]), np.r_[0, [TOP] * len(ANGLES)])
        bounds = (x.min() - 1, x.max() + 1), (y.min() - 0.7, y.max() + 0.7)
        panel = diagram("bowl", say("bowl.title"), say("bowl.description"), *bounds, drawn)
        W = np.tile(best, (len(TILTS), 1))
        scene = playable(self._settings, np.arange(len(W)), W, loss(W), [], [panel], say)
        degrees = [f"{tilt:.0f}°" for tilt in np.degrees(TILTS)]
        return with_counter(scene, say("bowl.tilt"), degrees, seconds=5)

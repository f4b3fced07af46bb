"""The sets of panels that the lab can switch between."""

from collections.abc import Callable
from dataclasses import dataclass

from lrviz import sweeps
from lrviz.figures import fresh
from lrviz.figures.boundary import boundary
from lrviz.figures.coefficients import coefficients
from lrviz.figures.growth import angle, length
from lrviz.figures.loss import loss
from lrviz.figures.many import by_rate, by_separation, by_start
from lrviz.figures.panel import Panel, Table
from lrviz.figures.profile import profile
from lrviz.figures.subject import Subject
from lrviz.figures.surface import surface
from lrviz.figures.trajectory import trajectory
from lrviz.figures.weights import weights
from lrviz.settings import Settings

Maker = Callable[[Subject], Panel | Table]


@dataclass(frozen=True)
class View:
    panels: tuple[Maker, ...]
    possible: Callable[[Settings], bool] = lambda _: True


VIEWS = {
    "run": View((boundary, trajectory, loss, weights)),
    "growth": View((boundary, trajectory, length, angle)),
    "confidence": View(
        (profile, fresh.confusion, fresh.fresh_loss, fresh.accuracy), fresh.possible
    ),
    "surface": View((boundary, surface, loss, weights)),
    "many": View((by_start, by_separation, by_rate), sweeps.possible),
    "table": View((boundary, coefficients)),
}
FIRST_VIEW = next(iter(VIEWS))


def views_for(settings: Settings) -> list[str]:
    return [name for name, view in VIEWS.items() if view.possible(settings)]

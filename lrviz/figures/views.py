"""The sets of panels that the lab can switch between."""

from collections.abc import Callable

from lrviz.figures.boundary import boundary
from lrviz.figures.fresh import accuracy, confusion, fresh_loss
from lrviz.figures.growth import angle, length
from lrviz.figures.loss import loss
from lrviz.figures.many import by_rate, by_separation, by_start
from lrviz.figures.panel import Panel
from lrviz.figures.profile import profile
from lrviz.figures.subject import Subject
from lrviz.figures.surface import surface
from lrviz.figures.trajectory import trajectory
from lrviz.figures.weights import weights

VIEWS: dict[str, tuple[Callable[[Subject], Panel], ...]] = {
    "run": (boundary, trajectory, loss, weights),
    "growth": (boundary, trajectory, length, angle),
    "confidence": (profile, confusion, fresh_loss, accuracy),
    "surface": (boundary, surface, loss, weights),
    "many": (by_start, by_separation, by_rate),
}

"""The registry of panels, and the sets of them that the lab can switch between."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import wraps

from lrviz.figures.context import Context
from lrviz.figures.judged import is_exact
from lrviz.figures.panel import AnyPanel, Panel
from lrviz.figures.panels import bayes, curves, fresh, worked
from lrviz.figures.panels.boundary import boundary
from lrviz.figures.panels.by_degree import by_degree
from lrviz.figures.panels.coefficients import coefficients
from lrviz.figures.panels.excess import excess, excess_by_work
from lrviz.figures.panels.growth import angle, length
from lrviz.figures.panels.loss import loss
from lrviz.figures.panels.many import by_rate, by_separation, by_start
from lrviz.figures.panels.odds_ratios import odds_ratios
from lrviz.figures.panels.predictions import first_rows, probabilities
from lrviz.figures.panels.profile import profile
from lrviz.figures.panels.ravine import ravine
from lrviz.figures.panels.surface import surface
from lrviz.figures.panels.trajectory import trajectory
from lrviz.figures.panels.weights import weights
from lrviz.runs import sweeps
from lrviz.runs.fields import Choice
from lrviz.runs.settings import Settings

Maker = Callable[[Context], AnyPanel]  # the function's name is the panel's name


@dataclass(frozen=True)
class View:
    panels: tuple[Maker, ...]
    possible: Callable[[Settings], bool] = lambda _: True
    exact_panels: tuple[Maker, ...] = ()  # added where results on fresh points are known exactly

    def panels_for(self, settings: Settings) -> tuple[Maker, ...]:
        return self.panels + self.exact_panels if is_exact(settings) else self.panels


def _half_height(make: Callable[[Context], Panel]) -> Maker:
    return wraps(make)(lambda context: replace(make(context), small=True))


VIEWS = {
    "run": View((boundary, trajectory, loss, weights)),
    "growth": View((boundary, trajectory, length, angle)),
    "confidence": View(
        (
            boundary,
            *map(_half_height, (fresh.confusion, curves.roc, fresh.fresh_loss, curves.calibration)),
        ),
        exact_panels=(fresh.accuracy, _half_height(profile)),
    ),
    "surface": View((boundary, surface, loss, weights)),
    "many": View((by_start, by_separation, by_rate), sweeps.possible),
    "table": View((boundary, coefficients)),
}
# Every panel by name: those of the views, and those that only the lessons show.
PANELS: dict[str, Maker] = {
    make.__name__: make
    for make in (
        *(boundary, trajectory, loss, weights, length, angle, surface, coefficients),
        *(profile, fresh.confusion, fresh.fresh_loss, fresh.accuracy),
        *(curves.roc, curves.calibration, by_start, by_separation, by_rate),
        *(worked.numbered, worked.chain_rule, worked.matrices, worked.pulls, worked.check),
        *(worked.printout, worked.likelihoods),
        *(by_degree, ravine, excess, excess_by_work, first_rows, probabilities, odds_ratios),
        *(bayes.two_answers, bayes.comparison),
    )
}
FIRST_VIEW = next(iter(VIEWS))


def panels_of(view: str, settings: Settings) -> tuple[Maker, ...]:
    """The panels of a view that a caller has named, or the one panel that has that name."""
    views = {name: VIEWS[name].panels_for(settings) for name in views_for(settings)}
    alone = {make.__name__: (make,) for makers in views.values() for make in makers}
    known = views | {name: makers for name, makers in alone.items() if name not in views}
    return known[Choice(tuple(known)).read("view", view)]


def views_for(settings: Settings) -> list[str]:
    return [name for name, view in VIEWS.items() if view.possible(settings)]

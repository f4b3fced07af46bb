"""See gradient descent fit a logistic regression."""

from lrviz.analysis.separation import Separation
from lrviz.api import best_fit, cross_entropy, firth, fit, separation, show
from lrviz.checker import check
from lrviz.errors import InputError
from lrviz.runs.outcome import Outcome
from lrviz.runs.run import Run

__all__ = [
    "InputError",
    "Outcome",
    "Run",
    "Separation",
    "best_fit",
    "check",
    "cross_entropy",
    "firth",
    "fit",
    "separation",
    "show",
]

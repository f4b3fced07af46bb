"""See gradient descent fit a logistic regression."""

from lrviz.analysis.run import Outcome
from lrviz.analysis.separation import Separation
from lrviz.api import Run, best_fit, cross_entropy, fit, separation
from lrviz.errors import InputError

__all__ = [
    "InputError",
    "Outcome",
    "Run",
    "Separation",
    "best_fit",
    "cross_entropy",
    "fit",
    "separation",
]

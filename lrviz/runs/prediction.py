"""What a run's last weights say of new rows."""

import warnings
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lrviz.analysis.evaluation import cutoff
from lrviz.content import language
from lrviz.core import Array, model
from lrviz.data import inputs
from lrviz.data.dataset import Source, check_degree
from lrviz.runs.run import Run
from lrviz.runs.settings import FIELDS, Settings

GENERATED_SOURCES = (Source("x1"), Source("x2"))


def sources_of(settings: Settings) -> tuple[Source, ...]:
    """The columns that a new row must have."""
    table = settings.table
    if table is None:
        return GENERATED_SOURCES
    return table.sources or tuple(map(Source, table.names))


def scores(run: Run, X: Array) -> Array:
    """The score of each row, or NaN if it lacks a value. X is encoded, without extra terms."""
    settings = run.settings
    check_degree(X, settings.plain_names, settings.degree, tiny_allowed=True)
    return np.asarray(model.with_ones(settings.with_terms(X)) @ run.weights[-1])


def probabilities(a: Array) -> Array:
    return np.where(np.isnan(a), np.nan, model.sigmoid(np.nan_to_num(a)))


def predict_proba(run: Run, X: ArrayLike) -> Array:
    return probabilities(_scores_of_input(run, X))


def predict(run: Run, X: ArrayLike, threshold: float) -> NDArray[Any]:
    limit = cutoff(FIELDS["threshold"].read("threshold", str(threshold)))
    a, table = _scores_of_input(run, X), run.settings.table
    labels = np.array([table.negative if table else 0, run.positive, None], object)
    if np.isnan(a).any():
        return np.asarray(labels[np.where(np.isnan(a), 2, a > limit)])
    # One array type for both labels would turn a number beside a text into text.
    pair = np.array(labels[:2].tolist()) if type(labels[0]) is type(labels[1]) else labels
    return np.asarray(pair[(a > limit).astype(np.intp)])


def _scores_of_input(run: Run, X: ArrayLike) -> Array:
    a = scores(run, inputs.new_rows(X, sources_of(run.settings)))
    if count := int(np.isnan(a).sum()):
        warnings.warn(language("en")("prediction.incomplete", count=count), stacklevel=4)
    return a

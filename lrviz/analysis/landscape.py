"""The facts about a problem that hold whatever the start, the rate or the number of steps."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lrviz.analysis import inference
from lrviz.analysis.best_fit import minimum
from lrviz.analysis.firth import firth
from lrviz.analysis.margin import max_margin
from lrviz.analysis.separation import Certificate, Separation, certificate
from lrviz.core import Array
from lrviz.engine.problem import Problem
from lrviz.engine.scaling import Scaling


@dataclass(frozen=True, eq=False)
class Landscape:
    """Each fact is worked out when first asked for. Weights are in the data's own units."""

    problem: Problem
    standardize: bool = False
    same_data: Landscape | None = None  # which may already know the facts about the data
    indicators: Sequence[slice] = ()  # for each text column, the features that it became

    @cached_property
    def scaling(self) -> Scaling:
        return (Scaling.standard if self.standardize else Scaling.none)(self.problem)

    @cached_property
    def working(self) -> Problem:
        """The problem that the optimiser works on: the standardised one, if that was asked for."""
        return self.scaling.applied_to(self.problem) if self.standardize else self.problem

    @cached_property
    def certificate(self) -> Certificate:
        if self.same_data:
            return self.same_data.certificate
        return certificate(self.problem.X, self.problem.t)

    @property
    def separation(self) -> Separation:
        return self.certificate.verdict

    @cached_property
    def separating_columns(self) -> dict[int, float]:
        """The columns that cause the separation, if any, each with its standard deviation.

        A text column's reference level has no indicator, but it can be the cause like any other
        level. Those are numbered on from the last column of X.
        """
        if self.same_data:
            return self.same_data.separating_columns
        if self.separation is Separation.NONE:
            return {}
        X, t = self.problem.X, self.problem.t
        # Each reference level whose rows are all of one class is given an indicator.
        references = (~X[:, 1:][:, columns].any(axis=1) for columns in self.indicators)
        pure = {j: rows for j, rows in enumerate(references, X.shape[1]) if len(set(t[rows])) == 1}
        numbers = [*range(X.shape[1]), *pure]
        X = np.column_stack([X, *pure.values()]) if pure else X
        return {numbers[j]: float(X[:, j].std()) for j in inference.separating_columns(X, t)}

    @cached_property
    def separating_weights(self) -> list[int]:
        """Like `separating_columns`, but a reference level is replaced by columns of X."""
        if self.same_data:
            return self.same_data.separating_weights
        if all(j < self.problem.X.shape[1] for j in self.separating_columns):
            return list(self.separating_columns)
        return inference.separating_columns(self.problem.X, self.problem.t)

    @cached_property
    def best_fit(self) -> Array | None:
        """The minimiser, or None where the objective falls for ever."""
        if self.problem.penalty or self.separation is Separation.NONE:
            return minimum(self.problem)
        return None

    @cached_property
    def standard_errors(self) -> Array | None:
        """The best fit's standard errors. None under a penalty, which biases the weights."""
        if self.problem.penalty or self.best_fit is None:
            return None
        return inference.standard_errors(self.problem, self.best_fit)

    @property
    def intervals(self) -> Array | None:
        """95% intervals for the best fit, where it has standard errors."""
        errors, w = self.standard_errors, self.best_fit
        return None if errors is None or w is None else inference.intervals(w, errors)

    @property
    def p_values(self) -> Array | None:
        errors, w = self.standard_errors, self.best_fit
        return None if errors is None or w is None else inference.p_values(w, errors)

    @cached_property
    def firth(self) -> Array | None:
        """Firth's estimate, which takes no account of a penalty. None where it is undefined."""
        if self.same_data:
            return self.same_data.firth
        return firth(self.problem.X, self.problem.t)

    @cached_property
    def max_margin(self) -> Array | None:
        """The maximum-margin direction, where the separation is complete."""
        if self.best_fit is not None or self.separation is not Separation.COMPLETE:
            return None
        v = max_margin(self.working.X, self.working.t)
        # Features of wildly different sizes can leave a margin that is lost in rounding.
        return None if self.working.mistakes(v[None])[0] else self.scaling.to_data(v)

    @cached_property
    def safe_rate(self) -> float:
        """Below this rate every step goes downhill: 8/σ_max(X)² for a plain summed J.

        It is 2 over the sharpest curvature anywhere, and that is at w = 0, where y(1 − y) = ¼.
        """
        return self._max_rate(self.working.hessian(np.zeros(self.problem.X.shape[1])))

    @cached_property
    def stable_rate(self) -> float | None:
        """Above this rate descent cannot settle in the minimum: 2 over the curvature there."""
        if self.best_fit is None:
            return None
        moving = (self.best_fit != 0) | (self.problem.l1 == 0)  # L1 holds its zeros still
        hessian = self.working.hessian(self.scaling.from_data(self.best_fit))
        return self._max_rate(hessian[np.ix_(moving, moving)])

    @staticmethod
    def _max_rate(hessian: Array) -> float:
        sharpest = float(np.linalg.eigvalsh(hessian).max(initial=0))
        return 2 / sharpest if sharpest else np.inf

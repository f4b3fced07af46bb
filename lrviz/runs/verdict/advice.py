"""What to try next. Each function yields advice only where it is proved or has been tried."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from lrviz.analysis.separation import Separation
from lrviz.data.edits import MAX_EDITS, Edit
from lrviz.data.terms import TERMS
from lrviz.runs.fields import Number
from lrviz.runs.landscapes import landscape_of, rate_of, rounded_down
from lrviz.runs.outcome import Outcome
from lrviz.runs.run import Run
from lrviz.runs.settings import ITERATIONS, Settings
from lrviz.runs.verdict.sentence import Sentence

AUTOMATIC_RATE = {"learning_rate": "auto"}


def to_get_a_minimum(run: Run) -> Iterator[Sentence]:
    settings = run.settings
    l2 = _suitable_l2(run)
    if l2 and _allows(settings, "l2", l2):
        changes, stability = {"l2": repr(l2)}, run.optimizer.stability
        if stability and settings.learning_rate is not None:
            limit = landscape_of(replace(settings, l2=l2)).stable_rate
            if limit and run.rate > stability * limit / 2:
                changes |= AUTOMATIC_RATE
        yield Sentence("try_l2_automatic" if len(changes) > 1 else "try_l2", changes, l2=l2)


def to_overlap(run: Run) -> Iterator[Sentence]:
    """In the plane, a point that is surrounded by the other class ends any separation."""
    settings = run.settings
    X, t = run.problem.X[:, 1:], run.problem.t
    editable = not settings.table and not settings.extra_terms and len(settings.edits) < MAX_EDITS
    if editable and t.sum() >= 3:
        row = np.flatnonzero(~settings.held_out())[t.argmin()]  # edits count all the points
        move = Edit("move", int(row), tuple(X[t == 1].mean(axis=0).tolist()))
        yield Sentence("try_dragging", {"edits": ",".join(map(str, (*settings.edits, move)))})


def _suitable_l2(run: Run) -> float:
    """The λ that acts on this data as λ = 1 does on the lecture's 100 points, of spread near 1.

    A weight is inversely proportional to its feature's units, so λ goes with their square.
    """
    spread = 1.0
    if run.settings.table:
        spread = min(run.landscape.separating_columns.values())
    return float(f"{spread**2 * run.problem.scale * len(run.problem.t) / 100:.1g}")


def to_watch_growth(run: Run) -> Iterator[Sentence]:
    longer = run.extended
    now, later = (float((r.weights[-1, 1:] ** 2).sum()) for r in (run, longer))
    if later > 1.1 * now:
        steps = longer.steps[-1]
        yield Sentence("try_longer", {"iterations": str(steps)}, steps=steps)


def to_fit_the_shape(run: Run) -> Iterator[Sentence]:
    """The feature that a curved shape needs, if with it the best fit has half as many wrong."""
    settings, wrong = run.settings, run.problem.mistakes(run.weights[-1:])[0]
    term = settings.shape.needed_term
    if not term or TERMS[term] in settings.extra_terms or wrong <= len(run.problem.t) / 5:
        return
    changes = {"terms": ",".join((*settings.terms, term))}
    extended = landscape_of(settings.changed("terms", changes["terms"]))
    if extended.best_fit is None:
        helps = extended.separation is Separation.COMPLETE
    else:
        helps = extended.problem.mistakes(extended.best_fit[None])[0] <= wrong / 2
    if helps:
        yield Sentence("wrong_shape", wrong=int(run.wrong[-1]))
        yield Sentence("try_feature", changes, term=Sentence(f"term.{term}"))


def to_run_longer(run: Run) -> Iterator[Sentence]:
    settings = run.settings
    if run.plain and run.rate <= run.guaranteed_rate:
        more = min(10 * settings.iterations or 10, int(ITERATIONS.high), settings.max_iterations)
        if more > settings.iterations:
            yield Sentence("try_more", {"iterations": str(more)})
        return
    longer = run.extended
    changes = {"iterations": str(longer.steps[-1])}
    if longer.outcome is Outcome.CONVERGED:
        yield Sentence("try_enough", changes, steps=longer.steps[-1])
    elif longer.outcome is Outcome.CONVERGING and longer.objectives[-1] < run.objectives[-1]:
        yield Sentence("try_more", changes)


def about_decay(run: Run) -> Iterator[Sentence]:
    """Whether the same run ends closer to the minimum with a constant rate, or further."""
    if run.settings.iterations > run.trial_steps:
        return
    constant = run.rerun(decay=0.0)
    if constant.overflowed or constant.objectives[-1] > run.objectives[-1]:
        yield Sentence("decay_helps")
    elif constant.objectives[-1] < run.objectives[-1]:
        yield Sentence("try_constant", {"decay": "0"})


def to_speed_up(run: Run) -> Iterator[Sentence]:
    rate = rate_of(replace(run.settings, learning_rate=None))
    if run.plain and rate >= 2 * run.rate and _allows(run.settings, "learning_rate", rate):
        yield Sentence("try_larger", {"learning_rate": repr(rate)}, rate=rate)


def to_stabilize(run: Run) -> Iterator[Sentence]:
    """A rate for a run that oscillates or diverges."""
    settings = run.settings
    if not settings.takes("learning_rate"):
        return
    rate = rounded_down(run.guaranteed_rate or min(run.rate / 10, run.landscape.safe_rate))
    changes = {"learning_rate": repr(rate)}
    in_range = _allows(settings, "learning_rate", rate)
    if run.plain:
        lowered = Sentence("J_with_penalty" if run.problem.penalty else "J")
        key = "try_safe" if in_range else "try_automatic"
        yield Sentence(key, changes if in_range else AUTOMATIC_RATE, rate=rate, lowered=lowered)
    elif in_range and run.guaranteed_rate:
        yield Sentence("try_sure", changes, rate=rate)
    elif in_range and settings.iterations <= run.trial_steps:
        slower = run.rerun(learning_rate=rate)
        if not slower.overflowed and slower.objectives[-1] < run.objectives[-1]:
            yield Sentence("try_smaller", changes, rate=rate)


def _allows(settings: Settings, name: str, value: float) -> bool:
    field = settings.fields[name]
    return isinstance(field, Number) and field.low <= value <= field.high

"""What to try next. Each function yields advice only where it is proved or has been tried."""

from collections.abc import Iterator
from dataclasses import replace

from lrviz.analysis.run import Outcome
from lrviz.analysis.separation import Separation
from lrviz.edits import MOST_EDITS, Edit
from lrviz.fields import Number
from lrviz.settings import ITERATIONS, Settings
from lrviz.trial import Trial, landscape, method, rounded_down, separating_features
from lrviz.verdict.sentence import Sentence

AUTOMATIC = {"learning_rate": "auto"}


def to_get_a_minimum(trial: Trial) -> Iterator[Sentence]:
    settings, run = trial.settings, trial.run
    l2 = _suitable_l2(trial)
    if l2 and _allows(settings, "l2", l2):
        changes, stability = {"l2": repr(l2)}, run.method.optimizer.stability
        if stability and settings.learning_rate is not None:
            limit = landscape(replace(settings, l2=l2)).stable_rate
            changes |= AUTOMATIC if limit and run.method.rate > stability * limit / 2 else {}
        yield Sentence("try_l2_automatic" if len(changes) > 1 else "try_l2", changes, l2=l2)

    # In the plane, a point that is surrounded by the other class ends any separation.
    X, t = trial.problem.X[:, 1:], trial.problem.t
    editable = not settings.table and not settings.terms and len(settings.edits) < MOST_EDITS
    if editable and t.sum() >= 3:
        move = Edit("move", int(t.argmin()), tuple(X[t == 1].mean(axis=0).tolist()))
        yield Sentence("try_dragging", {"edits": ",".join(map(str, (*settings.edits, move)))})


def _suitable_l2(trial: Trial) -> float:
    """As strong as λ = 1 is on the lecture's 100 points, whose features have a spread near 1.

    A weight is inversely proportional to its feature's units, so λ goes with their square.
    """
    spread = 1.0
    if trial.settings.table:
        spread = min(separating_features(trial.settings).values())
    return float(f"{spread**2 * trial.problem.scale * len(trial.problem.t) / 100:.1g}")


def to_watch_growth(trial: Trial) -> Iterator[Sentence]:
    run, longer = trial.run, trial.run.prolonged
    now, later = (float((r.weights[-1, 1:] ** 2).sum()) for r in (run, longer))
    if later > 1.1 * now:
        steps = longer.steps[-1]
        yield Sentence("try_longer", {"iterations": str(steps)}, steps=steps)


def to_fit_the_shape(trial: Trial) -> Iterator[Sentence]:
    """The feature that a curved shape needs, if with it the best fit has half as many wrong."""
    settings, wrong = trial.settings, int(trial.run.wrong[-1])
    cure = settings.shape.cure
    if not cure or cure in settings.terms or wrong <= len(trial.problem.t) / 5:
        return
    changes = {"terms": ",".join((*settings.terms, cure))}
    cured = landscape(settings.changed("terms", changes["terms"]))
    if cured.best_fit is None:
        helps = cured.separation is Separation.COMPLETE
    else:
        helps = cured.problem.mistakes(cured.best_fit[None])[0] <= wrong / 2
    if helps:
        yield Sentence("wrong_shape", wrong=wrong)
        yield Sentence("try_feature", changes, term=Sentence(f"term.{cure}"))


def to_run_longer(trial: Trial) -> Iterator[Sentence]:
    run, settings = trial.run, trial.settings
    if run.plain and run.method.rate <= run.sure_rate:
        more = min(10 * settings.iterations or 10, int(ITERATIONS.high), settings.most_iterations)
        if more > settings.iterations:
            yield Sentence("try_more", {"iterations": str(more)})
        return
    longer = run.prolonged
    changes = {"iterations": str(longer.steps[-1])}
    if longer.outcome is Outcome.CONVERGED:
        yield Sentence("try_enough", changes, steps=longer.steps[-1])
    elif longer.outcome is Outcome.CONVERGING and longer.objectives[-1] < run.objectives[-1]:
        yield Sentence("try_more", changes)


def to_speed_up(trial: Trial) -> Iterator[Sentence]:
    run, rate = trial.run, method(replace(trial.settings, learning_rate=None)).rate
    if run.plain and rate >= 2 * run.method.rate and _allows(trial.settings, "learning_rate", rate):
        yield Sentence("try_larger", {"learning_rate": repr(rate)}, rate=rate)


def to_calm_down(trial: Trial) -> Iterator[Sentence]:
    """A rate for a run that oscillates or diverges."""
    run, settings = trial.run, trial.settings
    if not settings.takes("learning_rate"):
        return
    rate = rounded_down(run.sure_rate or min(run.method.rate / 10, trial.landscape.safe_rate))
    changes = {"learning_rate": repr(rate)}
    in_range = _allows(settings, "learning_rate", rate)
    if run.plain:
        lowered = Sentence("J_with_penalty" if trial.problem.penalty else "J")
        key = "try_safe" if in_range else "try_automatic"
        yield Sentence(key, changes if in_range else AUTOMATIC, rate=rate, lowered=lowered)
    elif in_range and run.sure_rate:
        yield Sentence("try_sure", changes, rate=rate)
    elif in_range and settings.iterations <= run.trial_steps:
        calmer = run.repeated(replace(run.method, rate=rate), settings.iterations)
        if not calmer.overflowed and calmer.objectives[-1] < run.objectives[-1]:
            yield Sentence("try_smaller", changes, rate=rate)


def _allows(settings: Settings, name: str, value: float) -> bool:
    field = settings.fields[name]
    return isinstance(field, Number) and field.low <= value <= field.high

"""Why a run went as it did. Each function yields a sentence only where that cause is at work."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from lrviz.analysis.landscape import Landscape
from lrviz.analysis.method import PLAIN
from lrviz.analysis.run import Outcome, Run
from lrviz.core import Array
from lrviz.core.penalties import Penalty
from lrviz.settings import ITERATIONS
from lrviz.trial import Trial
from lrviz.verdict.sentence import Sentence

TOO_FAR = 1.2  # times the length that the weights should have
LARGE_GAIN = 20  # in the safe rate
EARLY_STEPS = 100  # by which the momentum of the first steps has been spent


def _length(W: Array) -> Array:
    """Of the weights without the bias."""
    return np.asarray(np.linalg.norm(W[..., 1:], axis=-1))


def oversize(trial: Trial) -> float:
    """How many times longer than the true ones the final weights are, if they point its way."""
    w, true = trial.run.weights[-1], trial.bayes
    if true is None or w[1:] @ true[1:] <= 0:
        return 0.0
    return float(_length(w) / _length(true))


def _right_length(trial: Trial) -> float:
    """That of the best fit, or else of the true weights. It is ∞ where nothing can be said."""
    best = trial.landscape.best_fit
    aim = trial.bayes if best is None else best
    return np.inf if aim is None or len(aim) != 3 else float(_length(aim))


def thrown(trial: Trial) -> bool:
    """Whether one step, well past the safe rate, carried the weights far too far out."""
    run, enough = trial.run, _right_length(trial)
    if len(run.steps) < 2 or not run.method.optimizer.stability:
        return False
    start, first = run.weights[:2]
    return bool(
        run.method.rate >= 1.5 * trial.landscape.safe_rate
        and _length(first) > TOO_FAR * enough
        and _length(first - start) > max(enough, float(_length(start)))
    )


def of_large_weights(trial: Trial) -> Iterator[Sentence]:
    run, lengths = trial.run, _length(trial.run.weights)
    if carried := _carried_by_momentum(trial):
        yield carried
    elif thrown(trial):
        first = run.weights[1, 1:]
        if run.outcome is Outcome.GROWING:
            # If they have changed much since, the first step does not explain their size.
            if 0.5 < lengths[-1] / lengths[1] < 1.5:
                times = float(f"{run.method.rate / trial.landscape.safe_rate:.2g}")
                yield Sentence("thrown", times=times, first=first)
        elif run.outcome is Outcome.CONVERGED:
            yield Sentence("pulled_back", first=first)
        elif _right_length(trial) < lengths[-1] < min(lengths[1], lengths[-2]):
            yield Sentence("pulling_back", first=first)
    elif run.outcome is Outcome.GROWING and oversize(trial) >= TOO_FAR and _crept(run):
        yield Sentence("crept")


def _carried_by_momentum(trial: Trial) -> Sentence | None:
    """Momentum is the cause if it took the weights too far out, and much further than without."""
    run = trial.run
    if run.method.name != "momentum":
        return None
    peak = _length(run.weights[run.steps <= min(EARLY_STEPS, run.trial_steps)]).argmax()
    step, far = int(run.steps[peak]), run.weights[peak]
    if _length(far) <= TOO_FAR * _right_length(trial):
        return None
    plain = run.repeated(replace(run.method, name=PLAIN), step)
    if _length(far) < 1.5 * _length(plain.weights).max():
        return None
    return Sentence("momentum", step=step, far=far[1:], plain=plain.weights[-1, 1:])


def _crept(run: Run) -> bool:
    """The weights grew large in short, safe steps. At a safe rate the first is the longest."""
    if not run.plain or run.method.rate > run.landscape.safe_rate or len(run.steps) < 2:
        return False
    start, first, end = run.weights[[0, 1, -1]]
    return bool(_length(end) > 2 * max(_length(start), _length(first - start)))


def vanished_gradient(trial: Trial) -> Iterator[Sentence]:
    """Steps this short only get shorter, so the next one bounds all that follow."""
    run, landscape = trial.run, trial.landscape
    gradient = landscape.working.gradient()(landscape.scaling.from_data(run.weights[-1]))
    reach = ITERATIONS.high * run.method.rate * np.linalg.norm(landscape.scaling.to_data(gradient))
    if run.plain and reach < 0.01:
        yield Sentence("vanished", steps=ITERATIONS.high, change=0.01)


def of_slowness(trial: Trial) -> Iterator[Sentence]:
    """What holds the safe rate down, if standardising would lift it."""
    problem, safe = trial.problem, trial.landscape.safe_rate
    if trial.settings.standardize or not trial.run.method.optimizer.stability:
        return
    gain = Landscape(problem, standardize=True).safe_rate / safe
    if gain <= LARGE_GAIN:
        return
    unpenalised = Landscape(replace(problem, penalty=Penalty())).safe_rate / safe
    yield Sentence("steep_penalty" if unpenalised > 2 else "unscaled")
    changes = {"standardize": "true", "learning_rate": "auto"}
    yield Sentence("try_standardizing", changes, gain=float(f"{gain:.2g}"))


def hovers_at_the_minimum(run: Run) -> bool:
    """Whether the late steps are scattered about the best fit, and J is within 1% of its least."""
    landscape, late = run.landscape, run.steps > run.steps[-1] / 2
    assert landscape.best_fit is not None
    least = landscape.problem.objective(landscape.best_fit[None])[0]
    gaps = run.objectives[late] - least
    return bool(gaps.min() < gaps.max() / 4 and gaps.max() < least / 100)


def of_divergence(trial: Trial) -> Sentence:
    """J's gradient is bounded, so only L2 can make the weights grow geometrically."""
    run, settings = trial.run, trial.settings
    rate, stability = run.method.rate, run.method.optimizer.stability
    l2 = float(trial.landscape.working.l2.max())
    if not stability or rate * l2 < 2 * stability:
        return Sentence("overflow")
    shown = float(f"{l2:.3g}") if settings.standardize else l2
    where = Sentence("standardized_l2", l2=shown) if settings.standardize else ""
    if stability > 1:
        limit = 2 * stability
        return Sentence("swung_up", where=where, rate=rate, l2=shown, limit=limit)
    return Sentence("blown_up", where=where, rate=rate, l2=shown, factor=1 - rate * shown)

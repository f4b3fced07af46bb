"""The sentences for each outcome of a run. The first is the headline."""

from collections.abc import Iterator

import numpy as np

from lrviz.analysis.run import Outcome
from lrviz.analysis.separation import Separation
from lrviz.content import shortened
from lrviz.core import Array
from lrviz.trial import Trial, separating_features
from lrviz.verdict import advice, causes
from lrviz.verdict.sentence import Sentence

MAX_NAMED = 4  # features


def sentences(trial: Trial) -> list[Sentence]:
    if not trial.done:
        step, total = trial.run.steps[-1], trial.settings.iterations
        return [Sentence("working"), Sentence("working_body", step=step, total=total)]
    by_outcome = {
        Outcome.GROWING: _growing,
        Outcome.CONVERGED: _converged,
        Outcome.CONVERGING: _converging,
        Outcome.OSCILLATING: _oscillating,
        Outcome.DIVERGED: _diverged,
    }
    return list(by_outcome[trial.run.outcome](trial))


def _growing(trial: Trial) -> Iterator[Sentence]:
    settings, times = trial.settings, causes.oversize(trial)
    oversized = times >= causes.TOO_FAR
    yield Sentence("oversized", times=times) if oversized else Sentence("no_minimum")
    yield from causes.of_large_weights(trial)

    divider = Sentence("line" if len(settings.names) == 2 else "boundary")
    if trial.landscape.separation is Separation.QUASI_COMPLETE:
        yield Sentence("touching", divider=divider)
    else:
        yield Sentence("separable" if trial.run.wrong[-1] else "separated", divider=divider)
    if settings.table:
        names = list(map(shortened, separating_features(settings)))
        yield Sentence("culprits", columns=names[:MAX_NAMED] + ["…"] * (len(names) > MAX_NAMED))

    if not settings.takes("learning_rate"):
        yield Sentence("newton_runs_off")
    elif not oversized and not settings.table:
        further = [*causes.vanished_gradient(trial)] or [*advice.to_watch_growth(trial)]
        if further:
            yield from further
            return
    yield from advice.to_get_a_minimum(trial)


def _converged(trial: Trial) -> Iterator[Sentence]:
    w, penalty, best = trial.run.weights[-1], trial.problem.penalty, trial.landscape.best_fit
    assert best is not None
    yield Sentence("converged", at=_at(trial, w))
    if missing := [*advice.to_fit_the_shape(trial)]:
        yield from missing
        return
    yield Sentence("penalty_minimum" if penalty else "overlap_minimum")
    yield from causes.of_large_weights(trial)
    if penalty.l1 and ((w == 0) & (best == 0))[1:].any():
        yield Sentence("zeros")


def _converging(trial: Trial) -> Iterator[Sentence]:
    run, best = trial.run, trial.landscape.best_fit
    assert best is not None
    if run.method.rate > run.stable_rate:
        yield Sentence("cannot_settle")
        yield Sentence("unstable", at=_at(trial, best), limit=run.stable_rate)
        yield from advice.to_calm_down(trial)
        return

    more_steps = [*advice.to_run_longer(trial)]
    gaps = np.abs(run.weights[-1] - best)
    # The screen shows two decimals of a weight, or three digits in a table's units.
    if (gaps < 0.01 * (np.abs(best) if trial.settings.table else 1)).all():
        yield Sentence("nearly")
        yield Sentence("small_gap", gap=float(gaps.max()))
        yield from [*advice.to_fit_the_shape(trial)] or more_steps
        return
    sure = run.method.rate <= run.sure_rate
    yield Sentence("converging" if more_steps or sure else "not_arrived")
    yield Sentence("minimum_at", at=_at(trial, best))
    if slow := [*causes.of_slowness(trial)]:
        yield from slow
        return
    yield from causes.of_large_weights(trial)
    yield from more_steps
    yield from advice.to_speed_up(trial)


def _oscillating(trial: Trial) -> Iterator[Sentence]:
    run, best = trial.run, trial.landscape.best_fit
    assert best is not None
    if run.method.rate > run.stable_rate:
        yield Sentence("oscillating")
        yield Sentence("unstable", at=_at(trial, best), limit=run.stable_rate)
    elif trial.settings.takes("batch") and not run.plain:
        close = causes.hovers_at_the_minimum(run)
        yield Sentence("hovering" if close else "jittering")
        yield Sentence("batch_noise", at=_at(trial, best))
        if close:
            return
    else:
        yield Sentence("oscillating")
        yield Sentence("cycling", at=_at(trial, best), step=run.prolonged.steps[-1])
    yield from advice.to_calm_down(trial)


def _diverged(trial: Trial) -> Iterator[Sentence]:
    yield Sentence("diverged")
    yield causes.of_divergence(trial)
    yield from advice.to_calm_down(trial)


def _at(trial: Trial, w: Array) -> Sentence | str:
    """Where these weights are, if that is short enough to say."""
    return "" if len(w) > 3 else Sentence("at_table" if trial.settings.table else "at", w=w)

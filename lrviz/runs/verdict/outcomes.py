"""The sentences for each outcome of a run. The first is the headline."""

from collections.abc import Iterator

import numpy as np

from lrviz.analysis.separation import Separation
from lrviz.content import shortened
from lrviz.core import Array
from lrviz.runs.outcome import Outcome
from lrviz.runs.run import Run
from lrviz.runs.verdict import advice, causes
from lrviz.runs.verdict.sentence import Sentence

MAX_NAMED = 4  # features


def sentences(run: Run) -> list[Sentence]:
    if not run.done:
        step, total = run.steps[-1], run.settings.iterations
        return [Sentence("working"), Sentence("working_body", step=step, total=total)]
    by_outcome = {
        Outcome.GROWING: _growing,
        Outcome.CONVERGED: _converged,
        Outcome.CONVERGING: _converging,
        Outcome.OSCILLATING: _oscillating,
        Outcome.DIVERGED: _diverged,
    }
    if run.decay and run.outcome in (Outcome.CONVERGING, Outcome.OSCILLATING):
        return list(_decaying(run))
    return list(by_outcome[run.outcome](run))


def _growing(run: Run) -> Iterator[Sentence]:
    settings, times = run.settings, causes.length_ratio(run)
    oversized = times >= causes.OVERSIZED
    yield Sentence("oversized", times=times) if oversized else Sentence("no_minimum")
    overfits = [*causes.overfitting(run)]
    if not overfits:  # the verdict's box has no room for both causes
        yield from causes.of_large_weights(run)

    divider = Sentence("line" if len(settings.names) == 2 else "boundary")
    if run.landscape.separation is Separation.QUASI_COMPLETE:
        yield Sentence("touching", divider=divider)
    elif overfits:
        yield Sentence("can_separate", divider=divider)
    else:
        yield Sentence("separable" if run.wrong[-1] else "separated", divider=divider)
    if settings.table:
        names = list(map(shortened, run.separating_features))
        if len(names) > MAX_NAMED:
            names = [*names[:MAX_NAMED], "…"]
        yield Sentence("culprits", columns=names)

    if overfits:
        yield from overfits
    elif not settings.takes("learning_rate"):
        yield Sentence("newton_runs_off")
    elif not oversized and not settings.table:
        next_steps = [*causes.vanished_gradient(run)] or [*advice.to_watch_growth(run)]
        if next_steps:
            yield from next_steps
            return
    yield from advice.to_get_a_minimum(run)
    if not oversized and len(run.problem.t) > len(run.weights[-1]):
        yield Sentence("firth")
    elif not overfits:
        yield from advice.to_overlap(run)


def _converged(run: Run) -> Iterator[Sentence]:
    w, penalty, best = run.weights[-1], run.problem.penalty, run.landscape.best_fit
    assert best is not None
    yield Sentence("converged", at=_at(run, w))
    if shape_advice := [*advice.to_fit_the_shape(run)]:
        yield from shape_advice
        return
    yield Sentence("penalty_minimum" if penalty else "overlap_minimum")
    yield from [*causes.overfitting(run)] or causes.of_large_weights(run)
    if penalty.l1 and ((w == 0) & (best == 0))[1:].any():
        yield Sentence("zeros")


def _converging(run: Run) -> Iterator[Sentence]:
    best = run.landscape.best_fit
    assert best is not None
    if run.rate > run.stable_rate:
        yield Sentence("cannot_settle")
        yield Sentence("unstable", at=_at(run, best), limit=run.stable_rate)
        yield from advice.to_stabilize(run)
        return

    more_steps = [*advice.to_run_longer(run)]
    gaps = np.abs(run.weights[-1] - best)
    # The screen shows two decimals of a weight, or three digits in a table's units.
    if (gaps < 0.01 * (np.abs(best) if run.settings.table else 1)).all():
        yield Sentence("nearly")
        yield Sentence("small_gap", gap=float(gaps.max()))
        yield from [*advice.to_fit_the_shape(run)] or [*causes.overfitting(run)] or more_steps
        return
    guaranteed = run.rate <= run.guaranteed_rate
    yield Sentence("converging" if more_steps or guaranteed else "not_arrived")
    yield Sentence("minimum_at", at=_at(run, best))
    if cause := [*causes.overfitting(run)] or [*causes.of_slowness(run)]:
        yield from cause
        return
    yield from causes.of_large_weights(run)
    yield from more_steps
    yield from advice.to_speed_up(run)


def _decaying(run: Run) -> Iterator[Sentence]:
    """A run short of its minimum, where what holds for a constant rate need not hold."""
    best = run.landscape.best_fit
    assert best is not None
    yield Sentence("oscillating" if run.outcome is Outcome.OSCILLATING else "not_arrived")
    yield Sentence("minimum_at", at=_at(run, best))
    if run.next_rate > run.stable_rate:
        yield Sentence("still_unstable", rate=run.next_rate, limit=run.stable_rate)
    else:
        yield Sentence("decayed", rate=run.next_rate)
        yield from [*causes.overfitting(run)] or advice.about_decay(run)


def _oscillating(run: Run) -> Iterator[Sentence]:
    best = run.landscape.best_fit
    assert best is not None
    if run.rate > run.stable_rate:
        yield Sentence("oscillating")
        yield Sentence("unstable", at=_at(run, best), limit=run.stable_rate)
        # In a ravine a smaller rate would only trade the zigzag for a crawl.
        if (ravine := [*causes.of_slowness(run)]) and ravine[0].key == "unscaled":
            yield from ravine
            return
    elif run.settings.takes("batch") and not run.plain:
        close = causes.hovers_at_the_minimum(run)
        yield Sentence("hovering" if close else "jittering")
        yield Sentence("batch_noise", at=_at(run, best))
        if close:
            return
    else:
        yield Sentence("oscillating")
        yield Sentence("cycling", at=_at(run, best), step=run.extended.steps[-1])
    yield from advice.to_stabilize(run)


def _diverged(run: Run) -> Iterator[Sentence]:
    yield Sentence("diverged")
    yield causes.of_divergence(run)
    yield from advice.to_stabilize(run)


def _at(run: Run, w: Array) -> Sentence | str:
    """Where these weights are, if that is short enough to say."""
    return "" if len(w) > 3 else Sentence("at_table" if run.settings.table else "at", w=w)

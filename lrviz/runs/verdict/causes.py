"""Why a run went as it did. Each function yields a sentence only where that cause is at work."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from lrviz.analysis.landscape import Landscape
from lrviz.core import Array
from lrviz.core.penalties import Penalty
from lrviz.engine.methods import PLAIN
from lrviz.runs.outcome import Outcome
from lrviz.runs.run import Run
from lrviz.runs.settings import ITERATIONS
from lrviz.runs.verdict.sentence import Sentence

OVERSIZED = 1.2  # weights are too long at this multiple of the right length
LARGE_GAIN = 20  # standardising is advised if it multiplies the safe rate by more than this
OVERFIT = 1.1  # the unseen loss has turned upwards at this multiple of its lowest value
EARLY_STEPS = 100  # by which the momentum of the first steps has been spent


def _length(W: Array) -> Array:
    """The length of the weights, without the bias."""
    return np.asarray(np.linalg.norm(W[..., 1:], axis=-1))


def length_ratio(run: Run) -> float:
    """How many times longer than the true ones the final weights are, if they point its way."""
    w, true = run.weights[-1], run.bayes
    if true is None or w[1:] @ true[1:] <= 0:
        return 0.0
    return float(_length(w) / _length(true))


def _target_length(run: Run) -> float:
    """The length of the best fit, or else of the true weights, or ∞ if neither is known."""
    best = run.landscape.best_fit
    target = run.bayes if best is None else best
    return np.inf if target is None or len(target) != 3 else float(_length(target))


def first_step_overshot(run: Run) -> bool:
    """Whether one step, well past the safe rate, carried the weights far too far out."""
    target = _target_length(run)
    if len(run.steps) < 2 or not run.optimizer.stability:
        return False
    start, first = run.weights[:2]
    return bool(
        run.rate >= 1.5 * run.landscape.safe_rate
        and _length(first) > OVERSIZED * target
        and _length(first - start) > max(target, float(_length(start)))
    )


def of_large_weights(run: Run) -> Iterator[Sentence]:
    lengths = _length(run.weights)
    if carried := _carried_by_momentum(run):
        yield carried
    elif first_step_overshot(run):
        first = run.weights[1, 1:]
        if run.outcome is Outcome.GROWING:
            # If they have changed much since, the first step does not explain their size.
            if 0.5 < lengths[-1] / lengths[1] < 1.5:
                times = float(f"{run.rate / run.landscape.safe_rate:.2g}")
                yield Sentence("thrown", times=times, first=first)
        elif run.outcome is Outcome.CONVERGED:
            yield Sentence("pulled_back", first=first)
        elif _target_length(run) < lengths[-1] < min(lengths[1], lengths[-2]):
            yield Sentence("pulling_back", first=first)
    elif run.outcome is Outcome.GROWING and length_ratio(run) >= OVERSIZED and _grew_gradually(run):
        yield Sentence("crept")


def _carried_by_momentum(run: Run) -> Sentence | None:
    """Momentum is the cause if it took the weights too far out, and much further than without."""
    if run.settings.optimizer != "momentum":
        return None
    peak = _length(run.weights[run.steps <= min(EARLY_STEPS, run.trial_steps)]).argmax()
    step, far = int(run.steps[peak]), run.weights[peak]
    if _length(far) <= OVERSIZED * _target_length(run):
        return None
    plain = run.rerun(optimizer=PLAIN, learning_rate=run.rate, iterations=step)
    if _length(far) < 1.5 * _length(plain.weights).max():
        return None
    return Sentence("momentum", step=step, far=far[1:], plain=plain.weights[-1, 1:])


def _grew_gradually(run: Run) -> bool:
    """The weights grew large in short, safe steps. At a safe rate the first is the longest."""
    if not run.plain or run.rate > run.landscape.safe_rate or len(run.steps) < 2:
        return False
    start, first, end = run.weights[[0, 1, -1]]
    return bool(_length(end) > 2 * max(_length(start), _length(first - start)))


def overfitting(run: Run) -> Iterator[Sentence]:
    """Whether the unseen loss fell and then rose, while the training loss went on falling.

    With plain features and fresh points, the verdict compares the weights with the true ones.
    """
    if not (run.held_out or run.settings.extra_terms) or (losses := run.unseen_losses) is None:
        return
    best = int(losses.argmin())
    low, now = float(losses[best]), float(losses[-1])
    if best and now > OVERFIT * low + 0.01 and run.losses[-1] < run.losses[best]:
        points = Sentence("held_out" if run.held_out else "fresh")
        yield Sentence("overfits", points=points, step=run.steps[best], low=low, now=now)


def vanished_gradient(run: Run) -> Iterator[Sentence]:
    """Whether even the longest run would barely move the weights.

    Steps this short only get shorter, so the next one bounds all that follow.
    """
    landscape = run.landscape
    gradient = landscape.working.gradient()(landscape.scaling.from_data(run.weights[-1]))
    max_change = ITERATIONS.high * run.rate * np.linalg.norm(landscape.scaling.to_data(gradient))
    if run.plain and max_change < 0.01:
        yield Sentence("vanished", steps=ITERATIONS.high, change=0.01)


def of_slowness(run: Run) -> Iterator[Sentence]:
    """What holds the safe rate down, if standardising would lift it."""
    problem, safe = run.problem, run.landscape.safe_rate
    if run.settings.standardize or not run.optimizer.stability:
        return
    gain = Landscape(problem, standardize=True).safe_rate / safe
    if gain <= LARGE_GAIN:
        return
    unpenalised = Landscape(replace(problem, penalty=Penalty())).safe_rate / safe
    yield Sentence("steep_penalty" if unpenalised > 2 else "unscaled")
    changes = {"standardize": "true", "learning_rate": "auto"}
    yield Sentence("try_standardizing", changes, gain=float(f"{gain:.2g}"))


def hovers_at_the_minimum(run: Run) -> bool:
    """Whether the late steps scatter about the best fit, with J within 1% of its minimum."""
    landscape, late = run.landscape, run.steps > run.steps[-1] / 2
    assert landscape.best_fit is not None
    minimum = landscape.problem.objective(landscape.best_fit[None])[0]
    gaps = run.objectives[late] - minimum
    return bool(gaps.min() < gaps.max() / 4 and gaps.max() < minimum / 100)


def of_divergence(run: Run) -> Sentence:
    """J's gradient is bounded, so only L2 can make the weights grow geometrically."""
    settings = run.settings
    rate, stability = run.rate, run.optimizer.stability
    l2 = float(run.landscape.working.l2.max())
    if run.decay or not stability or rate * l2 < 2 * stability:
        return Sentence("overflow")
    shown = float(f"{l2:.3g}") if settings.standardize else l2
    where = Sentence("standardized_l2", l2=shown) if settings.standardize else ""
    if stability > 1:
        limit = 2 * stability
        return Sentence("swung_up", where=where, rate=rate, l2=shown, limit=limit)
    return Sentence("blown_up", where=where, rate=rate, l2=shown, factor=1 - rate * shown)

"""What became of a run."""

from enum import StrEnum
from typing import TYPE_CHECKING

import numpy as np

from lrviz.core import Array, Integers, Mask
from lrviz.engine.training import MAX_WEIGHT

if TYPE_CHECKING:
    from lrviz.runs.run import Run

# A run has converged when every point's score is this close to the best fit's.
SCORE_TOLERANCE = 1e-3
LOOK_AHEAD = 60  # steps


class Outcome(StrEnum):
    CONVERGED = "converged"
    CONVERGING = "converging"  # a minimum exists, and the run is on its way down
    GROWING = "growing"  # no minimum exists
    OSCILLATING = "oscillating"
    DIVERGED = "diverged"
    # Only a path that was recorded elsewhere can end in these ways.
    RISING = "rising"
    FALLING = "falling"  # no minimum exists, yet the weights are not growing
    STILL = "still"  # at rest, away from the best fit


def outcome_of(run: Run) -> Outcome:
    if run.overflowed:
        return Outcome.DIVERGED
    if run.landscape.best_fit is None:
        return Outcome.GROWING
    if _has_converged(run, run.landscape.best_fit):
        return Outcome.CONVERGED
    if run.decay:  # any swings will die away, so it matters only whether they have yet
        swings = run.next_rate > run.stable_rate and _swings_ahead(run, unstable=True)
        return Outcome.OSCILLATING if swings else Outcome.CONVERGING
    if _diverges(run):
        return Outcome.DIVERGED
    return Outcome.OSCILLATING if _oscillates(run) else Outcome.CONVERGING


def observed_outcome(run: Run) -> Outcome:
    """The outcome of a path from an unknown optimiser, judged by its second half."""
    best = run.landscape.best_fit
    if run.overflowed:
        return Outcome.DIVERGED
    if best is not None and _has_converged(run, best):
        return Outcome.CONVERGED
    half = np.searchsorted(run.steps, run.steps[-1] // 2, "right") - 1
    steps, W, J = run.steps[half:], run.weights[half:], run.losses[half:]
    if len(steps) == 1 or _has_come_to_rest(steps, W @ run.problem.X.T):
        return Outcome.STILL
    if _swings(W, J):
        return Outcome.OSCILLATING
    ends_higher = _rise(J[[0, -1]]) > 0
    if ends_higher and J[-1] >= J[-2]:
        return Outcome.RISING
    if best is None and np.linalg.norm(W[-1]) > np.linalg.norm(W[0]):
        return Outcome.GROWING
    if J[-1] >= J[0] and not ends_higher:  # it is back where it was, or J never changed
        return Outcome.OSCILLATING if _rise(J) else Outcome.STILL
    return Outcome.FALLING if best is None else Outcome.CONVERGING


def _has_come_to_rest(steps: Integers, scores: Array) -> bool:
    """Short steps are not enough: they must have died away, or be lost in rounding."""
    speeds = np.abs(np.diff(scores, axis=0)).max(axis=1) / np.diff(steps)
    died_away = speeds[-1] < min(SCORE_TOLERANCE, speeds.max() / 100)
    return bool(died_away or speeds[-1] <= 1e-14 * np.abs(scores[-1]).max())


def _swings(W: Array, J: Array) -> bool:
    """Whether the path keeps turning back, by more than J changes on the whole."""
    changes = np.sign(np.diff(J))
    turns = _reversals(np.diff(W, axis=0)) | (changes[1:] * changes[:-1] < 0)
    if turns.sum() < 2:
        return False
    trend = abs(J[: len(J) // 2].mean() - J[len(J) // 2 :].mean())
    return bool(min(_rise(J), _rise(J[::-1])) >= trend - 1e-9 * J.max())


def _reversals(moves: Array) -> Mask:
    """For each move after the first, whether it turns by more than a right angle."""
    return np.asarray((moves[1:] * moves[:-1]).sum(axis=1) < 0)


def _has_converged(run: Run, best: Array) -> bool:
    problem, w = run.landscape.problem, run.weights[-1]
    # The relative part is for a far outlier, whose score may be in the millions.
    if not np.allclose(problem.X @ w, problem.X @ best, rtol=1e-6, atol=SCORE_TOLERANCE):
        return False
    # A penalty also tells apart weights that give the same scores.
    reached, minimum = problem.objective(np.array([w, best])) / problem.scale
    return not problem.penalty or bool(reached - minimum <= len(problem.t) * SCORE_TOLERANCE**2)


def _diverges(run: Run) -> bool:
    """J's gradient is bounded, so only L2 can diverge: each step multiplies w by 1 − ηλ."""
    problem, stability = run.landscape.working, run.optimizer.stability
    if not stability or run.rate * problem.l2.max() < 2 * stability:
        return False
    if not problem.penalty.l1:
        return True
    # L1 can still catch small weights and hold them at 0.
    early, late = np.abs(_next_steps(run)[:, problem.l2 > 0]).reshape(2, -1).max(axis=1)
    return bool(late > 1.5 * early or late >= MAX_WEIGHT)


def _oscillates(run: Run) -> bool:
    """Whether it swings now, and the swings do not die away."""
    if run.rate <= run.guaranteed_rate:
        return False
    unstable = run.rate > run.stable_rate
    swings = (run.plain or unstable) and _swings_ahead(run, unstable)
    if not swings and (run.plain or not _has_stalled(run)):
        return False
    return unstable or run.extended is run or run.extended.outcome is Outcome.OSCILLATING


def _swings_ahead(run: Run, unstable: bool) -> bool:
    """Whether the next steps would oscillate.

    The rate alone cannot tell. Far from the minimum even an unstable rate goes downhill, and near
    it a stable one can be caught in a cycle.
    """
    W = _next_steps(run)[LOOK_AHEAD // 2 :]
    moves = np.diff(W, axis=0)
    turns_back = _reversals(moves).any()
    dies_away = np.abs(moves[-1]).max() < (1 - 1e-6) * np.abs(moves[-3]).max()
    rises = _rise(run.landscape.working.objective(W))
    return bool(rises or (turns_back and (unstable or not dies_away)))


def _next_steps(run: Run) -> Array:
    """Further steps from the last weights, as the optimiser sees them."""
    problem, v = run.landscape.working, run.landscape.scaling.from_data(run.weights[-1])
    steps = run.optimizer.steps(problem, v, run.next_rate, run.settings.batch)
    with np.errstate(over="ignore", invalid="ignore"):
        V = np.fromiter(steps, np.dtype((float, len(v))), LOOK_AHEAD)
    return np.asarray(np.nan_to_num(V).clip(-MAX_WEIGHT, MAX_WEIGHT))


def _has_stalled(run: Run) -> bool:
    """Whether J's ups and downs in the second half outweigh its gain on the part before.

    An optimiser with memory or noise goes uphill at times even on its way to the minimum.
    """
    values = run.objectives
    quarter, half = np.searchsorted(run.steps, run.steps[-1] / np.array([4, 2]), "right")
    before, late = values[min(quarter, half - 1) : half], values[half:]
    return bool((rise := _rise(late)) and rise > before.mean() - late.mean())


def _rise(values: Array) -> float:
    """The highest climb above an earlier value, or 0 if there is none beyond rounding."""
    climbs = values - np.minimum.accumulate(values)
    return float(climbs.max(initial=0, where=climbs > 1e-9 * values))

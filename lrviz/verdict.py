"""What happened in a run, why, and what to try, in sentences."""

from dataclasses import dataclass

import numpy as np

from lrviz.analysis.landscape import Landscape
from lrviz.analysis.method import PLAIN
from lrviz.analysis.run import Outcome
from lrviz.analysis.separation import Separation
from lrviz.content import Language, shortened
from lrviz.settings import ITERATIONS, RATE
from lrviz.trial import Trial, rounded_down

MOST_NAMED = 4


@dataclass(frozen=True)
class Verdict:
    headline: str
    body: str


def verdict(trial: Trial, say: Language, instead: dict[str, str] | None = None) -> Verdict:
    """`instead` replaces sentences by their keys, and drops those that it gives no other for."""
    run, landscape, settings = trial.run, trial.landscape, trial.settings
    if not trial.done:
        so_far = say("verdict.working_body", step=run.steps[-1], total=settings.iterations)
        return Verdict(say("verdict.working"), so_far)
    keys, rate = sentences(trial), run.method.rate
    facts = {
        "rate": rate,
        "safe": rounded_down(landscape.safe_rate),
        "limit": run.stable_rate,
        "at": _place(trial, say),
        "first": run.weights[min(1, len(run.weights) - 1), 1:3],
        "oversize": oversize(trial),
        "overstep": round(rate / landscape.safe_rate),
        "l2": settings.l2,
        "factor": 1 - rate * landscape.working.l2.max(),
        "divider": say("verdict.line" if len(settings.names) == 2 else "verdict.boundary"),
        "columns": _columns(trial, say) if "culprits" in keys else "",
        "term": say.texts.get(f"option.terms.{settings.shape.cure}"),
        "wrong": int(run.wrong[-1]),
        "gain": _standardising_gain(trial) if "unscaled" in keys else 0,
    }
    chosen = ((instead or {}).get(key, key) for key in keys)
    headline, *body = (say(f"verdict.{key}", **facts) for key in chosen if key)
    return Verdict(headline, " ".join(body))


def sentences(trial: Trial) -> list[str]:
    """The keys of the verdict's headline and sentences."""
    by_outcome = {
        Outcome.GROWING: _growing,
        Outcome.CONVERGED: _converged,
        Outcome.CONVERGING: _converging,
        Outcome.OSCILLATING: _oscillating,
        Outcome.DIVERGED: _diverged,
    }
    return [key for key in by_outcome[trial.run.outcome](trial) if key]


def _growing(trial: Trial) -> list[str]:
    settings, oversized = trial.settings, oversize(trial) >= 1.2
    complete = trial.landscape.separation is Separation.COMPLETE
    advice = "try_l2" if oversized or not _can_run_longer(trial) else "try_longer"
    return [
        "oversized" if oversized else "no_minimum",
        "thrown" if thrown(trial) else "",
        "crept" if oversized and _crept(trial) else "",
        "separable" if complete else "touching",
        "culprits" if settings.table else "",
        "" if settings.takes("learning_rate") else "newton_runs_off",
        "try_penalty" if settings.table or not settings.takes("learning_rate") else advice,
    ]


def _converged(trial: Trial) -> list[str]:
    settings, penalty = trial.settings, trial.problem.penalty
    curved = settings.shape.cure and settings.separation >= 0.5 and not settings.terms
    if curved and trial.run.wrong[-1] > settings.points / 5:
        return ["converged", "needs_curve"]
    return [
        "converged",
        "penalty_minimum" if penalty else "overlap_minimum",
        "pulled_back" if thrown(trial) else "",
        "zeros" if penalty.l1 and not trial.run.weights[-1, 1:].all() else "",
    ]


def _converging(trial: Trial) -> list[str]:
    method = trial.run.method
    if _unscaled(trial):
        return ["converging", "minimum_at", "unscaled"]
    slow = method.name == PLAIN and method.rate < 0.4 * trial.landscape.safe_rate
    if _can_run_longer(trial):
        advice = "try_faster" if slow else "try_more"
    else:
        advice = "try_larger" if slow else ""
    return ["converging", "minimum_at", "pulling_back" if thrown(trial) else "", advice]


def _oscillating(trial: Trial) -> list[str]:
    run = trial.run
    if run.method.rate > run.stable_rate:
        return ["oscillating", "unstable", _smaller_rate(trial)]
    if trial.settings.takes("batch"):
        return ["jittering", "batch_noise", "unscaled" if _unscaled(trial) else "try_batch"]
    return ["oscillating", "cycling", _smaller_rate(trial)]


def _diverged(trial: Trial) -> list[str]:
    plain_steps = trial.run.method.optimizer.stability == 1
    by_penalty = trial.settings.l2 and plain_steps
    return ["diverged", "blown_up" if by_penalty else "overflow", _smaller_rate(trial)]


def _smaller_rate(trial: Trial) -> str:
    """The safe rate is a promise only for plain descent."""
    if not trial.settings.table and trial.landscape.safe_rate < RATE.low:
        return "try_mean"
    return "try_safe" if trial.settings.optimizer == PLAIN else "try_smaller"


def _can_run_longer(trial: Trial) -> bool:
    return trial.settings.iterations < min(ITERATIONS.high, trial.settings.most_iterations)


def _place(trial: Trial, say: Language) -> str:
    """Where the minimum is, if that is short enough to say."""
    best = trial.landscape.best_fit
    if best is None or len(best) > 3:
        return ""
    return say("verdict.at_table" if trial.settings.table else "verdict.at", best=best)


def _columns(trial: Trial, say: Language) -> str:
    names = [shortened(trial.settings.names[i - 1]) for i in trial.landscape.culprits]
    more = ["…"] if len(names) > MOST_NAMED else []
    return say("language.list").join(names[:MOST_NAMED] + more)


def _unscaled(trial: Trial) -> bool:
    return bool(trial.run.method.optimizer.stability) and _standardising_gain(trial) > 20


def _standardising_gain(trial: Trial) -> float:
    """How many times larger the safe rate would be on standardised features."""
    if trial.settings.standardize:
        return 1
    return Landscape(trial.problem, standardize=True).safe_rate / trial.landscape.safe_rate


def oversize(trial: Trial) -> float:
    """How many times longer than the true ones the final weights are, if they point its way."""
    w, true = trial.run.weights[-1, 1:], trial.bayes
    if true is None or w @ true[1:] <= 0:
        return 0.0
    return float(np.linalg.norm(w) / np.linalg.norm(true[1:]))


def thrown(trial: Trial) -> bool:
    """The first cause: one step, well past the safe rate, carried the weights far too far out."""
    run, landscape = trial.run, trial.landscape
    aim = trial.bayes if landscape.best_fit is None else landscape.best_fit
    if aim is None or len(aim) != 3 or len(run.steps) < 2 or not run.method.optimizer.stability:
        return False
    start, first, enough = np.linalg.norm([run.weights[0, 1:], run.weights[1, 1:], aim[1:]], axis=1)
    too_long = run.method.rate >= 1.5 * landscape.safe_rate
    move = np.linalg.norm(run.weights[1, 1:] - run.weights[0, 1:])
    return bool(too_long and first > 1.2 * enough and move > max(enough, start))


def _crept(trial: Trial) -> bool:
    """The second cause alone: the weights grew large although every step was a safe one."""
    method = trial.run.method
    start, end = np.linalg.norm(trial.run.weights[[0, -1], 1:], axis=1)
    safe = method.name == PLAIN and method.rate <= trial.landscape.safe_rate
    return safe and bool(end > 2 * start)

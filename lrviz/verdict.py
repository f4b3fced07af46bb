"""What happened in a run, why, and what to try, in sentences."""

from dataclasses import dataclass

import numpy as np

from lrviz.analysis.run import Outcome
from lrviz.analysis.separation import Separation
from lrviz.content import Language
from lrviz.trial import Trial


@dataclass(frozen=True)
class Verdict:
    headline: str
    body: str


def verdict(trial: Trial, say: Language) -> Verdict:
    run, landscape = trial.run, trial.landscape
    facts = {
        "rate": run.learning_rate,
        "safe": rounded_down(landscape.safe_rate),
        "limit": landscape.stable_rate,
        "best": landscape.best_fit,
        "first": run.weights[min(1, len(run.weights) - 1), 1:],
        "oversize": oversize(trial),
        "overstep": round(run.learning_rate / landscape.safe_rate),
        "l2": trial.problem.penalty.l2,
        "factor": 1 - run.learning_rate * trial.problem.penalty.l2,
    }
    headline, *body = (say(f"verdict.{key}", **facts) for key in _sentences(trial))
    return Verdict(headline, " ".join(body))


def _sentences(trial: Trial) -> list[str]:
    run, landscape = trial.run, trial.landscape
    match run.outcome:
        case Outcome.GROWING:
            oversized = oversize(trial) >= 1.2
            complete = landscape.separation is Separation.COMPLETE
            return [
                "oversized" if oversized else "no_minimum",
                *(["thrown"] if thrown(trial) else []),
                *(["crept"] if oversized and _crept(trial) else []),
                "separable" if complete else "touching",
                "try_l2" if oversized else "try_longer",
            ]
        case Outcome.CONVERGED:
            zeros = trial.problem.penalty.l1 and not run.weights[-1, 1:].all()
            return [
                "converged",
                "penalty_minimum" if trial.problem.penalty else "overlap_minimum",
                *(["pulled_back"] if thrown(trial) else []),
                *(["zeros"] if zeros else []),
            ]
        case Outcome.CONVERGING:
            slow = run.learning_rate < landscape.safe_rate / 2
            return [
                "converging",
                "minimum_at",
                *(["pulling_back"] if thrown(trial) else []),
                "try_faster" if slow else "try_more",
            ]
        case Outcome.OSCILLATING:
            unstable = run.learning_rate > (landscape.stable_rate or 0)
            return ["oscillating", "unstable" if unstable else "cycling", "try_safe"]
        case Outcome.DIVERGED:
            return ["diverged", "blown_up" if trial.problem.penalty.l2 else "overflow", "try_safe"]


def oversize(trial: Trial) -> float:
    """How many times longer than the true ones the final feature weights are; 0 with no truth."""
    true = np.linalg.norm(trial.bayes[1:])
    return float(np.linalg.norm(trial.run.weights[-1, 1:]) / true) if true else 0.0


def thrown(trial: Trial) -> bool:
    """The first cause: one step, well past the safe rate, carried the weights far too far out."""
    run, landscape = trial.run, trial.landscape
    if len(run.steps) < 2 or run.learning_rate < 1.5 * landscape.safe_rate:
        return False
    aim = trial.bayes if landscape.best_fit is None else landscape.best_fit
    start, first, enough = np.linalg.norm([run.weights[0, 1:], run.weights[1, 1:], aim[1:]], axis=1)
    return bool(first > 1.2 * enough and first > 2 * start)


def _crept(trial: Trial) -> bool:
    """The second cause alone: the weights grew large although every step was a safe one."""
    start, end = np.linalg.norm(trial.run.weights[[0, -1], 1:], axis=1)
    return trial.run.learning_rate <= trial.landscape.safe_rate and bool(end > 2 * start)


def rounded_down(rate: float) -> float:
    """To two significant digits, never up: a rate that is offered as safe must be safe."""
    unit = 10.0 ** (np.floor(np.log10(rate)) - 1)
    return float(f"{np.floor(rate / unit) * unit:.2g}")

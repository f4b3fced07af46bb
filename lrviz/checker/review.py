"""Judging the functions in order, so that each mistake is reported where it starts."""

from dataclasses import dataclass

import numpy as np

from lrviz.checker.attempt import Attempt
from lrviz.checker.calling import Function, replaced
from lrviz.checker.cases import TINY, CheckCase, extreme_cases, lecture_case, ordinary_cases
from lrviz.checker.diagnosis import comparison, diagnose, explained
from lrviz.checker.findings import Finding, text
from lrviz.checker.ways import STAND_INS, losses, point_gradients

CLIPPING_ERROR = 1e-3  # the most that clipping a probability can change a point's term
CLIPPED_LOSS = 9  # −log of the largest ε, above which a point's loss may be clipped
MAX_LOSS = 750  # −log of the smallest float, which a clipped probability may be


@dataclass(frozen=True)
class Judgement:
    findings: list[Finding]
    mean: bool | None = None  # whether it averages over the points; None if ordinary cases fail

    @property
    def is_right(self) -> bool:
        return not any(finding.is_mistake for finding in self.findings)


def review(functions: dict[str, Function]) -> list[Finding]:
    findings: list[Finding] = []
    # Earlier functions with a mistake, or with only a remark, each beside its right stand-in.
    mistaken: list[tuple[Function, Function]] = []
    remarked: list[tuple[Function, Function]] = []
    means: dict[str, bool] = {}
    for name, function in functions.items():
        # With right functions in the place of wrong ones, what is left is this one's own.
        with replaced(function, mistaken):
            judgement = _judge(name, function)
        if mistaken and not judgement.is_right and (unpatched := _judge(name, function)).is_right:
            judgement = unpatched
        found = judgement.findings
        # Trouble at large scores is inherited too.
        if judgement.mean is not None and found and remarked:
            with replaced(function, mistaken + remarked):
                alone = _judge(name, function)
            found = alone.findings if alone.is_right else found
        findings += found
        # A loop may be written for the convention of the gradient that was replaced.
        borrowed = name == "descend" and any(f is functions.get("gradient") for f, _ in mistaken)
        if judgement.mean is not None and name != "sigmoid" and not borrowed:
            means[name] = judgement.mean
        if name in STAND_INS and judgement.findings:
            group = remarked if judgement.is_right else mistaken
            group.append((function, STAND_INS[name]))
    findings += _convention(functions, means)
    return sorted(findings, key=lambda finding: not finding.is_mistake)


def _judge(name: str, function: Function) -> Judgement:
    attempt = Attempt(name, function)
    mean = name != "sigmoid" and attempt.matches(TINY, attempt.right_working(TINY, mean=True))
    if case := attempt.first_difference(mean):
        return Judgement([diagnose(attempt, case, mean)])
    remarks = []
    for case in extreme_cases():
        close = attempt.matches(case, attempt.right_working(case, mean))
        if close and not _clipped(attempt, case, mean):
            continue
        if not _rounding_explains(attempt, case, mean):
            return Judgement([diagnose(attempt, case, mean)], mean)
        remarks = [explained(attempt, "unstable", "unstable", case, mean)]
    if changed := {name for case in ordinary_cases() for name in attempt.on(case).changed}:
        texts = text("mutates.what", names=", ".join(sorted(changed))), text("mutates.hint")
        remarks.append(Finding(name, "mutates", texts))
    return Judgement(remarks, mean)


def _clipped(attempt: Attempt, case: CheckCase, mean: bool) -> bool:
    """Whether an ε, which is too small to see on ordinary scores, has cut J short."""
    if attempt.name != "cross_entropy":
        return False
    got, expected = attempt.answer(case), attempt.right_working(case, mean).sum()
    return got is not None and bool(abs(got - expected) > 0.01 * expected)


def _rounding_explains(attempt: Attempt, case: CheckCase, mean: bool) -> bool:
    """Whether a wrong answer at large scores can come from overflow, log 0 or clipping."""
    got, failure = attempt.answer(case), attempt.on(case).failure
    if failure:
        return isinstance(failure.cause, ArithmeticError | ValueError | AssertionError)
    if got is None:
        return False
    if not np.abs(got).max() < 1e30:
        return True
    total, terms = got * (len(case.t) if mean else 1), losses(case)
    if attempt.name == "cross_entropy":
        highest = np.where(terms > CLIPPED_LOSS, MAX_LOSS, terms + CLIPPING_ERROR).sum()
        return bool(0 <= total <= highest)
    tolerance = 5 * CLIPPING_ERROR
    if attempt.name == "gradient":  # where J is clipped it is flat, and those points stop pulling
        gradients, clipped = point_gradients(case), terms > CLIPPED_LOSS
        kept, lost = gradients[~clipped].sum(axis=0), gradients[clipped]
        low, high = kept + lost.clip(max=0).sum(axis=0), kept + lost.clip(min=0).sum(axis=0)
        return bool(((low - tolerance <= total) & (total <= high + tolerance)).all())
    return attempt.matches(case, attempt.right_working(case, mean), tolerance)


def _convention(functions: dict[str, Function], means: dict[str, bool]) -> list[Finding]:
    """The mean is as good as the sum, if every function uses it."""
    averaging = [name for name, mean in means.items() if mean]
    if not averaging:
        return []
    if len(averaging) == len(means):
        run = lecture_case()
        rates = {"rate": run.learning_rate, "same": run.learning_rate * len(run.t)}
        return [Finding(averaging[0], "mean", (text("mean", N=len(run.t), **rates),))]
    agree = len({mean for name, mean in means.items() if name != "descend"}) == 1
    name = "descend" if agree else averaging[0]
    other = next(other for other in means if means[other] != means[name])
    texts = (
        text("mixed.mean" if means[name] else "mixed.sum", other=other),
        *comparison(Attempt(name, functions[name]), TINY, mean=means[other]),
        text("mixed.hint"),
    )
    return [Finding(name, "scale", texts)]

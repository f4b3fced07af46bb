"""Naming the mistake of a function that is known to be wrong."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from lrviz.checker.attempt import Attempt
from lrviz.checker.cases import TINY, CheckCase, ordinary_cases
from lrviz.checker.findings import Finding, Text, failed, text
from lrviz.checker.ways import RIGHT, WRONG, Way, result_of, worked
from lrviz.core import Array

LOOSE_TOLERANCE = 2e-3  # a factor that is estimated from the answers is not exact
ONE_STEP = replace(TINY, iterations=1)
# How a factor may depend on the N points and the D weights.
SIZE_FACTORS: dict[str, Callable[[int, int], float]] = {
    "": lambda N, D: 1,
    "1/N": lambda N, D: 1 / N,
    "1/N²": lambda N, D: 1 / N**2,
    "1/D": lambda N, D: 1 / D,
    "1/(N·D)": lambda N, D: 1 / (N * D),
    "1/(N − 1)": lambda N, D: 1 / (N - 1),
    "1/(N + 1)": lambda N, D: 1 / (N + 1),
    "N": lambda N, D: N,
    "D": lambda N, D: D,
}


def diagnose(attempt: Attempt, case: CheckCase, mean: bool) -> Finding:
    """`case` is the first that it gets wrong. `mean` says whether it averages over the points."""
    returned = attempt.on(case)
    if returned.failure:
        return failed(attempt.name, returned.failure, inputs(attempt.name, case))
    if returned.type_name == "NoneType":
        return Finding(attempt.name, "error", (text("no_return"),))
    if found := _known_way(attempt, case):
        return found
    kind, key = _symptom(attempt) or ("unknown", "unknown")
    if kind == "shape":
        case = next(c for c in ordinary_cases() if _has_wrong_shape(attempt, c))
    return explained(attempt, kind, key, case, mean)


def explained(attempt: Attempt, kind: str, key: str, case: CheckCase, mean: bool) -> Finding:
    texts = text(f"{key}.what"), *comparison(attempt, case, mean), text(f"{key}.hint")
    return Finding(attempt.name, kind, texts)


def inputs(function: str, case: CheckCase) -> Text:
    key = {"sigmoid": "scores", "descend": "run"}.get(function, "points")
    return text(f"case.{key}", **vars(case), a=case.a, N=len(case.t), D=len(case.w), digits=4)


def comparison(
    attempt: Attempt, case: CheckCase, mean: bool, theirs: Array | None = None
) -> list[Text]:
    """The input, the right working, and the student's working where it is known."""
    name, returned, got = attempt.name, attempt.on(case), attempt.answer(case)
    right = attempt.right_working(case, mean)
    expected, digits = result_of(name, right), 3
    if got is not None:
        last, expected_last = (got[-1], expected[-1]) if name == "descend" else (got, expected)
        if 0 < np.abs(last - expected_last).max() < 0.01 * np.abs(expected_last).max():
            digits = 7

    def shown(who: str, working: Array) -> Text:
        if name == "sigmoid":
            return text(f"{who}.value", value=working, digits=digits)
        if name == "descend":
            return text(f"{who}.steps", steps=working, digits=digits)
        total = got if who == "yours" else expected
        return text(f"{who}.terms", terms=working, value=total, digits=digits)

    lines = [inputs(name, case)]
    if name in ("cross_entropy", "gradient"):
        lines.append(text("case.predictions", a=case.a, y=case.y))
    lines.append(shown("right", right))
    if theirs is not None:
        return [*lines, shown("yours", theirs)]
    if returned.failure:
        return [*lines, text("yours.error", error=type(returned.failure.cause).__name__)]
    if returned.numbers is None:
        return [*lines, text("yours.object", type=returned.type_name)]
    return [*lines, text("yours.value", value=returned.numbers, digits=digits)]


def _known_way(attempt: Attempt, case: CheckCase) -> Finding | None:
    """The first way that, times some factor, gives the function's answer on every case."""
    name = attempt.name
    right = Way("scale", "scale", RIGHT[name])
    sizes = [""] if name == "sigmoid" else list(SIZE_FACTORS)
    for estimated in (False, True):  # first with a constant of 1, then with a fitted one
        for way in (right, *WRONG[name]):
            estimate = _estimate(attempt, way) if estimated else 1
            if not estimate:
                continue
            for size in sizes:
                constant = estimate / _factor(1, size, TINY) if estimated else 1
                if way is right and abs(constant - 1) < 0.01 and size in ("", "1/N"):
                    continue  # nearly right, but no factor explains the difference
                if all(_follows(attempt, way, constant, size, c) for c in ordinary_cases()):
                    return _described(attempt, way, constant, size, case)
    return None


def _factor(constant: float, size: str, case: CheckCase) -> float:
    return constant * SIZE_FACTORS[size](*case.X.shape)


def _estimate(attempt: Attempt, way: Way) -> float:
    """The factor that brings the way closest to the answer on the tiny case, or 0 for none."""
    got, expected = attempt.answer(ONE_STEP), result_of(attempt.name, way.working(ONE_STEP))
    if got is None or not np.isfinite(got).all():
        return 0
    if attempt.name == "descend":
        got, expected = got[-1] - TINY.w, expected[-1] - TINY.w
    return float(np.vdot(got, expected) / np.vdot(expected, expected)) if expected.any() else 0


def _follows(attempt: Attempt, way: Way, constant: float, size: str, case: CheckCase) -> bool:
    working = worked(attempt.name, way.working, case, _factor(constant, size, case))
    overflows = case is not TINY and not np.abs(working).max() < 1e6
    return overflows or attempt.matches(case, working, LOOSE_TOLERANCE)


def _described(attempt: Attempt, way: Way, constant: float, size: str, case: CheckCase) -> Finding:
    name, kind, key = attempt.name, way.kind, way.name
    mean = size == "1/N"
    theirs = worked(name, way.working, case, _factor(constant, size, case))
    if kind == "scale" and constant < 0:
        kind, key, constant = "sign", f"sign.{name}", -constant
    texts = [text(f"{key}.what", formula=way.formula)]
    if abs(constant - 1) > LOOSE_TOLERANCE or (size and not mean):
        by_size = "sized" if abs(constant - 1) > LOOSE_TOLERANCE else "size"
        texts.append(text(f"factor.{by_size if size else 'plain'}", factor=constant, size=size))
    texts += [*comparison(attempt, case, mean, theirs), text(f"{key}.hint")]
    return Finding(name, kind, tuple(texts))


def _symptom(attempt: Attempt) -> tuple[str, str] | None:
    """A kind and its sentence, for mistakes that have no single formula."""
    name, got = attempt.name, attempt.on(TINY).numbers
    if name in ("gradient", "descend") and _right_but_for_bias(attempt):
        return "bias", "bias"
    if name != "sigmoid" and got is not None and _is_table_of_pairs(name, got):
        return "broadcast", "broadcast"
    for case in ordinary_cases():
        if attempt.on(case).failure:
            break
        if _has_wrong_shape(attempt, case):
            return "shape", f"shape.{name}"
    return _symptom_of_descent(attempt) if name == "descend" else None


def _has_wrong_shape(attempt: Attempt, case: CheckCase) -> bool:
    return attempt.answer(case) is None and not attempt.on(case).failure


def _is_table_of_pairs(name: str, got: Array) -> bool:
    """Whether it is the N×N terms of a broadcast, not added up or only partly so."""
    N, D = TINY.X.shape
    if got.shape == (N, N) or name == "descend":
        return got.shape in ((N, N), (D, N))
    rows = got.T if got.shape == (D, N) else got
    paired = [way.working(TINY) for way in WRONG[name] if way.kind == "broadcast"]
    return any(
        rows.shape == terms.shape
        and np.allclose(rows.sum(axis=0) * n, terms.sum(axis=0), LOOSE_TOLERANCE)
        for terms in paired
        for n in (1, -1, N, -N)
    )


def _right_but_for_bias(attempt: Attempt) -> bool:
    """On a single step, because a wrong bias spoils the other weights at the next one."""
    cases = [replace(case, iterations=1) for case in ordinary_cases()[:5]]

    def is_right(case: CheckCase, mean: bool, start: int) -> bool:
        got, D = attempt.on(case).numbers, len(case.w)
        expected = np.atleast_2d(result_of(attempt.name, attempt.right_working(case, mean)))[-1]
        if got is None or not got.size or got.ndim > (2 if attempt.name == "descend" else 1):
            return False
        last = np.atleast_2d(got)[-1]
        return len(last) in (D - start, D) and np.allclose(
            last[start - D :], expected[start:], 1e-4
        )

    return any(
        all(is_right(c, mean, 1) for c in cases) and not all(is_right(c, mean, 0) for c in cases)
        for mean in (False, True)
    )


def _symptom_of_descent(attempt: Attempt) -> tuple[str, str] | None:
    got = attempt.answer(TINY)
    if got is None:
        return None

    def ends_alike(case: CheckCase) -> bool:
        other = attempt.answer(case)
        return other is not None and np.array_equal(other[-1], got[-1])

    if (got == TINY.w).all():
        return "ignores_argument", "unmoved"
    # A copy of the case is not in the cache, so this calls the function again.
    if np.isfinite(got).all() and not ends_alike(replace(TINY)):
        return "ignores_argument", "random"
    for argument, other in (
        ("iterations", replace(TINY, iterations=5)),
        ("learning_rate", replace(TINY, learning_rate=0.07)),
        ("start", TINY.at(TINY.w / 2)),
    ):
        if ends_alike(other):
            return "ignores_argument", f"ignores.{argument}"
    rows = attempt.answer(replace(TINY, iterations=5))
    if rows is not None and len(rows) > 2 and (rows[1:] == rows[-1]).all():
        return "unknown", "same_rows"
    return None

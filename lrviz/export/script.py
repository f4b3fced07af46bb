"""A run as a NumPy script that reads like `core/lecture.py`: the data, then one loop."""

from collections.abc import Iterator
from textwrap import indent

import numpy as np

from lrviz.export.script_rules import RULES, newton_functions
from lrviz.runs.report import print_stride
from lrviz.runs.run import Run

LARGE_SCORE = 300  # e⁻ᵃ overflows at about a = −709, and not every step is recorded


def script(run: Run) -> str:
    """Its paragraphs are those of the lecture's program, with more where the run needs them."""
    steps, settings = int(run.steps[-1]), run.settings
    paragraphs = [
        '"""A logistic regression, fitted step by step. It needs only NumPy."""',
        "import numpy as np",
        *_data(run),
        "# A column of ones makes the bias a weight like any other.\n"
        "X = np.column_stack([np.ones(N), X])",
        "\n".join(_start(run)),
        *([_standardising(run)] if settings.standardize else []),
        *([newton_functions(_divisor(run), bool(settings.l2))] if _is_newton(run) else []),
        f"for step in range({steps}):\n" + indent("\n\n".join(_step(run)), "    "),
    ]
    if settings.standardize:
        paragraphs.append("# Back to the features' own units.\nw = w / size\nw[0] -= w @ centre")
    return "\n\n".join([*paragraphs, 'print("Final w:", w.tolist())\n'])


def _is_newton(run: Run) -> bool:
    return run.settings.optimizer == "newton"


def _divisor(run: Run) -> str:
    return " / N" if run.settings.loss == "mean" else ""


def _is_lecture_sample(run: Run) -> bool:
    """Whether the data is the lecture's random sample, which takes a few lines to repeat."""
    settings = run.settings
    return settings.data == "gaussians" and not (
        settings.edits or settings.extra_terms or run.held_out
    )


def _data(run: Run) -> Iterator[str]:
    settings, problem = run.settings, run.problem
    if _is_lecture_sample(run):
        N, half, d = settings.points, settings.points // 2, f"{settings.separation:.15g}"
        yield f"np.random.seed({settings.seed})"
        yield f"""\
# Two clouds of points, centred at (-{d}, -{d}) and ({d}, {d}). T holds their labels.
N = {N}
X = np.random.randn(N, 2)
X[:{half}] -= {d}
X[{half}:] += {d}
T = np.array([0] * {half} + [1] * {N - half})"""
        return
    points = "training point" if run.held_out else "point"
    rows = zip(problem.X[:, 1:].tolist(), problem.t.astype(int).tolist(), strict=True)
    yield "\n".join(
        [
            f"# A row for each {points}: its features {list(settings.names)!a}, and its label.",
            "data = np.array([",
            *(f"    {[*features, label]}," for features, label in rows),
            "])",
            "X, T = data[:, :-1], data[:, -1]",
            "N = len(T)",
        ]
    )


def _start(run: Run) -> Iterator[str]:
    settings, working = run.settings, run.landscape.working
    random = _is_lecture_sample(run) and not settings.start
    yield "w = np.random.randn(3)" if random else f"w = np.array({settings.sample()[2].tolist()})"
    if settings.takes("learning_rate"):
        yield f"{'first_rate' if run.decay else 'learning_rate'} = {run.rate!r}"
    if settings.l2:
        yield f"l2 = np.array({working.l2.tolist()})  # the L2 penalty on each weight"
    if settings.l1:
        yield f"l1 = np.array({working.l1.tolist()})  # the L1 penalty on each weight"
    if before := RULES[settings.optimizer].before:
        yield before.format(batch=settings.batch)
    with np.errstate(all="ignore"):
        moderate = all(np.abs(run.problem.X @ w).max() < LARGE_SCORE for w in run.weights)
    if not moderate or _is_newton(run):
        yield 'np.seterr(over="ignore")  # where e^-a overflows to infinity, Y is 0, which is right'


def _standardising(run: Run) -> str:
    scaling = run.landscape.scaling
    return f"""\
# Descend on standardised features, from the same model in their units.
centre = np.array({scaling.centre.tolist()})
size = np.array({scaling.size.tolist()})
X = (X - centre) / size
w[0] += w @ centre
w = w * size"""


def _step(run: Run) -> Iterator[str]:
    settings, mean = run.settings, _divisor(run)
    yield """\
a = X @ w  # a score for each point
Y = 1 / (1 + np.exp(-a))  # the sigmoid turns it into the probability of class 1"""
    yield f"""\
if step % {print_stride(int(run.steps[-1]))} == 0:
    # The cross-entropy, -sum(T log Y + (1 - T) log(1 - Y)). It is computed from the
    # scores, because Y rounds to exactly 1 above a = 37, and log(1 - Y) is then lost.
    J = np.sum(T * np.logaddexp(0, -a) + (1 - T) * np.logaddexp(0, a)){mean}
    print(step, J)"""

    rule = RULES[settings.optimizer]
    lines = [rule.gradient + mean + (" + l2 * w" if settings.l2 else "")]
    if run.decay:
        lines.append(f"learning_rate = first_rate / (1 + {run.decay!r} * step)")
    lines.append(rule.update)
    if settings.l1:
        lines.append("# L1 moves each weight towards 0, and stops it there.")
        lines.append("w = np.sign(w) * np.maximum(np.abs(w) - learning_rate * l1, 0)")
    yield "\n".join(lines)

"""A run as a short NumPy script in the lecture's style."""

from textwrap import indent

from lrviz.core.optimizers import MOMENTUM
from lrviz.engine.newton import ROUNDING, TRUST_REGION
from lrviz.runs.report import print_stride
from lrviz.runs.run import Run

MODEL = """
def sigmoid(a):
    return np.exp(-np.logaddexp(0, -a))  # 1 / (1 + e^-a), with no overflow


def cross_entropy(X, T, w):
    return np.logaddexp(0, (1 - 2 * T) * (X @ w)).sum(){mean}


def gradient(X, T, w):
    a = X @ w
    errors = np.where(T == 1, -sigmoid(-a), sigmoid(a))  # Y - T, with no digits lost
    return X.T @ errors{mean}
"""

# For each optimiser: what it sets up, and its step. {g} is the gradient with any L2 term.
RULES = {
    "gradient": ("", "w = w - learning_rate * {g}"),
    "minibatch": (
        "random, batches = np.random.RandomState(0), []",
        """\
batches = batches or np.array_split(random.permutation(N), max(1, N // {batch}))
rows = batches.pop(0)
w = w - learning_rate * (gradient(X[rows], T[rows], w) * N / len(rows){l2})""",
    ),
    "momentum": ("v = 0", "v = {momentum} * v + {g}\nw = w - learning_rate * v"),
    "adam": (
        "m = s = 0",
        """\
g = {g}
m, s = 0.9 * m + 0.1 * g, 0.999 * s + 0.001 * g**2
k = i + 1
w = w - learning_rate * (m / (1 - 0.9**k)) / (np.sqrt(s / (1 - 0.999**k)) + 1e-8)""",
    ),
    "newton": (
        """\


def objective(w):
    return cross_entropy(X, T, w){penalty}


def hessian(w):
    return (X.T * sigmoid(X @ w) * sigmoid(-X @ w)) @ X{mean}{curved}


def solve(H, g):
    d = np.sqrt(np.diag(H)) + 1e-140  # so that the features' units do not matter
    return np.linalg.lstsq(H / d / d[:, None], g / d, 1e-14)[0] / d


def newton_step(g, w):
    H, H0 = hessian(w), hessian(0 * w)
    radius = np.sqrt(abs(w @ H0 @ w) + objective(0 * w))
    decrease = abs(g @ solve(H0, g))
    with np.errstate(over="ignore", invalid="ignore"):
        step = solve(H, g)
        if g @ step >= decrease / 2 and abs(step @ H0 @ step) <= ({trust_region} * radius) ** 2:
            return step
    # Far from the boundary H is almost 0, so the step is damped.
    return solve(H + np.sqrt(decrease) / radius * H0, g)


converged = False""",
        """\
if converged:
    continue
g, J = {g}, objective(w)
step = full = newton_step(g, w)
while abs(g @ step) > {rounding} * J and objective(w - step) >= J:
    step = step / 2  # halve it until J falls
converged = abs(g @ step) <= {rounding} * J
if not converged:
    w = w - step
elif objective(w - full) <= J + 10 * {rounding} * J:
    w = w - full  # J is too flat to show a gain, but one more step gives the last digits""",
    ),
}


def script(run: Run) -> str:
    settings, problem = run.settings, run.problem
    l2 = " + l2 * w" if settings.l2 else ""
    parts = {
        "mean": " / N" if settings.loss == "mean" else "",
        "l2": l2,
        "g": f"(gradient(X, T, w){l2})" if l2 else "gradient(X, T, w)",
        "penalty": " + l2 @ w**2 / 2" if l2 else "",
        "curved": " + np.diag(l2)" if l2 else "",
        "batch": settings.batch,
        "momentum": MOMENTUM,
        "trust_region": TRUST_REGION,
        "rounding": ROUNDING,
    }
    before, step = (text.format(**parts) for text in RULES[settings.optimizer])
    lines = ["import numpy as np", "", *_data(run), "", MODEL.format(**parts), ""]
    if settings.standardize:
        scaling = run.landscape.scaling
        lines += [
            "# Descend on standardised features.",
            f"centre = np.array({scaling.centre.tolist()})",
            f"size = np.array({scaling.size.tolist()})",
            "X = (X - centre) / size",
            "w = np.r_[w[0] + w @ centre, (w * size)[1:]]",
        ]
    working = run.landscape.working
    lines += [f"l2 = np.array({working.l2.tolist()})  # on each weight"] if l2 else []
    if problem.penalty.l1:
        lines.append(f"l1 = np.array({working.l1.tolist()})  # on each weight")
        step += "\nw = np.sign(w) * np.maximum(np.abs(w) - learning_rate * l1, 0)"
    if settings.takes("learning_rate"):
        lines.append(f"learning_rate = {run.rate!r}")
    if run.decay:
        step += f"\nlearning_rate = {run.rate!r} / (1 + {run.decay!r} * (i + 1))"
    steps = int(run.steps[-1])
    lines += [
        *([before] if before else []),
        f"for i in range({steps}):",
        f"    if i % {print_stride(steps)} == 0:",
        "        print(i, cross_entropy(X, T, w))",
        indent(step, "    "),
        "",
        *(["w = w / size", "w[0] -= w @ centre"] if settings.standardize else []),
        'print("Final w:", w.tolist())',
    ]
    return "\n".join(lines) + "\n"


def _data(run: Run) -> list[str]:
    """The lecture's draw where that is the data, and otherwise the numbers themselves."""
    settings, problem = run.settings, run.problem
    start = f"w = np.array({settings.sample()[2].tolist()})"
    ones = "X = np.column_stack([np.ones(N), X])"
    if settings.data != "gaussians" or settings.edits or settings.extra_terms or run.held_out:
        return [
            *(["# These are the training points alone."] if run.held_out else []),
            f"# The features are {list(settings.names)!a}",
            f"X = np.array({problem.X[:, 1:].tolist()})",
            f"T = np.array({problem.t.astype(int).tolist()})",
            "N = len(T)",
            ones,
            start,
        ]
    return [
        f"np.random.seed({settings.seed})",
        f"N = {settings.points}",
        "X = np.random.randn(N, 2)",
        f"X[: N // 2] -= {settings.separation}",
        f"X[N // 2 :] += {settings.separation}",
        "T = np.array([0] * (N // 2) + [1] * (N - N // 2))",
        ones,
        start if settings.start else "w = np.random.randn(3)",
    ]

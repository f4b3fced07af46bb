"""Each optimiser's lines in an exported script."""

from dataclasses import dataclass

from lrviz.core.optimizers import MOMENTUM
from lrviz.engine.newton import ROUNDING, TRUST_REGION


@dataclass(frozen=True)
class Rule:
    update: str
    before: str = ""  # the lines that come before the loop
    gradient: str = "gradient = X.T @ (Y - T)"  # a mean's divisor and L2's term are added to it


RULES = {
    "gradient": Rule("w = w - learning_rate * gradient"),
    "minibatch": Rule(
        "w = w - learning_rate * gradient",
        before="batch_size = {batch}\nrandom = np.random.RandomState(0)\nbatches = []",
        gradient="""\
if not batches:  # each pass takes the points in a new order
    batches = np.array_split(random.permutation(N), max(1, N // batch_size))
rows = batches.pop(0)
# These few points stand in for all N.
gradient = N / len(rows) * X[rows].T @ (Y[rows] - T[rows])""",
    ),
    "momentum": Rule(
        f"v = {MOMENTUM} * v + gradient  # a ball that keeps most of its speed\n"
        "w = w - learning_rate * v",
        before="v = 0  # the velocity",
    ),
    "adam": Rule(
        """\
m = 0.9 * m + 0.1 * gradient
s = 0.999 * s + 0.001 * gradient**2
# The divisors make up for both means having started at 0.
k = step + 1
w = w - learning_rate * (m / (1 - 0.9**k)) / (np.sqrt(s / (1 - 0.999**k)) + 1e-8)""",
        before="m = s = 0  # running means of the gradient and of its square",
    ),
    "newton": Rule(
        f"""\
if converged:
    continue
before = objective(w)
move = whole_move = newton_move(gradient, w)
while abs(gradient @ move) > {ROUNDING} * before and objective(w - move) >= before:
    move = move / 2  # halve it until J falls
converged = abs(gradient @ move) <= {ROUNDING} * before
if not converged:
    w = w - move
elif objective(w - whole_move) <= before + 10 * {ROUNDING} * before:
    w = w - whole_move  # J is too flat to show a gain, but one more step gives the last digits""",
        before="converged = False",
        gradient="""\
# Y - T. For class 1 it is -sigmoid(-a), which keeps its digits when Y is close to 1.
errors = np.where(T == 1, -1 / (1 + np.exp(a)), Y)
gradient = X.T @ errors""",
    ),
}


def newton_functions(mean: str, has_l2: bool) -> str:
    penalty, curvature = (" + l2 @ w**2 / 2", " + np.diag(l2)") if has_l2 else ("", "")
    return f'''
def objective(w):
    """What each step has to lower."""
    return np.logaddexp(0, (1 - 2 * T) * (X @ w)).sum(){mean}{penalty}


def hessian(w):
    """Its curvature H. Each point counts by Y (1 - Y)."""
    a = X @ w
    return (X.T / (1 + np.exp(-a)) / (1 + np.exp(a))) @ X{mean}{curvature}


def solve(H, gradient):
    """The inverse of H times the gradient, whatever the features' units."""
    size = np.sqrt(np.diag(H)) + 1e-140
    return np.linalg.lstsq(H / size / size[:, None], gradient / size, 1e-14)[0] / size


def newton_move(gradient, w):
    """Far from the boundary H is almost 0, and the move absurdly long. It is then damped."""
    H, H0 = hessian(w), hessian(0 * w)
    radius = np.sqrt(abs(w @ H0 @ w) + objective(0 * w))  # the size of the scores
    decrease = abs(gradient @ solve(H0, gradient))  # the least that a true Newton move predicts
    with np.errstate(invalid="ignore"):
        move = solve(H, gradient)
        short = abs(move @ H0 @ move) <= ({TRUST_REGION} * radius) ** 2
        if short and gradient @ move >= decrease / 2:
            return move
    return solve(H + np.sqrt(decrease) / radius * H0, gradient)
'''

"""Newton's method, an optimiser like those in `optimizers`, with guards for starts far away."""

from collections.abc import Callable, Iterator
from itertools import repeat

import numpy as np

from lrviz.core import Array

Function = Callable[[Array], Array]
ROUNDING = 1e-14  # a relative change in J below this is rounding error
TRUST_REGION = 1000  # the longest undamped step, in radii: see `newton`


def newton(objective: Function, gradient: Function, hessian: Function, w: Array) -> Iterator[Array]:
    """w ← w − H⁻¹ ∂J/∂w: the curvature H sets the step, so there is no rate to choose.

    Far from the boundary J is almost straight and H almost 0, so that step can be absurdly long,
    or lost in rounding. It is then damped, as Levenberg and Marquardt do, with some of the
    curvature H₀ at w = 0. This also gives lengths: √(vᵀH₀v) is how far v moves the scores.
    """
    origin = np.zeros_like(w)
    H0, J0 = hessian(origin), objective(origin[None])[0]

    def trusted_step(H: Array, g: Array, w: Array) -> Array:
        radius = np.sqrt(abs(w @ H0 @ w) + J0)  # the size of the scores, and never 0
        # J curves most at w = 0, so a true Newton step predicts at least this decrease.
        min_decrease = abs(g @ solve(H0, g))
        with np.errstate(over="ignore", invalid="ignore"):
            step = solve(H, g)
            if (
                g @ step >= min_decrease / 2
                and abs(step @ H0 @ step) <= (TRUST_REGION * radius) ** 2
            ):
                return step
        # This much damping keeps the step within the radius.
        return solve(H + np.sqrt(min_decrease) / radius * H0, g)

    return with_line_search(objective, gradient, hessian, w, trusted_step)


def with_line_search(
    objective: Function,
    gradient: Function,
    hessian: Function,
    w: Array,
    step_for: Callable[[Array, Array, Array], Array],
) -> Iterator[Array]:
    """Take the step proposed for H, g and w, shortened until J falls, and stop when none helps."""
    J = objective(w[None])[0]
    while True:
        g = gradient(w)
        step = step_for(hessian(w), g, w)
        if not (lower := _line_search(objective, w, J, g, step)):
            break
        w, J = lower
        yield w
    # J is too flat to show any gain, but this close one more step gives the last digits.
    harmless = objective((w - step)[None])[0] <= J + 10 * ROUNDING * J
    yield from repeat(w - step if harmless else w)


def _line_search(
    objective: Function, w: Array, J: float, g: Array, step: Array
) -> tuple[Array, float] | None:
    """The weights and the objective after this step, halved as often as it takes to lower J."""
    while ROUNDING * J < abs(g @ step) < np.inf:
        if (lower := objective((w - step)[None])[0]) < J:
            return w - step, lower
        step = step / 2
    return None


def solve(H: Array, g: Array) -> Array:
    """H⁻¹g, whatever the features' units, and with no move in a direction that H lacks."""
    size = np.sqrt(np.diag(H)) + 1e-140  # never 0, even when squared
    return np.asarray(np.linalg.lstsq(H / size / size[:, None], g / size, 1e-14)[0] / size)

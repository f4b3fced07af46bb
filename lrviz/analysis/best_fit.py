"""The minimum that descent is looking for, found directly. It must be known to exist."""

from collections.abc import Iterator
from itertools import islice, pairwise

import numpy as np

from lrviz.analysis.basis import Basis, robust_scaling
from lrviz.core import Array, model
from lrviz.engine.fast import blocks
from lrviz.engine.newton import solve, with_line_search
from lrviz.engine.problem import Problem
from lrviz.engine.scaling import Scaling


def minimum(problem: Problem) -> Array:
    """The minimiser. Where collinear features make many, one of them."""
    if not problem.penalty:
        basis = Basis.of(problem.X)
        return basis.to_data(_run_newton(Problem(basis.rows(problem.X), problem.t)))
    # A penalty acts on each weight by itself, so the columns can be scaled but not mixed.
    scaling = Scaling.standard(problem)
    if not problem.penalty.bias:
        scaling = Scaling(robust_scaling(problem.X).centre, scaling.size)
    return scaling.to_data(_run_newton(scaling.applied_to(problem)))


def _run_newton(problem: Problem) -> Array:
    """Newton's method, run until it converges."""
    N, D = problem.X.shape
    large = N > 2000 + 400 * D
    start = _warm_start(problem) if large else np.zeros(D)
    # Each step squares the error. So on large data, one that moves no score by 10⁻⁴ is
    # taken as the last, and none is spent on confirming it.
    tolerance = 1e-4 if large else 0
    for before, w in pairwise(islice(_steps(problem, start), 1000)):
        if all(
            np.abs(problem.X[rows] @ (w - before)).max() <= tolerance for rows in blocks(problem.X)
        ):
            break
    return w


def _steps(problem: Problem, w: Array) -> Iterator[Array]:
    """Newton's steps. They start at 0 or near the minimum, and so need no damping."""

    def step(H: Array, g: Array, w: Array) -> Array:
        return _step_under_l1(problem.l1, H, g, w) if problem.penalty.l1 else solve(H, g)

    def gradient(w: Array) -> Array:
        """`Problem.gradient` copies X, which would not pay over so few steps."""
        parts = (model.gradient(problem.X[rows], problem.t[rows], w) for rows in blocks(problem.X))
        return problem.scale * sum(parts) + problem.l2 * w

    return with_line_search(problem.objective, gradient, problem.hessian, w, step)


def _warm_start(problem: Problem) -> Array:
    """On large data, the early steps are as good when taken on a few of the rows."""
    N, D = problem.X.shape
    steps = _steps(problem.estimated_from(np.arange(0, N, 17)), np.zeros(D))
    w = next(islice(steps, 3, None))
    # At w = 0 every point costs log 2.
    return w if problem.objective(w[None])[0] < problem.scale * N * np.log(2) else np.zeros(D)


def _step_under_l1(l1: Array, H: Array, g: Array, w: Array) -> Array:
    """Newton's step for the L1 penalty itself, not a smoothed one, so that a zero is exactly zero.

    An active-set method: while no weight changes sign, L1 is linear. So a weight that reaches 0 is
    held there, and released only when its slope outweighs the penalty.
    """
    # With this, a direction that only L1 cares about is followed until some weight reaches 0.
    H = H + np.diag(1e-12 * np.diag(H))
    v, sign = w.copy(), np.sign(w)
    for _ in range(10 * len(w)):
        free, step = (sign != 0) | (l1 == 0), np.zeros_like(w)
        if free.any():
            step[free] = solve(H[np.ix_(free, free)], (g + H @ (v - w) + l1 * sign)[free])
        crossing = np.flatnonzero((l1 > 0) & (sign * (v - step) < 0))
        if len(crossing):
            first = crossing[(v[crossing] / step[crossing]).argmin()]
            v -= v[first] / step[first] * step
            v[first] = sign[first] = 0
            continue
        v -= step
        slope = g + H @ (v - w)
        excess = np.where(free, 0, np.abs(slope) - l1 * (1 + 1e-10))
        if excess[steepest := excess.argmax()] <= 0:
            break
        sign[steepest] = -np.sign(slope[steepest])
    return w - v

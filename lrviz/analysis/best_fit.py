"""The minimum that descent is looking for, found directly. It must be known to exist."""

import numpy as np
import scipy

from lrviz.core import Array, model
from lrviz.core.problem import Problem


def minimum(problem: Problem) -> Array:
    """The minimiser. Where collinear features make many, one that shares the weight among them."""
    # The solvers work on v, with w = Bv, in which the features are centred and of one size.
    B = _standardiser(problem)
    solve = _with_l1 if problem.penalty.l1 else _newton
    return B @ solve(problem, B)


def _standardiser(problem: Problem) -> Array:
    X = problem.X
    # Centring moves weight into the bias, which is harmless only while the bias is free.
    centre = np.r_[0, X[:, 1:].mean(axis=0)] * (not (problem.penalty and problem.penalty.bias))
    reach = np.abs(X - centre).max(axis=0)
    constant = reach <= 1e-14 * np.abs(centre)
    size = np.where(constant, np.inf, np.hypot(reach, np.sqrt(problem.l2 / problem.scale / len(X))))
    B = np.diag(1 / size)
    B[0] -= centre / size
    return B


def _newton(problem: Problem, B: Array) -> Array:
    """Newton's method, with each step halved until it lowers the objective."""
    X, t = problem.X @ B, problem.t
    l2 = B.T @ (problem.l2[:, None] / problem.scale * B)

    def objective(v: Array) -> float:
        return float(model.cross_entropy(X, t, v) + v @ l2 @ v / 2)

    v = np.zeros(len(B))
    value = objective(v)
    for _ in range(500):
        slope = model.gradient(X, t, v) + l2 @ v
        curvature = model.hessian(X, v) + l2
        size = np.sqrt(np.diag(curvature)) + 1e-300
        step = np.linalg.lstsq(curvature / size / size[:, None], slope / size, 1e-14)[0] / size
        # This close, the step is exact and J is too flat to check it against.
        if slope @ step <= 1e-13 * value:
            return np.asarray(v - step)
        while (lower := objective(v - step)) > value:
            step /= 2
        if lower == value:
            break
        v, value = v - step, lower
    return v


def _with_l1(problem: Problem, B: Array) -> Array:
    """Split v into p − q with p, q ≥ 0: then |v| = p + q is smooth, and a zero is exactly zero."""
    X, t = problem.X @ B, problem.t
    l1, l2 = problem.l1 * np.diag(B) / problem.scale, problem.l2 * np.diag(B) ** 2 / problem.scale

    def value_and_slope(parts: Array) -> tuple[float, Array]:
        p, q = parts.reshape(2, -1)
        v = p - q
        slope = model.gradient(X, t, v) + l2 * v
        value = model.cross_entropy(X, t, v) + l2 @ v**2 / 2 + l1 @ (p + q)
        return float(value), np.r_[l1 + slope, l1 - slope]

    parts = scipy.optimize.minimize(
        value_and_slope,
        np.zeros(2 * len(B)),
        jac=True,
        method="L-BFGS-B",
        bounds=scipy.optimize.Bounds(0, np.inf),
        options={"ftol": 0, "gtol": 1e-10, "maxcor": 20},
    ).x
    return np.asarray(parts[: len(B)] - parts[len(B) :])

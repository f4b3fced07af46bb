"""The loop that a course would write, against which the core is timed."""

import numpy as np

from lrviz.core import Array


def textbook(X: Array, t: Array, w: Array, rate: float, steps: int) -> tuple[Array, Array]:
    X = np.column_stack([np.ones(len(X)), X])
    path, losses = [w], []
    with np.errstate(over="ignore"):
        for _ in range(steps):
            y = 1 / (1 + np.exp(-(X @ w)))
            safe = np.clip(y, 1e-15, 1 - 1e-15)
            losses.append(-np.sum(t * np.log(safe) + (1 - t) * np.log(1 - safe)))
            w = w - rate * (X.T @ (y - t))
            path.append(w)
    return np.array(path), np.array(losses)

"""An optimiser takes a gradient and knows nothing else, so any right one gives the same path."""

import math
from functools import partial
from itertools import islice

import numpy as np
import pytest

from lrviz.core import model, optimizers
from lrviz.data.shapes import SHAPES
from lrviz.engine import fast
from lrviz.engine.newton import newton
from lrviz.engine.problem import Problem

PROBLEMS = {
    "overlapping": ("gaussians", 40, 0.5),
    "separable": ("gaussians", 40, 3),
    "imbalanced": ("imbalanced", 60, 1),
    "xor": ("xor", 40, 2),
    "large": ("gaussians", 1000, 1),  # where the fast gradient changes its method
}
STEPS = 8


def by_hand(X, t):
    """Σ (yₙ − tₙ) xₙ, as a student would first write it."""

    def gradient(w):
        total = np.zeros(len(w))
        for x, label in zip(X, t, strict=True):
            total += (1 / (1 + math.exp(-(w @ x))) - label) * x
        return total

    return gradient


GRADIENTS = {
    "plain": lambda X, t: partial(model.gradient, X, t),
    "fast": fast.prepared_gradient,
    "by hand": by_hand,
}
OPTIMIZERS = ("gradient_descent", "proximal_descent", "momentum", "adam", "minibatch", "newton")


def steps(name, gradient_for, X, t, w):
    gradient, rate = gradient_for(X, t), 0.3 / len(t)
    match name:
        case "proximal_descent":
            return optimizers.proximal_descent(gradient, w, rate, np.array([0, 1, 1]))
        case "minibatch":
            noisy = optimizers.in_batches(
                lambda rows, w: gradient_for(X[rows], t[rows])(w), len(t), 10
            )
            return optimizers.gradient_descent(noisy, w, 0.01)
        case "newton":
            problem = Problem(X, t)
            return newton(problem.objective, gradient, problem.hessian, w)
    return getattr(optimizers, name)(gradient, w, rate)


@pytest.mark.parametrize("problem", PROBLEMS)
@pytest.mark.parametrize("name", OPTIMIZERS)
def test_every_gradient_gives_the_same_path_downhill(name, problem):
    shape, N, separation = PROBLEMS[problem]
    points, t, _ = SHAPES[shape].draw(N, separation, seed=1)
    X, start = model.with_ones(points), np.array([0.5, -0.4, 0.2])
    plain, *others = (
        np.array(list(islice(steps(name, gradient_for, X, t, start), STEPS)))
        for gradient_for in GRADIENTS.values()
    )
    for path in others:
        assert path == pytest.approx(plain, rel=1e-7, abs=1e-10)
    assert model.cross_entropy(X, t, plain[-1]) < model.cross_entropy(X, t, start)


@pytest.mark.parametrize("name", ["gradient_descent", "momentum", "adam"])
def test_an_optimiser_descends_any_function(name):
    bottom = np.array([3.0, -1.0])
    path = getattr(optimizers, name)(lambda w: 2 * (w - bottom), np.zeros(2), 0.1)
    assert next(islice(path, 500, None)) == pytest.approx(bottom, abs=1e-6)

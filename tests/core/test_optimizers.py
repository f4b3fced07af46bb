"""One contract for every optimiser, and what standardising does to a run."""

from itertools import islice, product

import numpy as np
import pytest
from scipy.special import expit

import lrviz
from lrviz.analysis.landscape import Landscape
from lrviz.core.data import two_gaussians
from lrviz.core.model import with_ones
from lrviz.core.penalties import Penalty
from lrviz.engine.methods import OPTIMIZERS
from lrviz.engine.problem import Problem

X, T, START = two_gaussians(60, 0.5, seed=3)
APART = two_gaussians(60, 3, seed=3)[0]
LANDSCAPES = {
    "overlap": Landscape(Problem(with_ones(X), T)),
    "mean": Landscape(Problem(with_ones(X), T, scale=1 / 60)),
    "l2": Landscape(Problem(with_ones(APART), T, Penalty(10))),
    "l2 on the bias": Landscape(Problem(with_ones(X), T, Penalty(5, bias=True))),
    "l1": Landscape(Problem(with_ones(X), T, Penalty(l1=3))),
    "collinear": Landscape(Problem(with_ones(X[:, [0, 0]]), T)),
    "unscaled": Landscape(Problem(with_ones(X * [1e-2, 1e2] + [0.5, 300]), T), standardize=True),
    "separable": Landscape(Problem(with_ones(APART), T)),
}
PAIRS = [
    (name, kind)
    for name, optimizer in OPTIMIZERS.items()
    for kind, landscape in LANDSCAPES.items()
    if "l1" in optimizer.takes or not landscape.problem.penalty.l1
]


def run(landscape, name, rate, iterations, start=START):
    problem, penalty = landscape.problem, landscape.problem.penalty
    return lrviz.fit(
        *(problem.X[:, 1:], problem.t, rate, iterations, start, penalty.l2),
        l1=penalty.l1,
        penalize_bias=penalty.bias,
        mean=problem.scale != 1,
        optimizer=name,
        batch=20,
        standardize=landscape.standardize,
    )


def first(name, rate, problem, w, count=20, batch=10):
    return np.array(list(islice(OPTIMIZERS[name].steps(problem, w, rate, batch), count)))


@pytest.mark.parametrize(("name", "kind"), PAIRS)
def test_every_optimiser_on_every_problem(name, kind):
    landscape = LANDSCAPES[kind]
    problem, best, start = landscape.problem, landscape.best_fit, landscape.scaling.to_data(START)
    rate = landscape.safe_rate / 10 if OPTIMIZERS[name].stability else 0.03
    kept = start.copy(), problem.X.copy()
    one, again = (run(landscape, name, rate, steps, start) for steps in (600, 50))

    assert (start == kept[0]).all() and (kept[1] == problem.X).all()
    assert (kept[1] == one.problem.X).all()
    assert one.weights[0] == pytest.approx(start)
    assert again.weights == pytest.approx(one.weights[:51], rel=1e-14)
    values = problem.objective(one.weights)
    least = 0 if best is None else problem.objective(best[None])[0]
    assert values.min() >= least * (1 - 1e-12)
    assert values[-1] - least < 0.02 * (values[0] - least)


def test_the_rules_are_the_published_ones():
    problem = LANDSCAPES["overlap"].problem
    A = problem.X

    def slope(w):
        return A.T @ (expit(A @ w) - T)

    w = dict.fromkeys(("gradient", "momentum", "adam"), START) | {"newton": np.zeros(3)}
    paths = {name: first(name, 0.01, problem, w[name], 4) for name in w}
    previous, m, s = START, 0, 0
    for k in range(1, 5):
        w["gradient"] = w["gradient"] - 0.01 * slope(w["gradient"])
        v = w["momentum"]
        previous, w["momentum"] = v, v - 0.01 * slope(v) + 0.9 * (v - previous)
        m, s = m + (slope(w["adam"]) - m) / 10, s + (slope(w["adam"]) ** 2 - s) / 1000
        w["adam"] = w["adam"] - 0.01 * np.sqrt(1 - 0.999**k) / (1 - 0.9**k) * m / np.sqrt(s)
        y = expit(A @ w["newton"])
        working = A @ w["newton"] + (T - y) / (y * (1 - y))  # reweighted least squares
        w["newton"] = np.linalg.solve(A.T * y * (1 - y) @ A, A.T * y * (1 - y) @ working)
        for name in w:
            assert paths[name][k - 1] == pytest.approx(w[name], rel=1e-7)


@pytest.mark.parametrize("name", [n for n, o in OPTIMIZERS.items() if "learning_rate" in o.takes])
def test_a_stack_of_runs_is_each_run_alone(name):
    problem, rates = LANDSCAPES["l2"].problem, np.array([0.001, 0.002, 0.004])
    starts = np.array([START, -START, 2 * START])
    together = first(name, rates[:, None], problem, starts)
    for i, rate in enumerate(rates):
        assert together[:, i] == pytest.approx(first(name, rate, problem, starts[i]))


def test_a_batch_of_everything_is_plain_descent():
    problem = LANDSCAPES["l1"].problem
    whole = first("minibatch", 0.01, problem, START, batch=1000)
    assert whole == pytest.approx(first("gradient", 0.01, problem, START))


@pytest.mark.parametrize("kind", LANDSCAPES)
def test_the_safe_rate_always_goes_downhill(kind):
    landscape = LANDSCAPES[kind]
    for start in (
        np.random.default_rng(0).normal(size=(10, 3)) * np.geomspace(0.01, 30, 10)[:, None]
    ):
        path = first("gradient", 0.999 * landscape.safe_rate, landscape.working, start)
        assert (np.diff(landscape.working.objective(np.vstack([start, path]))) < 1e-12).all()


@pytest.mark.parametrize("size", [0, 1, 30, 1000])
def test_newton_finds_the_minimum_from_anywhere(size):
    landscape = LANDSCAPES["overlap"]
    for start in size * np.random.default_rng(1).normal(size=(5, 3)):
        found = run(landscape, "newton", 1, 300, start)
        assert found.weights[-1] == pytest.approx(landscape.best_fit, rel=1e-10)
        assert (np.diff(found.losses) < 1e-11).all()


@pytest.mark.parametrize("size", [3, 6, 300])
@pytest.mark.parametrize("separation", [0.5, 1, 3])
def test_newton_descends_from_every_side(separation, size):
    points, t, _ = two_gaussians(100, separation, seed=0)
    landscape = Landscape(Problem(with_ones(points), t))
    problem, best = landscape.problem, landscape.best_fit
    for start in product([-size, 0.0, size], repeat=3):
        path = np.vstack([start, first("newton", 1, problem, np.array(start), 40)])
        assert (np.diff(problem.loss(path)) < 1e-11).all()
        assert np.abs(path).max() < 1e7
        if best is None:
            assert problem.mistakes(path)[-1] == 0
        else:
            assert path[-1] == pytest.approx(best, rel=1e-9)


def test_newton_runs_off_quietly_on_separable_data():
    found = run(LANDSCAPES["separable"], "newton", 1, 5000)
    assert found.outcome == "growing"
    assert found.losses[-1] < 1e-100


@pytest.mark.parametrize(
    "penalty", [Penalty(), Penalty(4), Penalty(4, bias=True), Penalty(l1=5), Penalty(1, 2, True)]
)
def test_standardising_changes_the_path_but_not_the_minimum(penalty):
    problem = Problem(with_ones(X * [0.5, 2] + [0.5, -1]), T, penalty)
    plain, standard = (
        run(landscape, "gradient", 0.9 * landscape.safe_rate, 2000)
        for landscape in (Landscape(problem), Landscape(problem, standardize=True))
    )
    assert standard.weights[0] == pytest.approx(plain.weights[0])
    assert standard.weights[1] != pytest.approx(plain.weights[1], rel=0.01)
    for found in (plain, standard):
        assert found.weights[-1] == pytest.approx(plain.landscape.best_fit, abs=1e-8)
        assert ((found.weights[-1] == 0) == (plain.landscape.best_fit == 0)).all()


def test_standardising_leaves_a_constant_column_still():
    landscape = Landscape(Problem(with_ones(np.c_[X[:, 0], np.full(60, 0.1)]), T), standardize=True)
    found = run(landscape, "gradient", 0.05, 200, np.zeros(3))
    assert found.outcome == "converged"
    assert not found.weights[:, 2].any()

"""A run's outcome must agree with its numbers, and with what further steps would do."""

import numpy as np
import pytest

import lrviz
from lrviz.engine.methods import OPTIMIZERS
from lrviz.runs.run import Descent
from lrviz.runs.settings import Settings


def run(name, separation, rate, iterations, *, detail=200, start=(), **more):
    settings = Settings(
        "gaussians", separation, rate, iterations, optimizer=name, start=tuple(start), **more
    )
    return Descent(settings, detail).finish()


def gaps(run):
    problem = run.landscape.problem
    return problem.objective(run.weights) - problem.objective(run.landscape.best_fit[None])


@pytest.mark.parametrize("name", OPTIMIZERS)
def test_converged(name):
    found = run(name, 0.25, 0.01, 2000, batch=100)
    assert found.outcome == "converged"
    assert found.weights[-1] == pytest.approx(found.landscape.best_fit, abs=1e-3)


@pytest.mark.parametrize("name", OPTIMIZERS)
@pytest.mark.parametrize("iterations", [0, 1, 3])
def test_converging(name, iterations):
    found = run(name, 1, 0.001, iterations)
    assert found.outcome == "converging"
    assert (np.diff(gaps(found)) < 0).all() and gaps(found)[-1] > 1e-3


@pytest.mark.parametrize("name", OPTIMIZERS)
@pytest.mark.parametrize("rate", [1e-4, 10])
def test_growing(name, rate):
    assert run(name, 2, rate, 100).outcome == "growing"


@pytest.mark.parametrize(
    ("name", "rate"), [("gradient", 0.1), ("minibatch", 0.02), ("momentum", 0.2), ("adam", 10)]
)
@pytest.mark.parametrize("detail", [20, 200])
def test_oscillating(name, rate, detail):
    found = run(name, 0.25, rate, 3000, detail=detail)
    assert found.outcome == "oscillating"
    assert np.ptp(found.weights[found.steps > 1000], axis=0).max() > 0.1


@pytest.mark.parametrize("name", [name for name, o in OPTIMIZERS.items() if o.stability])
@pytest.mark.parametrize("iterations", [20, 1000])
def test_diverged(name, iterations):
    found = run(name, 1, 0.5, iterations, l2=10)
    assert found.outcome == "diverged"
    assert np.abs(found.weights[-1]).max() > 1e6
    assert np.isfinite(found.losses).all()


def test_adam_and_newton_are_not_blown_up_by_l2():
    assert run("adam", 1, 0.5, 300, l2=10).outcome == "converged"
    assert run("newton", 1, 0.5, 300, l2=10).outcome == "converged"
    assert run("adam", 1, 1e100, 300).outcome == "diverged"


@pytest.mark.parametrize("name", ["gradient", "momentum"])
def test_the_stable_rate_is_where_settling_ends(name):
    facts = run(name, 0.25, 1, 0)
    near = facts.landscape.best_fit + 0.01
    for share, outcome in ((0.97, "converged"), (1.03, "oscillating")):
        assert run(name, 0.25, share * facts.stable_rate, 3000, start=near).outcome == outcome


def test_a_stable_rate_can_still_be_caught_in_a_cycle():
    found = run("momentum", 0.25, 0.97 * run("momentum", 0.25, 1, 0).stable_rate, 1000)
    assert found.rate < found.stable_rate and gaps(found)[-10:].min() > 1
    assert found.outcome == "oscillating"


@pytest.mark.parametrize(("name", "rate"), [("momentum", 0.03), ("adam", 0.5)])
def test_swings_that_die_away_only_need_more_steps(name, rate):
    assert run(name, 0.25, rate, 300).outcome == "converged"
    for iterations in (3, 6, 10, 20, 40):
        assert run(name, 0.25, rate, iterations).outcome == "converging"


def test_noise_on_the_way_down_is_not_oscillation():
    found = run("minibatch", 1, 0.001, 400, batch=1)
    assert (np.diff(found.losses[found.steps > 200]) > 0).any()
    assert found.outcome == "converging"


def test_an_unstable_rate_does_not_oscillate_while_still_far_away():
    early, late = (run("gradient", 1, 1, n, start=np.array([0.0, 900, 1100])) for n in (50, 10_000))
    assert early.rate > early.stable_rate
    assert (np.diff(gaps(early)[5:]) < 0).all()
    assert early.outcome == "converging"
    assert late.outcome == "oscillating"


def test_l1_can_hold_what_l2_would_blow_up():
    found = run("gradient", 0.25, 0.25, 200, l2=10, l1=100)
    assert np.abs(found.weights).max() < 100
    assert found.outcome == "oscillating"
    assert run("gradient", 0.25, 0.25, 50, l2=10, l1=0.1).outcome == "diverged"


def test_equal_scores_are_not_enough_under_a_penalty():
    X, t = np.c_[[0, 0, 0, 0, 1, 1, 1, 1], np.zeros(8)], [0, 0, 0, 1, 0, 1, 1, 1]
    start = [0, 0, 5]
    assert lrviz.fit(X, t, 0.5, 200, start).outcome == "converged"
    found = lrviz.fit(X, t, 0.5, 200, start, l2=0.001)
    assert found.weights[-1, 2] > 4 and found.landscape.best_fit[2] == 0
    assert found.outcome == "converging"


@pytest.mark.parametrize("seed", range(60))
def test_the_outcome_foretells_a_longer_run(seed):
    random = np.random.default_rng(seed)
    name, rate = ("gradient", "momentum")[seed % 2], 10 ** random.uniform(-3, 0.5)
    options = {"seed": seed, "l2": random.choice([0, 1, 10])}
    separation, iterations = random.choice([0, 0.5, 1]), random.choice([30, 100, 1000])
    short, long = (run(name, separation, rate, n, **options) for n in (iterations, 3000))
    late = gaps(long)[long.steps > 2000]
    holds = {
        "converged": lambda: (
            gaps(short)[-1] < 1e-4 and (late.max() < 1e-4 or rate > long.stable_rate)
        ),
        "converging": lambda: late[-1] < gaps(short)[-1] and np.diff(late).max() < 1e-9,
        "oscillating": lambda: late.max() > 1e-4 and not long.overflowed,
        "diverged": lambda: np.abs(long.weights[-1]).max() > 1e6,
    }
    assert holds[short.outcome]()

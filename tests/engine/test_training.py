"""The lecture's run against values computed with 50 digits, and the record of a run."""

from itertools import count, pairwise

import numpy as np
import pytest

import lrviz
from lrviz.analysis.landscape import Landscape
from lrviz.core.data import two_gaussians
from lrviz.core.model import with_ones
from lrviz.engine.problem import Problem
from lrviz.engine.training import MAX_WEIGHT, Training, checkpoints

SEED = 63997


def lecture(separation=2, learning_rate=0.1, iterations=100, **options):
    X, t, start = two_gaussians(100, separation, SEED)
    return lrviz.fit(X, t, learning_rate, iterations, start, **options)


def printed(*values):
    """Equal to six decimals, which is all that the reference gives."""
    return pytest.approx(values, abs=5e-7, rel=0)


@pytest.mark.parametrize(
    ("step", "w", "J", "wrong"),
    [
        (0, (1.71636113083, -1.50146628307, 0.806727672745), 213.668893048, 69),
        (1, (-0.733439358471, 14.5477268262, 13.5453962877), 0.199599401715, 0),
        (30, (-0.364142115235, 14.3070335138, 13.8653191349), 0.0943317137131, 0),
        (100, (0.0440995511732, 14.042615324, 14.2176534668), 0.040066164148, 0),
    ],
)
def test_the_lectures_run(step, w, J, wrong):
    run = lecture()
    assert run.steps.tolist() == list(range(101))
    assert run.weights[step] == pytest.approx(w, rel=1e-10)
    assert run.losses[step] == pytest.approx(J, rel=1e-11)
    assert run.wrong[step] == wrong


@pytest.mark.slow
def test_a_million_steps():
    run = lecture(iterations=10**6)
    assert run.weights[-1] == printed(6.515596, 13.678462, 16.729135)
    assert run.losses[-1] == pytest.approx(9.309e-6, abs=5e-10)
    assert run.outcome == "growing"
    assert (run.steps[0], run.steps[-1]) == (0, 10**6)
    assert len(run.steps) <= 1000


@pytest.mark.slow
def test_small_steps_grow_like_the_logarithm():
    run = lecture(learning_rate=0.005, iterations=10**6)
    decades = np.isin(run.steps, 10 ** np.arange(2, 7))
    lengths = np.linalg.norm(run.weights[decades], axis=1)
    assert lengths.round(2).tolist() == [3.02, 4.43, 6.99, 10.08, 13.29]


def test_overlapping_classes_converge():
    run = lecture(separation=1, iterations=1000)
    assert run.outcome == "converged"
    assert run.weights[-1] == printed(0.589283, 1.762213, 2.210067)
    assert run.weights[-1] == pytest.approx(run.landscape.best_fit, rel=1e-12)


def test_close_classes_oscillate():
    run = lecture(separation=0.25)
    assert run.outcome == "oscillating"
    assert run.landscape.best_fit == printed(0.12408, 0.583307, 0.806651)
    assert run.stable_rate == pytest.approx(0.0711, abs=5e-5)


def test_where_the_classes_part():
    assert lecture(separation=1.25).landscape.separation == "none"
    assert lecture(separation=1.5).landscape.separation == "complete"


@pytest.mark.parametrize(
    ("penalize_bias", "last", "minimum"),
    [
        (False, (0.646734, 5.030693, 5.590996), (1.684878, 2.112246, 2.771673)),
        (True, (0.571923, 5.035969, 5.581327), (1.224366, 2.134298, 2.591618)),
    ],
)
def test_the_lectures_run_with_l2(penalize_bias, last, minimum):
    run = lecture(l2=0.1, penalize_bias=penalize_bias)
    assert run.weights[-1] == printed(*last)
    assert run.landscape.best_fit == printed(*minimum)
    assert run.outcome == "converging"


def test_the_lectures_margin_and_safe_rate():
    X, t, _ = two_gaussians(100, 2, SEED)
    landscape = Landscape(Problem(with_ones(X), t))
    assert landscape.max_margin == printed(0.654032, 0.815878, 1.013206)
    assert landscape.safe_rate == pytest.approx(0.00844, abs=5e-6)


def recorded(position, iterations):
    """The record of a made-up optimiser that is at position(k) after k steps."""
    steps = (np.array([position(k)]) for k in count(1))
    training = Training(steps, np.array([position(0)], float), checkpoints(iterations, 30))
    training.advance()
    steps, weights = training.record()
    return steps, weights[:, 0], training


@pytest.mark.parametrize("iterations", [0, 1, 30, 31, 999, 1000, 12_345])
def test_the_record_is_bounded_and_holds_only_real_steps(iterations):
    steps, weights, _ = recorded(np.sqrt, iterations)
    assert (steps[0], steps[-1]) == (0, iterations)
    assert (np.diff(steps) > 0).all()
    assert len(steps) <= 45
    assert (weights == np.sqrt(steps)).all()


@pytest.mark.parametrize("period", [2, 3, 4, 10])
def test_thinning_never_hides_an_oscillation(period):
    steps, weights, _ = recorded(lambda k: float(k % period == 1), 20_000)
    ends = checkpoints(20_000, 30)
    for first, last in pairwise(ends):
        if last - first >= period:
            assert np.ptp(weights[(first <= steps) & (steps <= last)]) == 1


def test_thinning_keeps_a_lone_spike():
    steps, weights, _ = recorded(lambda k: float(k == 7777), 20_000)
    assert steps[weights == 1].tolist() == [7777]


def test_a_long_oscillating_run_shows_its_full_swing():
    short, long = (lecture(separation=0.25, iterations=n) for n in (1000, 20_000))
    swing = np.ptp(short.weights[-10:], axis=0)
    assert np.ptp(long.weights[-10:], axis=0) == pytest.approx(swing, rel=1e-6)


@pytest.mark.parametrize("position", [np.sin, lambda k: k % 3])
def test_the_record_does_not_depend_on_the_pauses(position):
    at_once = recorded(position, 5000)[0]
    training = Training(
        (np.array([position(k)]) for k in count(1)), np.zeros(1), checkpoints(5000, 30)
    )
    while not training.done:
        training._chunk = 7
        training.advance(0)
    assert training.record()[0].tolist() == at_once.tolist()


@pytest.mark.parametrize("end", [np.inf, np.nan, 10 * MAX_WEIGHT])
@pytest.mark.parametrize("last", [0, 500])
def test_an_overflow_keeps_the_finite_part(end, last):
    steps, weights, training = recorded(lambda k: k if k <= last else end, 10**6)
    assert training.overflowed
    assert steps[-1] == weights[-1] == last
